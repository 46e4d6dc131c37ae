#pragma once

#include <array>
#include <cstddef>
#include <cstdlib>
#include <new>

namespace elsewhen::sandbox {

/// `realloc` and `free` for one interpreter, which keep small blocks for the next use. Lua's
/// collector frees them by the thousand, and the C library's own cache holds only a few of a size.
class BlockCache {
public:
  BlockCache() = default;
  BlockCache(const BlockCache&) = delete;
  BlockCache& operator=(const BlockCache&) = delete;

  ~BlockCache() {
    for (Spare* spare : spares_) {
      while (spare != nullptr) {
        Spare* next = spare->next;
        std::free(spare);
        spare = next;
      }
    }
  }

  /// `block` may be null, and `size` is above 0. Returns null if there is no memory.
  void* resize(void* block, std::size_t size) {
    if (size > largest) {
      return std::realloc(block, size);
    }
    Spare*& first = spares_[class_of(size)];
    if (block != nullptr || first == nullptr) {
      return std::realloc(block, class_of(size) * step);
    }
    Spare* taken = first;
    first = taken->next;
    kept_ -= class_of(size) * step;
    return taken;
  }

  /// `size` is what the block was last given. It is 0 for null.
  void free(void* block, std::size_t size) {
    if (size == 0 || size > largest || kept_ > most_kept) {
      std::free(block);
      return;
    }
    Spare*& first = spares_[class_of(size)];
    first = new (block) Spare{first};
    kept_ += class_of(size) * step;
  }

private:
  struct Spare {
    Spare* next;
  };

  static constexpr std::size_t step = 8;
#ifdef __SANITIZE_ADDRESS__
  /// The sanitizer must see each block's true size, and its end.
  static constexpr std::size_t largest = 0;
#else
  static constexpr std::size_t largest = 256;
#endif
  static constexpr std::size_t most_kept = std::size_t{2} << 20U;

  static std::size_t class_of(std::size_t size) {
    return (size + step - 1) / step;
  }

  std::array<Spare*, (largest / step) + 1> spares_{};
  std::size_t kept_ = 0;  ///< Bytes.
};

}  // namespace elsewhen::sandbox
