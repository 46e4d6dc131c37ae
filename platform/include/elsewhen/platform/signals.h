#pragma once

/// For a program's `main`. The libraries leave signals alone.

namespace elsewhen::platform {

/// From now on a first Ctrl+C or SIGTERM only makes was_interrupted() true. A second one kills.
void catch_interrupts();
bool was_interrupted();

/// From now on a closed pipe, and a limit on the size of files, are errors like a full disk. Dying
/// of them would leave a match's last turns unsaved.
void outlive_failed_writes();

}  // namespace elsewhen::platform
