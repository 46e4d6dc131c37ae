#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "field.h"

namespace elsewhen {

/// A JSON file that people may edit, so that every complaint names its line.
class JsonFile {
public:
  /// The text must outlive this. Throws an Error if it is not JSON.
  JsonFile(std::string_view name, std::string_view text);
  JsonFile(const JsonFile&) = delete;
  JsonFile& operator=(const JsonFile&) = delete;
  ~JsonFile() = default;

  const Field& root() const { return root_; }

private:
  Field::Locator locate_;
  Field root_;
};

/// As to_json(), with a space after each comma and colon.
std::string spaced_json(const Value& value);

/// `"key": value`, from a value that is JSON already.
std::string json_member(const Text& key, std::string_view json);

/// An object with a member on each line, for a place that many levels deep.
std::string json_object(const std::vector<std::string>& members, std::size_t depth);

}  // namespace elsewhen
