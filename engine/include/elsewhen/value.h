#pragma once

#include <compare>
#include <concepts>
#include <cstdint>
#include <iosfwd>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "elsewhen/detail/cell.h"
#include "elsewhen/text.h"

namespace elsewhen {

/// The numbers are stored in match files.
enum class ValueType : std::uint8_t {
  nil = 0,
  boolean = 1,
  integer = 2,
  real = 3,
  text = 4,
  entity = 5,
  list = 6,
  map = 7,
};

/// "nil", "boolean", "integer", "real", "text", "entity", "list" or "map".
std::string_view type_name(ValueType type);

/// What a stat holds. Immutable, cheap to copy, and safe to share between threads.
///
/// A value comes back from a file with the type it went in with, so values of different types are
/// never equal: 1 is not 1.0. What a file could not give back is refused with an Error: NaN,
/// infinities, text that is not UTF-8, and lists and maps beyond the limits below.
class Value {
public:
  using List = std::vector<Value>;
  /// Pairs of key and value. Any value but nil may be a key.
  using Map = std::vector<std::pair<Value, Value>>;

  static constexpr std::size_t max_depth = 64;
  /// Counts the values at every depth, and every sixteen bytes of text as one more.
  static constexpr std::size_t max_items = std::size_t{1} << 24U;

  constexpr Value() = default;
  Value(std::same_as<bool> auto truth) : Value(ValueType::boolean, truth ? 1U : 0U) {}
  Value(std::signed_integral auto number)
      : Value(ValueType::integer, static_cast<std::uint64_t>(std::int64_t{number})) {}
  Value(double number);
  Value(Text text) : Value(ValueType::text, std::move(text.cell_)) {}
  Value(const char* text) : Value(Text(text)) {}
  Value(std::string_view text) : Value(Text(text)) {}
  Value(const std::string& text) : Value(Text(text)) {}
  Value(const EntityId& entity) : Value(ValueType::entity, entity.name().cell_) {}

  static Value list(List items);
  /// For a stat that is cleared when its list is empty.
  static Value list_or_nil(List items);
  /// Sorts by key. Of equal keys the last counts, and a key whose value is nil is left out.
  static Value map(Map entries);

  ValueType type() const { return static_cast<ValueType>(cell_.tag()); }
  bool is(ValueType wanted) const { return type() == wanted; }
  bool is_nil() const { return is(ValueType::nil); }
  bool is_number() const { return is(ValueType::integer) || is(ValueType::real); }
  /// As `==`, but it makes no value of the other side.
  [[gnu::always_inline]] bool is_text(const Text& text) const {
    return is(ValueType::text) && as_text() == text;
  }
  /// As in Lua: everything but nil and false.
  bool is_true() const { return is(ValueType::boolean) ? cell_.word() != 0 : !is_nil(); }

  /// Each of these throws an Error if the value is of another type.
  bool as_boolean() const { return checked(ValueType::boolean).word() != 0; }
  std::int64_t as_integer() const {
    return static_cast<std::int64_t>(checked(ValueType::integer).word());
  }
  /// Takes an integer too.
  double as_real() const;
  [[gnu::always_inline]] Text as_text() const { return untagged(ValueType::text); }
  [[gnu::always_inline]] EntityId as_entity() const {
    return EntityId(untagged(ValueType::entity));
  }
  const List& as_list() const;
  const Map& as_map() const;

  /// The characters of a text, or an entity's name. Valid for as long as this very object is.
  std::string_view view() const;

  /// A map's value for `key`. Nil if it has none, or if this is no map.
  const Value& at(const Value& key) const;

  [[gnu::always_inline]] friend bool operator==(const Value& left, const Value& right) {
    return left.cell_.same_bytes(right.cell_) ||
           (left.cell_.is_shared() && right.cell_.is_shared() && (left <=> right) == 0);
  }

  /// By type, then by content; names in natural order.
  friend std::strong_ordering operator<=>(const Value& left, const Value& right);

private:
  Value(ValueType type, std::uint64_t word) : cell_(static_cast<unsigned>(type), word) {}
  [[gnu::always_inline]] Value(ValueType type, detail::Cell text) : cell_(std::move(text)) {
    if (!cell_.is_short_ascii()) {
      require_utf8();
    }
    cell_.retag(static_cast<unsigned>(type));
  }

  [[gnu::cold]] void require_utf8() const;

  [[gnu::always_inline]] const detail::Cell& checked(ValueType wanted) const {
    if (!is(wanted)) {
      refuse_as(wanted);
    }
    return cell_;
  }

  [[gnu::always_inline]] Text untagged(ValueType wanted) const {
    Text text(checked(wanted));
    text.cell_.retag(0);
    return text;
  }

  [[noreturn, gnu::cold]] void refuse_as(ValueType wanted) const;

  friend struct Extent;

  detail::Cell cell_;
};

inline constexpr Value nil{};

/// For people: `nil`, `true`, `3`, `2.0`, `"some text"`, an entity's bare name, `[1, 2]`,
/// `{hp: 3}`.
std::string to_string(const Value& value);

/// As to_string, but text at the top level goes without quotes.
std::string to_label(const Value& value);

std::ostream& operator<<(std::ostream& out, const Value& value);

}  // namespace elsewhen
