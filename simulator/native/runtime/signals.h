// Catches the host's accesses to memory that it may not touch, or not yet, and its crashes.
#pragma once

namespace warpsim::native {

/// Has a signal that ends the program leave its stack for the report. The program's own handlers take precedence.
void install_crash_handler();

}  // namespace warpsim::native
