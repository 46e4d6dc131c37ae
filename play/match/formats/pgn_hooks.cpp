#include "pgn_hooks.h"

#include <algorithm>
#include <array>

#include <boost/algorithm/string/predicate.hpp>

#include "elsewhen/standings.h"

namespace elsewhen {

bool has_pgn_format(const Rulebook& rules) {
  return std::ranges::any_of(
      std::array{"options", "tags", "numbering"},
      [&rules](const char* name) { return format_hook(rules, pgn_format, name) != nullptr; });
}

PgnNumbering next_numbering(Referee& referee) {
  const Value answer = Value::map(ask_format(referee, pgn_format, "numbering"));
  const Value& number = answer.at("number");
  const bool counts = number.is(ValueType::integer) && number.as_integer() > 0;
  return {counts ? static_cast<std::size_t>(number.as_integer()) : 1,
          answer.at("second").is_true()};
}

void override_tags(Tags& tags, const Tags& newer) {
  for (const MoveTree::Tag& tag : newer) {
    const auto same_name = [&tag](const MoveTree::Tag& other) {
      return boost::iequals(tag.name, other.name, std::locale::classic());
    };
    const auto place = std::ranges::find_if(tags, same_name) - tags.begin();
    std::erase_if(tags, same_name);
    tags.insert(tags.begin() + place, tag);
  }
}

std::string_view result_of(const World& world) {
  const std::vector<Standing> standings = standings_of(world);
  if (standings.size() != 2) {
    return "*";
  }
  if (standings[0].rank == standings[1].rank) {
    return "1/2-1/2";
  }
  return standings[0].rank < standings[1].rank ? "1-0" : "0-1";
}

}  // namespace elsewhen
