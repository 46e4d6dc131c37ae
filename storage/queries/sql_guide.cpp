#include "elsewhen/sql_guide.h"

#include <algorithm>

#include <fmt/core.h>

#include "elsewhen/sql_query.h"

#include "schema/file_kind.h"

namespace elsewhen {
namespace {

std::string literal(const std::string& text) {
  std::string quoted = "'";
  for (const char byte : text) {
    quoted.append(byte == '\'' ? 2 : 1, byte);
  }
  return quoted + "'";
}

std::vector<SqlExample> on_selection(const SqlFocus& focus) {
  const std::string name = focus.key.empty() ? focus.entity : focus.entity + "." + focus.key;
  const std::string filter = fmt::format(
      "WHERE h.branch = {}\n  AND entity = {}{}\n", literal(focus.branch), literal(focus.entity),
      focus.key.empty() ? "" : " AND key = " + literal(focus.key));
  return {{fmt::format("Each change of {}, and its card", name),
           "SELECT h.branch, h.turn, tick, entity,\n  key, old, new, card, source\n"
           "FROM history h\nJOIN effects USING (effect)\n" +
               filter + "ORDER BY h.turn, tick"},
          {fmt::format("{} on every branch, at turn {}", name, focus.turn),
           fmt::format("SELECT * FROM state\nWHERE turn = {} AND entity = {}{}", focus.turn,
                       literal(focus.entity),
                       focus.key.empty() ? "" : "\n  AND key = " + literal(focus.key))}};
}

}  // namespace

std::vector<SqlView> sql_views(const std::filesystem::path& file) {
  const std::vector<std::string>& names = storage::match_files().public_views;
  std::vector<SqlView> views;
  views.reserve(names.size());
  for (const std::string& name : names) {
    views.push_back({name, SqlQuery(file, "SELECT * FROM " + name).columns()});
  }
  return views;
}

std::vector<SqlExample> sql_examples(const SqlFocus& focus) {
  const std::string branch = literal(focus.branch);
  const std::string now = fmt::format("branch = {} AND turn = {}", branch, focus.turn);
  std::vector<SqlExample> examples;
  if (!focus.entity.empty()) {
    examples = on_selection(focus);
  }
  examples.push_back(
      {fmt::format("Every stat at turn {}", focus.turn), "SELECT * FROM state\nWHERE " + now});
  examples.push_back({fmt::format("All that turn {} changed", focus.turn),
                      fmt::format("SELECT h.branch, h.turn, tick, entity,\n  key, old, new, card\n"
                                  "FROM history h\nJOIN effects USING (effect)\n"
                                  "WHERE h.branch = {} AND h.turn = {}\nORDER BY tick",
                                  branch, focus.turn)});
  if (!focus.other_branch.empty()) {
    examples.push_back(
        {fmt::format("The stats with other values on {}", focus.other_branch),
         fmt::format("SELECT a.branch, turn, entity, key,\n  a.value AS here, b.value AS there\n"
                     "FROM state a JOIN state b\n  USING (turn, entity, key)\n"
                     "WHERE a.branch = {} AND turn = {}\n  AND b.branch = {}\n"
                     "  AND a.value <> b.value",
                     branch, focus.turn, literal(focus.other_branch))});
  }
  examples.push_back({"The fullest places",
                      "SELECT value AS entity,\n  count(*) AS things\nFROM state\nWHERE " + now +
                          "\n  AND key = 'location'\nGROUP BY value ORDER BY things DESC"});
  examples.push_back({fmt::format("The moves of {}", focus.branch),
                      "SELECT branch, turn, number, kind,\n  player, notation\nFROM line\n"
                      "WHERE branch = " +
                          branch + "\nORDER BY turn, number"});
  examples.push_back({"The busiest cards",
                      "SELECT card, count(*) AS effects\nFROM effects WHERE card NOT NULL\n"
                      "GROUP BY card ORDER BY effects DESC"});
  examples.push_back(
      {"How each branch ends",
       "SELECT branch, last_turn AS turn,\n  result, made_by, parent\nFROM branches"});
  if (focus.has_figures) {
    examples.push_back({"The game's figures",
                        "SELECT branch, figure, player,\n  value, description\nFROM figures\n"
                        "WHERE branch = " +
                            branch + "\nORDER BY figure, player"});
  }
  if (focus.has_reviews) {
    examples.push_back({"The mistakes that a review found",
                        "SELECT branch, turn, number, player,\n  notation, grade, loss, best\n"
                        "FROM reviews WHERE branch = " +
                            branch + "\n  AND grade NOT IN ('best', 'good')\nORDER BY loss DESC"});
    examples.push_back({"Winning chances, move by move",
                        "SELECT branch, turn, number,\n  player, chance\n"
                        "FROM chances WHERE branch = " +
                            branch + "\nORDER BY turn, number, seat"});
  }
  examples.push_back({"Comments and bookmarks",
                      "SELECT branch, turn, tick, kind, text\nFROM notes\n"
                      "WHERE kind IN ('comment', 'bookmark')\nORDER BY branch, turn, tick"});
  return examples;
}

std::string sql_for_view(const SqlView& view, const SqlFocus& focus) {
  const auto has = [&view](const char* column) {
    return std::ranges::count(view.columns, column) > 0;
  };
  std::string sql = "SELECT * FROM " + view.name;
  // These grow with the turns times the size of the world.
  if (has("entity") || has("effect")) {
    return sql +
           fmt::format("\nWHERE branch = {} AND turn = {}", literal(focus.branch), focus.turn);
  }
  return has("hash") || has("chance") ? sql + "\nWHERE branch = " + literal(focus.branch) : sql;
}

}  // namespace elsewhen
