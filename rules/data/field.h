#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "elsewhen/error.h"
#include "elsewhen/value.h"

namespace elsewhen {

/// A value inside a table that a person wrote, which knows the way to itself. Each reader throws an
/// Error of kind `bad_input` that names the field if the value is of the wrong sort.
class Field {
public:
  /// Gives an Error's place, from the keys that lead to the field. It may be empty.
  using Locator = std::function<std::string(std::span<const std::string> keys)>;

  /// `title` starts the names of all fields, unless it is empty. The locator must outlive them.
  Field(Value value, std::string title, const Locator& locate);

  const Value& value() const { return value_; }
  /// Its key in the table that holds it.
  const Value& key() const { return key_; }
  bool is_given() const { return !value_.is_nil(); }

  Field at(const Value& key) const;
  /// The fields of a table with keys. None if it is not given.
  std::vector<Field> entries() const;
  /// The items of a list. Anything else that is given counts as a list of one.
  std::vector<Field> items() const;
  /// Refuses anything but a table with no other keys than these, or nothing.
  void allow(const std::vector<std::string>& keys) const;

  /// Empty if it is not given.
  std::string text() const;
  bool truth() const;
  std::int64_t integer() const;
  /// The index of its text among the words.
  std::size_t one_of(const std::string& what, const std::vector<std::string>& words) const;

  [[noreturn]] void refuse(std::string_view wanted) const;
  [[noreturn]] void blame(const Error& error) const;

  /// Calls `read`, and blames this field for any Error.
  template <typename Read>
  auto checking(const Read& read) const {
    try {
      return read();
    } catch (const Error& error) {
      blame(error);
    }
  }

private:
  Field child(const Value& key, const Value& value) const;
  [[noreturn]] void fail(std::string_view cause, std::string advice) const;

  Value value_;
  Value key_;
  std::string name_;
  std::vector<std::string> keys_;
  const Locator* locate_;
};

/// The line of a text, from `first_line` on, at which the keys have all been met in turn as whole
/// words; or else that of the last one that was.
std::size_t line_of_keys(std::string_view text, std::size_t first_line,
                         std::span<const std::string> keys);

}  // namespace elsewhen
