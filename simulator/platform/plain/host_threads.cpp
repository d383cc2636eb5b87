#include "platform/host_threads.h"

namespace warpsim::platform {

ThreadId this_thread() { return {}; }

std::unique_ptr<StreamThreads> make_stream_threads() { return nullptr; }

}  // namespace warpsim::platform
