#include "names.h"

#include <algorithm>

#include <fmt/core.h>

#include "elsewhen/error.h"

namespace elsewhen {

std::vector<Text> names_in(const Value& value) {
  std::vector<Text> names;
  if (value.is_nil()) {
    return names;
  }
  for (const Value& name : value.is(ValueType::list) ? value.as_list() : Value::List{value}) {
    if (!name.is(ValueType::text) && !name.is(ValueType::entity)) {
      throw Error(ErrorKind::bad_request,
                  fmt::format("expected a name or a list of names, not {}", to_string(value)));
    }
    names.emplace_back(name.view());
  }
  return names;
}

void require_among(const std::string& what, const std::string& name,
                   const std::vector<std::string>& known) {
  if (std::ranges::count(known, name) == 0) {
    throw unknown_name(what, name, known);
  }
}

std::size_t index_among(const std::string& what, const std::string& name,
                        const std::vector<std::string>& known) {
  require_among(what, name, known);
  return static_cast<std::size_t>(std::ranges::find(known, name) - known.begin());
}

}  // namespace elsewhen
