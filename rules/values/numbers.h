#pragma once

#include "elsewhen/value.h"

namespace elsewhen {

/// Adds two numbers. The sum of integers is an integer, and an Error if it does not fit.
Value sum_of(const Value& left, const Value& right);

}  // namespace elsewhen
