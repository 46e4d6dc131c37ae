#pragma once

namespace elsewhen::cli {

/// From now on a first Ctrl+C or SIGTERM only makes was_interrupted() true. A second one kills.
void catch_interrupts();

bool was_interrupted();

}  // namespace elsewhen::cli
