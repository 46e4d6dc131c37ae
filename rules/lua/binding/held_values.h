#pragma once

#include <cstddef>

#include <boost/unordered/unordered_flat_map.hpp>

#include "elsewhen/bulk.h"

namespace elsewhen {

/// The long lists and maps that an interpreter's userdata keep alive. They lie outside Lua, whose
/// collector and budget see only the few bytes of the userdata.
class HeldValues {
public:
  /// Each counts once, however many hold it.
  std::size_t bulk() const { return bulk_; }

  void add(const Value& value) {
    if (const std::size_t bulk = bulk_of(value); bulk > 0 && ++holders_[identity(value)] == 1) {
      bulk_ += bulk;
    }
  }

  void remove(const Value& value) {
    if (const std::size_t bulk = bulk_of(value); bulk > 0 && --holders_[identity(value)] == 0) {
      holders_.erase(identity(value));
      bulk_ -= bulk;
    }
  }

private:
  static const void* identity(const Value& value) {
    return value.is(ValueType::list) ? static_cast<const void*>(&value.as_list()) : &value.as_map();
  }

  boost::unordered_flat_map<const void*, std::size_t> holders_;
  std::size_t bulk_ = 0;
};

}  // namespace elsewhen
