// The operating system does not fault on a page that the missing-sync check has closed: it fails the call with EFAULT.
// A correct program would then lose its input or output. So the C library's functions that hand a buffer to the
// system are wrapped, to tell the check first.
#undef _FORTIFY_SOURCE

#include <sys/socket.h>
#include <sys/uio.h>
#include <unistd.h>

#include <cstdio>

#include "checks/host/bad_pointer.h"
#include "checks/host/device_variable.h"
#include "native/runtime/own_code.h"
#include "platform/host_stack.h"
#include "runtime/runtime.h"

namespace {

using namespace warpsim::runtime;
using warpsim::native::is_simulators_own;

void announce(Address address, size_t bytes, bool is_write) {
    Runtime* runtime = Runtime::if_started();
    if (runtime == nullptr || bytes == 0) return;
    Device& device = runtime->device;
    if (device.machine.memory().is_device_address(address)) {
        warpsim::checks::host::explain_bad_pointer(device.session.findings, device.machine.memory(), address, is_write,
                                                   warpsim::platform::capture_host_stack());
    } else if (const auto* variable = runtime->stand_ins.at(address)) {
        warpsim::checks::host::report_stand_in_use(device.session.findings, *variable, is_write,
                                                   warpsim::platform::capture_host_stack());
    } else if (device.watch.may_have_closed_pages()) {
        device.watch.before_system_call(pointer_to(address), bytes, is_write);
    }
}

void fills(void* data, size_t bytes) { announce(reinterpret_cast<Address>(data), bytes, true); }
void sends(const void* data, size_t bytes) { announce(address_of(data), bytes, false); }

void announce_each(const iovec* parts, int count, bool is_write) {
    for (int i = 0; i < count; ++i) announce(address_of(parts[i].iov_base), parts[i].iov_len, is_write);
}

}  // namespace

// The check writes its findings with these same functions, while it holds its lock, so its own calls pass unseen.
// NOLINTBEGIN(bugprone-macro-parentheses, bugprone-reserved-identifier)
#define WRAP(Result, name, parameters, arguments, announcement)            \
    WARPSIM_EXPORT Result name parameters {                                \
        if (!is_simulators_own(__builtin_return_address(0))) announcement; \
        return NEXT(name) arguments;                                       \
    }

// clang-format off
WRAP(ssize_t, read, (int fd, void* p, size_t n), (fd, p, n), fills(p, n))
WRAP(ssize_t, __read_chk, (int fd, void* p, size_t n, size_t room), (fd, p, n, room), fills(p, n))
WRAP(ssize_t, pread, (int fd, void* p, size_t n, off_t at), (fd, p, n, at), fills(p, n))
WRAP(ssize_t, pread64, (int fd, void* p, size_t n, off64_t at), (fd, p, n, at), fills(p, n))
WRAP(ssize_t, readv, (int fd, const iovec* v, int n), (fd, v, n), announce_each(v, n, true))
WRAP(ssize_t, recv, (int fd, void* p, size_t n, int flags), (fd, p, n, flags), fills(p, n))
WRAP(size_t, fread, (void* p, size_t size, size_t n, FILE* f), (p, size, n, f), fills(p, size * n))
WRAP(size_t, __fread_chk, (void* p, size_t room, size_t size, size_t n, FILE* f), (p, room, size, n, f), fills(p, size * n))
WRAP(ssize_t, write, (int fd, const void* p, size_t n), (fd, p, n), sends(p, n))
WRAP(ssize_t, pwrite, (int fd, const void* p, size_t n, off_t at), (fd, p, n, at), sends(p, n))
WRAP(ssize_t, pwrite64, (int fd, const void* p, size_t n, off64_t at), (fd, p, n, at), sends(p, n))
WRAP(ssize_t, writev, (int fd, const iovec* v, int n), (fd, v, n), announce_each(v, n, false))
WRAP(ssize_t, send, (int fd, const void* p, size_t n, int flags), (fd, p, n, flags), sends(p, n))
WRAP(size_t, fwrite, (const void* p, size_t size, size_t n, FILE* f), (p, size, n, f), sends(p, size * n))
// clang-format on
// NOLINTEND(bugprone-macro-parentheses, bugprone-reserved-identifier)
