#include "rule_table.h"

#include <cstdint>
#include <string>

#include <fmt/core.h>

#include "elsewhen/hash.h"
#include "elsewhen/text.h"
#include "elsewhen/utf8.h"

namespace elsewhen::storage {
namespace {

std::int64_t intern_content(Database& database, const std::string& content) {
  const auto hash = static_cast<std::int64_t>(hash_text(content));
  for (Query row = database.query("SELECT id, content FROM contents WHERE hash = ?", hash);
       row.next();) {
    if (row.bytes(1) == content) {
      return row.integer(0);
    }
  }
  Query insert = database.query("INSERT INTO contents VALUES (NULL, ?, ?)", hash);
  if (is_utf8(content)) {
    insert.add(content);
  } else {
    insert.add_blob(content);
  }
  insert.next();
  return database.connection().getLastInsertRowid();
}

}  // namespace

bool has_rules(Database& database, std::string_view version) {
  return database.number("SELECT 1 FROM rule_rows WHERE version = ?", version).has_value();
}

void add_rules(Database& database, const RuleSource& source) {
  const std::string version = source.version();
  database.run("INSERT INTO rule_rows VALUES (?, ?, ?)", version, source.name, source.entry);
  Query insert = database.prepare("INSERT INTO rule_parts VALUES (?, ?, ?, ?)");
  std::int64_t number = 0;
  for (const auto& [path, content] : source.files) {
    insert.with(version, ++number, path, intern_content(database, content)).next();
  }
  for (const std::string& card : source.native_cards) {
    insert.with(version, ++number, card, std::nullopt).next();
  }
}

std::optional<RuleSource> read_rules(Database& database, std::string_view version) {
  Query head = database.query("SELECT name, entry FROM rule_rows WHERE version = ?", version);
  if (!head.next()) {
    return std::nullopt;
  }
  RuleSource source{.name = head.text(0), .entry = head.text(1)};
  Query part = database.query(
      "SELECT p.name, p.content, c.content FROM rule_parts p "
      "LEFT JOIN contents c ON c.id = p.content WHERE p.version = ? ORDER BY p.number",
      version);
  while (part.next()) {
    if (part.is_null(1)) {
      source.native_cards.push_back(part.text(0));
    } else {
      source.files[part.text(0)] = part.bytes(2);
    }
  }
  if (source.version() != version) {
    throw BadRow(fmt::format("the stored rules of version {} have been altered", version));
  }
  return source;
}

}  // namespace elsewhen::storage
