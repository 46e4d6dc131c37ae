#pragma once

#include <string>
#include <vector>

namespace elsewhen::storage {

struct View {
  std::string name;
  std::string select;
  bool is_public = true;  ///< The others are parts that the public views share.

  /// As `sqlite_schema` holds it.
  std::string definition() const { return "CREATE VIEW " + name + " AS" + select; }
};

/// Each comes after those that it is built on.
std::vector<View> views();

}  // namespace elsewhen::storage
