#pragma once

#include "runtime/interpreter.h"
#include "upvalue_watch.h"

namespace elsewhen::sandbox {

/// Seals every table that a call could reach, and returns the watch on the locals that it could
/// assign. If it could reach an iterator, this throws an Error and changes nothing.
UpvalueWatch seal_reachable(Interpreter& interpreter);

}  // namespace elsewhen::sandbox
