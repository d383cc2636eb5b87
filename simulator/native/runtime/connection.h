// The preloaded library's connection to the warpsim command, which is the runtime's current_session().
#pragma once

namespace warpsim::native {

/// Keeps the stack that the current signal interrupted, for the command. Safe in a signal handler.
void note_crash();

}  // namespace warpsim::native
