// What the code around a memory instruction says about its purpose. The checks use it to tell idioms from faults.
#pragma once

#include <cstdint>

#include "checks/analysis/load_purpose.h"
#include "machine/basics.h"

namespace warpsim::checks {

/// What a load of global memory goes through.
enum class Cache : std::uint8_t { coherent, read_only, texture };

struct SiteTraits {
    bool in_library = false;  ///< written by CUB, Thrust or cooperative groups

    /// A volatile load, or an atomic, whose result decides what the thread does next: a flag, a lock or a ticket.
    bool synchronises = false;
    /// A plain load for which a stale value does no harm: the first guess of a compare-and-swap loop, a test before
    /// atomicMax and its kin or before an atomic whose own result decides, or one that the compiler moved out of its
    /// branch.
    bool is_guess = false;
    bool stored_back = false;  ///< the load of `x += 1`
    /// A plain load straight after a plain store of the same bytes. Whatever could change its value races with that.
    bool reads_back = false;
    LoadPurpose purpose;  ///< of a load that no library wrote

    Cache cache = Cache::coherent;  ///< always so in a library, which answers for its own use of the others
    bool is_copy = false;           ///< cp.async
    bool relaxes = false;           ///< an atomic minimum or maximum
    /// If it is not weak, it learns what was released at its address. An mbarrier has its own rules.
    bool acquires = false;
};

/// Whether it is one of CUB or Thrust.
bool is_library_function(const ptx::Function& function);

SiteTraits study_site(const machine::Site& site, const FunctionCode& code);

}  // namespace warpsim::checks
