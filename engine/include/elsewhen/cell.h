#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>
#include <utility>

namespace elsewhen::detail {

/// Immutable data that is too large for a Cell. The last Cell that points to it deletes it.
struct Shared {
  Shared() = default;
  Shared(const Shared&) = delete;
  Shared& operator=(const Shared&) = delete;
  virtual ~Shared() = default;

  mutable std::atomic<std::size_t> owners{1};
};

/// The sixteen bytes behind Text and Value. Numbers and text of up to fifteen bytes lie in the
/// cell itself, so nearly every name and value is copied and compared as two machine words, with
/// no allocation and no table of names to share between threads.
///
/// The last byte holds the length of inline text (bits 0-3), a tag for the owner (bits 4-6) and
/// whether the cell points to Shared data (bit 7). Unused bytes are zero.
class Cell {
public:
  static constexpr std::size_t inline_capacity = 15;

  constexpr Cell() = default;

  constexpr explicit Cell(std::string_view text) {
    if (text.size() > inline_capacity) {
      share_text(text);
      return;
    }
    std::char_traits<char>::copy(bytes_.data(), text.data(), text.size());
    bytes_.back() = static_cast<char>(text.size());
  }

  Cell(unsigned tag, std::uint64_t word) {
    std::memcpy(bytes_.data(), &word, sizeof word);
    retag(tag);
  }

  /// Takes ownership of `shared`.
  Cell(unsigned tag, const Shared* shared) {
    point_to(shared);
    retag(tag);
  }

  constexpr Cell(const Cell& other) : bytes_(other.bytes_) {
    if (is_shared()) {
      shared()->owners.fetch_add(1, std::memory_order_relaxed);
    }
  }

  constexpr Cell(Cell&& other) noexcept : bytes_(std::exchange(other.bytes_, {})) {}

  constexpr Cell& operator=(Cell other) noexcept {
    const Bytes mine = bytes_;
    bytes_ = other.bytes_;
    other.bytes_ = mine;
    return *this;
  }

  constexpr ~Cell() {
    if (is_shared()) {
      release();
    }
  }

  constexpr unsigned tag() const { return (control() & tag_mask) >> tag_shift; }
  constexpr bool is_shared() const { return (control() & shared_bit) != 0; }

  void retag(unsigned tag) {
    bytes_.back() = static_cast<char>((control() & ~tag_mask) | (tag << tag_shift));
  }

  std::uint64_t word(std::size_t index = 0) const {
    std::uint64_t word = 0;
    std::memcpy(&word, &bytes_[index * sizeof word], sizeof word);
    return word;
  }

  const Shared* shared() const {
    const void* pointer = nullptr;
    std::memcpy(static_cast<void*>(&pointer), bytes_.data(), sizeof pointer);
    return static_cast<const Shared*>(pointer);
  }

  std::string_view text() const {
    return is_shared() ? shared_text() : std::string_view(bytes_.data(), control() & length_mask);
  }

  bool same_bytes(const Cell& other) const {
    return word(0) == other.word(0) && word(1) == other.word(1);
  }

private:
  using Bytes = std::array<char, inline_capacity + 1>;

  static constexpr unsigned length_mask = 0x0FU;
  static constexpr unsigned tag_mask = 0x70U;
  static constexpr unsigned tag_shift = 4;
  static constexpr unsigned shared_bit = 0x80U;

  constexpr unsigned control() const { return static_cast<unsigned char>(bytes_.back()); }

  void point_to(const Shared* shared);
  void share_text(std::string_view text);
  std::string_view shared_text() const;
  void release() const noexcept;

  alignas(std::uint64_t) Bytes bytes_{};
};

}  // namespace elsewhen::detail
