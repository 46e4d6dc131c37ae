#pragma once

#include <compare>
#include <cstddef>
#include <iosfwd>
#include <string>
#include <string_view>
#include <typeindex>  // The lightest header that declares std::hash.

#include "elsewhen/detail/cell.h"

namespace elsewhen {

/// The natural order of names: runs of digits compare as numbers, so `w2` comes before `w10`.
/// It ignores the locale, and only equal texts are equivalent.
std::strong_ordering natural_order(std::string_view left, std::string_view right);

/// Immutable text that is cheap to copy, compare and hash. It sorts in natural order.
class Text {
public:
  constexpr Text() = default;
  constexpr Text(std::string_view text) : cell_(text) {}
  constexpr Text(const char* text) : cell_(std::string_view(text)) {}
  Text(const std::string& text) : cell_(std::string_view(text)) {}

  /// Valid for as long as this very object is, as short text lies inside it.
  std::string_view view() const { return cell_.text(); }
  std::string str() const { return std::string(view()); }
  bool empty() const { return cell_.word(1) == 0; }

  /// Whether it lies inside this object.
  bool is_short() const { return !cell_.is_shared(); }
  /// Whether it is short, and all ASCII with no zero byte.
  bool is_short_and_plain() const { return cell_.is_short_ascii() && !cell_.has_zero_byte(); }
  /// As `==`, for a scan that has made sure of is_short().
  bool is_same_short(const Text& other) const { return cell_.same_bytes(other.cell_); }

  /// For hash tables only: it differs between platforms. Records use `hash.h`.
  [[gnu::always_inline]] std::size_t table_hash() const {
    if (cell_.is_shared()) [[unlikely]] {
      return std::hash<std::string_view>{}(view());
    }
    const std::uint64_t first = cell_.word(0) * 0x9E3779B97F4A7C15U;
    return first ^ (first >> 32U) ^ (cell_.word(1) * 0xC2B2AE3D27D4EB4FU);
  }

  [[gnu::always_inline]] friend bool operator==(const Text& left, const Text& right) {
    return left.cell_.same_text(right.cell_);
  }

  friend std::strong_ordering operator<=>(const Text& left, const Text& right);

private:
  friend class Value;

  explicit Text(detail::Cell cell) : cell_(std::move(cell)) {}

  detail::Cell cell_;
};

/// The name of a stat.
using Key = Text;

/// An entity is its name. The same id means the same entity in every world, branch and file, and
/// holding one does not mean that the entity exists.
class EntityId {
public:
  constexpr EntityId() = default;
  constexpr explicit EntityId(Text name) : name_(std::move(name)) {}

  const Text& name() const { return name_; }
  std::string_view view() const { return name_.view(); }
  std::string str() const { return name_.str(); }

  [[gnu::always_inline]] friend bool operator==(const EntityId& left, const EntityId& right) {
    return left.name_ == right.name_;
  }

  friend std::strong_ordering operator<=>(const EntityId&, const EntityId&) = default;

private:
  Text name_;
};

std::ostream& operator<<(std::ostream& out, const Text& text);
std::ostream& operator<<(std::ostream& out, const EntityId& entity);

}  // namespace elsewhen

template <>
struct std::hash<elsewhen::Text> {
  std::size_t operator()(const elsewhen::Text& text) const { return text.table_hash(); }
};

template <>
struct std::hash<elsewhen::EntityId> {
  std::size_t operator()(const elsewhen::EntityId& id) const { return id.name().table_hash(); }
};
