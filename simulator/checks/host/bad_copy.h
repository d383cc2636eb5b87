// Copies that a GPU's runtime accepts, and whose effect CUDA leaves undefined.
#pragma once

#include <string_view>

#include "machine/basics.h"
#include "platform/host_objects.h"
#include "report/finding.h"

namespace warpsim::checks::host {

using platform::HostObject;

/// A call of the runtime API.
struct CallSite {
    report::Sink& sink;
    std::string_view name;
    const machine::HostStack& made_at;
};

/// One end of a copy that does not fit its host object, and what hints at the cause.
struct Overrun {
    machine::Address address = 0;
    std::uint64_t bytes = 0;
    bool is_write = false;
    bool holds_pointer = false;      ///< a pointer lies at `address`, as in a std::vector
    std::uint64_t blocks_alike = 0;  ///< the heap blocks of the object's size that the same calls made
    bool is_from_new = false;        ///< the object is a heap block from new, or a std::vector's
    bool has_rows = false;           ///< the call takes pitches
    std::uint64_t unpadded_row = 0;  ///< a row's bytes, if the copy would fit without the padding of a pitch
};

void report_host_overrun(const CallSite& call, const HostObject& object, const Overrun& overrun);
/// The copy stays within a pointer or a std::vector, and was meant for the data behind it.
void report_copy_of_handle(const CallSite& call, const HostObject& object, std::uint64_t bytes, bool is_write);
/// `is_queued` where the object was still there at the call, and went before the work ran.
void report_gone_object(const CallSite& call, const HostObject& object, bool is_queued);
void report_read_only_destination(const CallSite& call, const machine::HostStack& registered_at);
void report_overlap(const CallSite& call, bool is_onto_itself);
void report_dependent_batch(const CallSite& call, std::size_t first, std::size_t second);
void report_wrong_direction(const CallSite& call, std::string_view given, bool of_destination, report::Text help);

}  // namespace warpsim::checks::host
