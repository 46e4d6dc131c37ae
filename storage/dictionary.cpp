#include "dictionary.h"

#include <fmt/format.h>

#include "elsewhen/value_json.h"

namespace elsewhen::storage {
namespace {

/// A memory that is full starts afresh. What is in use comes back at one probe each.
constexpr std::size_t most_remembered = 100'000;

template <typename Map>
void make_room(Map& memory) {
  if (memory.size() >= most_remembered) {
    memory.clear();
  }
}

}  // namespace

template <std::size_t Width>
InternTable<Width>::InternTable(Database& database, std::string_view table,
                                const std::array<std::string_view, Width>& columns)
    : database_(database), table_(table) {
  std::array<char, Width> marks{};
  marks.fill('?');
  const std::string names = fmt::to_string(fmt::join(columns, ", "));
  select_id_ =
      fmt::format("SELECT id FROM {} WHERE {} = ?", table, fmt::join(columns, " = ? AND "));
  select_texts_ = fmt::format("SELECT {} FROM {} WHERE id = ?", names, table);
  insert_ = fmt::format("INSERT INTO {} ({}) VALUES ({})", table, names, fmt::join(marks, ", "));
}

template <std::size_t Width>
Query InternTable<Width>::bound(const std::string& sql, const Texts& texts) {
  Query query = database_.prepare(sql);
  for (const Text& text : texts) {
    query.add(text.view());
  }
  return query;
}

template <std::size_t Width>
std::optional<std::int64_t> InternTable<Width>::find(const Texts& texts) {
  Query row = bound(select_id_, texts);
  return row.next() ? std::optional(row.integer(0)) : std::nullopt;
}

template <std::size_t Width>
std::int64_t InternTable<Width>::fetch_or_add(const Texts& texts) {
  std::optional<std::int64_t> id = find(texts);
  if (!id) {
    bound(insert_, texts).next();
    id = database_.connection().getLastInsertRowid();
  }
  make_room(ids_);
  ids_.emplace(texts, *id);
  return *id;
}

template <std::size_t Width>
const InternTable<Width>::Texts& InternTable<Width>::fetch(std::int64_t id) {
  Query row = database_.query(select_texts_, id);
  if (!row.next()) {
    throw BadRow(fmt::format("row {} of the table {} is missing", id, table_));
  }
  Texts texts;
  int column = 0;
  for (Text& text : texts) {
    text = row.text(column++);
  }
  make_room(texts_);
  return texts_.emplace(id, std::move(texts)).first->second;
}

template <std::size_t Width>
void InternTable<Width>::forget() {
  ids_.clear();
  texts_.clear();
}

template class InternTable<1>;
template class InternTable<2>;
template class InternTable<4>;

Dictionary::Dictionary(Database& database)
    : names_(database, "names", {"name"}),
      slots_(database, "slots", {"entity", "key"}),
      causes_(database, "causes", {"rule", "card", "source", "event"}) {}

void Dictionary::add_value(Query& query, const Value& value) {
  switch (value.type()) {
    case ValueType::nil:
      query.add(std::nullopt);
      break;
    case ValueType::boolean:
      query.add(value.as_boolean() ? 1 : 0);
      break;
    case ValueType::integer:
      query.add(value.as_integer());
      break;
    case ValueType::real:
      query.add_real(value.as_real());
      break;
    case ValueType::text:
      query.add(value.view());
      break;
    case ValueType::entity:
      query.add(intern(value.as_entity()));
      break;
    case ValueType::list:
    case ValueType::map:
      query.add(to_json(value));
      break;
  }
}

Value Dictionary::value(const Query& row, int column, std::int64_t type) {
  if (type < 0 || type >= ChangeTypes::count) {
    throw BadRow(fmt::format("there is no type with the number {}", type));
  }
  const auto wanted = static_cast<ValueType>(type);
  Value value;
  try {
    switch (wanted) {
      case ValueType::nil:
        if (!row.is_null(column)) {
          throw BadRow("a value of type nil is not NULL");
        }
        return nil;
      case ValueType::boolean:
        return row.flag(column);
      case ValueType::integer:
        return row.integer(column);
      case ValueType::real:
        return row.real(column);
      case ValueType::text:
        return row.text(column);
      case ValueType::entity:
        return entity(row.integer(column));
      case ValueType::list:
      case ValueType::map:
        value = from_json(row.text(column));
        break;
    }
  } catch (const Error& refusal) {
    throw BadRow("a value cannot be read: " + refusal.cause());
  }
  if (!value.is(wanted)) {
    throw BadRow(fmt::format("the JSON of a {} holds something else", type_name(wanted)));
  }
  return value;
}

void Dictionary::forget() {
  names_.forget();
  slots_.forget();
  causes_.forget();
}

}  // namespace elsewhen::storage
