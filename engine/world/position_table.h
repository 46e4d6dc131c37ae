#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "elsewhen/world.h"

namespace elsewhen {

/// Finds the position of a name among a world's entries. Every read and write starts here, so it is
/// plain linear probing, small enough to inline. It holds no names, so a slot is eight bytes.
class PositionTable {
public:
  using Position = std::uint32_t;

  /// Position 0 is never entered, and stands for none.
  [[gnu::always_inline]] Position find(const EntityId& name, std::span<const Entry> entries) const {
    const std::uint32_t hash = hash_of(name);
    for (std::size_t at = hash & mask_;; at = (at + 1) & mask_) {
      const Slot slot = slots_[at];
      if (slot.position == 0 || (slot.hash == hash && name == entries[slot.position].name)) {
        return slot.position;
      }
    }
  }

  /// The name must be new.
  void insert(const EntityId& name, Position position) {
    if (2 * ++size_ > slots_.size()) {
      grow();
    }
    place({hash_of(name), position});
  }

  /// The name must be there, at that position.
  void erase(const EntityId& name, Position position) {
    std::size_t gap = hash_of(name) & mask_;
    while (slots_[gap].position != position) {
      gap = (gap + 1) & mask_;
    }
    // Whatever was pushed past the gap moves back into it, so no search ends too soon.
    for (std::size_t at = (gap + 1) & mask_; slots_[at].position != 0; at = (at + 1) & mask_) {
      if (((at - slots_[at].hash) & mask_) >= ((at - gap) & mask_)) {
        slots_[std::exchange(gap, at)] = slots_[at];
      }
    }
    slots_[gap] = {};
    --size_;
  }

  std::size_t size() const { return size_; }

private:
  struct Slot {
    std::uint32_t hash = 0;
    Position position = 0;
  };

  static std::uint32_t hash_of(const EntityId& name) {
    return static_cast<std::uint32_t>((name.name().table_hash() * 0x9E3779B97F4A7C15U) >> 32U);
  }

  void place(Slot slot) {
    std::size_t at = slot.hash & mask_;
    while (slots_[at].position != 0) {
      at = (at + 1) & mask_;
    }
    slots_[at] = slot;
  }

  void grow() {
    const std::vector<Slot> before = std::exchange(slots_, std::vector<Slot>(2 * slots_.size()));
    mask_ = slots_.size() - 1;
    for (const Slot slot : before) {
      if (slot.position != 0) {
        place(slot);
      }
    }
  }

  std::vector<Slot> slots_ = std::vector<Slot>(256);  ///< A power of two, at most half full.
  std::size_t mask_ = slots_.size() - 1;
  std::size_t size_ = 0;
};

}  // namespace elsewhen
