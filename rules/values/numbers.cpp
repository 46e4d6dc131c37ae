#include "numbers.h"

#include <fmt/core.h>

#include "elsewhen/error.h"

namespace elsewhen {

Value sum_of(const Value& left, const Value& right) {
  if (!left.is(ValueType::integer) || !right.is(ValueType::integer)) {
    return left.as_real() + right.as_real();
  }
  std::int64_t sum = 0;
  if (__builtin_add_overflow(left.as_integer(), right.as_integer(), &sum)) {
    throw Error(ErrorKind::bad_request, fmt::format("{} + {} does not fit in 64 bits",
                                                    left.as_integer(), right.as_integer()));
  }
  return sum;
}

}  // namespace elsewhen
