#pragma once

#include <array>
#include <atomic>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>
#include <type_traits>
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
///
/// Compilers must be told to inline the few instructions of a copy or a comparison: left to
/// themselves they give up in the large functions where it counts.
class Cell {
  static_assert(std::endian::native == std::endian::little, "text is read from the words in place");

  static constexpr std::size_t word_size = sizeof(std::uint64_t);
  static constexpr unsigned length_shift = 56;
  static constexpr unsigned tag_shift = 60;
  static constexpr std::uint64_t tag_mask = std::uint64_t{7} << tag_shift;
  static constexpr std::uint64_t shared_bit = std::uint64_t{1} << 63U;

  template <std::size_t Size>
  static constexpr std::uint64_t load(std::string_view text, std::size_t at) {
    std::uint64_t word = 0;
    if (std::is_constant_evaluated()) {
      for (std::size_t i = 0; i < Size; ++i) {
        word |= std::uint64_t{static_cast<unsigned char>(text[at + i])} << (8 * i);
      }
    } else {
      std::memcpy(&word, &text[at], Size);
    }
    return word;
  }

  /// Up to eight bytes as a word, by loads that may overlap. Copying them into memory one by one
  /// would stall the processor when the word is next read whole.
  static constexpr std::uint64_t pack(std::string_view text) {
    const std::size_t size = text.size();
    if (size >= 4) {
      return load<4>(text, 0) | (load<4>(text, size - 4) << (8 * (size - 4)));
    }
    if (size >= 2) {
      return load<2>(text, 0) | (load<2>(text, size - 2) << (8 * (size - 2)));
    }
    return size == 1 ? load<1>(text, 0) : 0;
  }

public:
  static constexpr std::size_t inline_capacity = 15;

  constexpr Cell() = default;

  constexpr explicit Cell(std::string_view text) {
    if (text.size() > inline_capacity) {
      share_text(text);
    } else if (text.size() > word_size) {
      const std::uint64_t rest = pack(text.substr(word_size));
      words_ = {load<word_size>(text, 0), rest | (std::uint64_t{text.size()} << length_shift)};
    } else {
      words_ = {pack(text), std::uint64_t{text.size()} << length_shift};
    }
  }

  Cell(unsigned tag, std::uint64_t word) : words_{word, std::uint64_t{tag} << tag_shift} {}

  /// Takes ownership of `shared`.
  Cell(unsigned tag, const Shared* shared)
      : words_{std::bit_cast<std::uint64_t>(shared),
               shared_bit | (std::uint64_t{tag} << tag_shift)} {}

  [[gnu::always_inline]] constexpr Cell(const Cell& other)
      : words_{other.words_[0], other.words_[1]} {
    if (is_shared()) [[unlikely]] {
      shared()->owners.fetch_add(1, std::memory_order_relaxed);
    }
  }

  [[gnu::always_inline]] constexpr Cell(Cell&& other) noexcept
      : words_{std::exchange(other.words_[0], 0), std::exchange(other.words_[1], 0)} {}

  [[gnu::always_inline]] constexpr Cell& operator=(const Cell& other) {
    return *this = Cell(other);
  }

  /// `other` may lie within the data that this lets go of.
  [[gnu::always_inline]] constexpr Cell& operator=(Cell&& other) noexcept {
    const std::uint64_t first = std::exchange(other.words_[0], 0);
    const std::uint64_t second = std::exchange(other.words_[1], 0);
    if (is_shared()) [[unlikely]] {
      release(shared());
    }
    words_ = {first, second};
    return *this;
  }

  [[gnu::always_inline]] constexpr ~Cell() {
    if (is_shared()) [[unlikely]] {
      release(shared());
    }
  }

  constexpr unsigned tag() const {
    return static_cast<unsigned>((words_[1] & tag_mask) >> tag_shift);
  }
  [[gnu::always_inline]] constexpr bool is_shared() const { return (words_[1] & shared_bit) != 0; }

  /// For cells that hold text: whether it is inline, and all ASCII.
  constexpr bool is_short_ascii() const {
    constexpr std::uint64_t high_bits = 0x8080808080808080U;
    return ((words_[0] | words_[1]) & high_bits) == 0;
  }

  /// For untagged cells that are is_short_ascii().
  bool has_zero_byte() const {
    // Adding 0x7F sets the high bit of each byte that is not zero, and a product sums those bits.
    constexpr std::uint64_t each = 0x0101010101010101U;
    const auto ones = [](std::uint64_t bytes) { return ((bytes + (each * 0x7F)) >> 7U) & each; };
    const std::uint64_t count = ((ones(words_[0]) + ones(words_[1] << 8U)) * each) >> length_shift;
    return count != words_[1] >> length_shift;
  }

  void retag(unsigned tag) {
    words_[1] = (words_[1] & ~tag_mask) | (std::uint64_t{tag} << tag_shift);
  }

  std::uint64_t word(std::size_t index = 0) const { return words_[index]; }
  const Shared* shared() const { return std::bit_cast<const Shared*>(words_[0]); }

  std::string_view text() const {
    if (is_shared()) [[unlikely]] {
      return shared_text();
    }
    return {reinterpret_cast<const char*>(words_.data()),
            (words_[1] >> length_shift) & inline_capacity};
  }

  [[gnu::always_inline]] bool same_bytes(const Cell& other) const {
    return words_[0] == other.words_[0] && words_[1] == other.words_[1];
  }

  /// For cells that hold text. Against a short constant, only the first test is left.
  [[gnu::always_inline]] bool same_text(const Cell& other) const {
    return same_bytes(other) || (is_shared() && other.is_shared() && same_shared_text(other));
  }

private:
  static void release(const Shared* shared) noexcept;
  void share_text(std::string_view text);
  [[gnu::pure]] std::string_view shared_text() const;
  [[gnu::pure]] bool same_shared_text(const Cell& other) const;

  std::array<std::uint64_t, 2> words_{};
};

}  // namespace elsewhen::detail
