#pragma once

#include "elsewhen/value.h"

namespace elsewhen {

inline bool is_number(const Value& value) {
  return value.is(ValueType::integer) || value.is(ValueType::real);
}

/// Adds two numbers. The sum of integers is an integer, and an Error if it does not fit.
Value sum_of(const Value& left, const Value& right);

}  // namespace elsewhen
