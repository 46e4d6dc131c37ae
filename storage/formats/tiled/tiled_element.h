#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <initializer_list>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "elsewhen/world.h"

namespace elsewhen::tiled {

/// A part of one of Tiled's files, in the shape that its XML formats have.
struct Element {
  std::string name;
  std::shared_ptr<const std::filesystem::path> file;
  std::size_t line = 1;
  /// XML's are all text. JSON's have their types.
  std::vector<std::pair<std::string, Value>> attributes{};
  std::vector<Element> children{};
  std::string content{};
  std::size_t content_line = 1;

  /// The first of that name, or null.
  const Element* child(std::string_view wanted) const;
  /// Nil if it has none.
  const Value& at(std::string_view attribute) const;
  bool has(std::string_view attribute) const { return !at(attribute).is_nil(); }

  /// These refuse an attribute that is of another type, or out of range.
  std::string text(std::string_view attribute) const;
  double number(std::string_view attribute, double usual = 0) const;
  std::int64_t integer(std::string_view attribute, std::int64_t least, std::int64_t most,
                       std::int64_t usual = 0) const;
  bool truth(std::string_view attribute, bool usual = false) const;

  /// Those of the attributes that it has, as entries for a map.
  void copy_texts(Value::Map& entries, std::initializer_list<std::string_view> names) const;
  void copy_numbers(Value::Map& entries, std::initializer_list<std::string_view> names) const;

  /// Its custom properties, each with the type that it declares.
  std::vector<Stat> properties() const;
  /// Tiled has called it `type` and `class` by turns. Nil if it has none.
  Value class_name() const;

  /// `file:line`.
  std::string where() const;
  [[noreturn]] void refuse(const std::string& cause) const;
};

/// Stats as a map, or nil for none.
Value as_map(const std::vector<Stat>& stats);

}  // namespace elsewhen::tiled
