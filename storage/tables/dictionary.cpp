#include "dictionary.h"

#include <fmt/format.h>

#include "elsewhen/value_json.h"

namespace elsewhen::storage {
namespace {

/// A memory that is full starts afresh. What is in use comes back at one probe each.
constexpr std::size_t most_remembered = 100'000;

}  // namespace

template <std::size_t Width>
InternTable<Width>::InternTable(Database& database, std::string_view table,
                                const std::array<std::string_view, Width>& columns)
    : database_(database),
      table_(table),
      select_id_(
          fmt::format("SELECT id FROM {} WHERE {} = ?", table, fmt::join(columns, " = ? AND "))),
      select_texts_(fmt::format("SELECT {} FROM {} WHERE id = ?", fmt::join(columns, ", "), table)),
      insert_(fmt::format("INSERT OR FAIL INTO {} ({})", table, fmt::join(columns, ", ")), Width) {}

template <std::size_t Width>
std::optional<std::int64_t> InternTable<Width>::find(const Texts& texts) {
  Query row = database_.prepare(select_id_);
  for (const Text& text : texts) {
    row.lend(text.view());
  }
  return row.next() ? std::optional(row.integer(0)) : std::nullopt;
}

template <std::size_t Width>
std::int64_t InternTable<Width>::last_id() {
  if (!last_id_) {
    Query row = database_.query("SELECT coalesce(max(id), 0) FROM " + table_);
    last_id_ = row.next() ? row.natural(0) : 0;
  }
  return *last_id_;
}

template <std::size_t Width>
std::int64_t InternTable<Width>::add(const Texts& texts) {
  const std::int64_t id = last_id() + 1;
  last_id_ = id;
  unstored_.push_back(texts);
  ids_.emplace(texts, id);
  return id;
}

template <std::size_t Width>
std::int64_t InternTable<Width>::fetch_or_add(const Texts& texts) {
  make_room();
  const std::optional<std::int64_t> id = find(texts);
  return id ? ids_.emplace(texts, *id).first->second : add(texts);
}

template <std::size_t Width>
void InternTable<Width>::flush() {
  if (unstored_.empty()) {
    return;
  }
  insert_.run(database_, unstored_.size(), [this](Query& insert, std::size_t i) {
    for (const Text& text : unstored_[i]) {
      insert.lend(text.view());
    }
  });
  unstored_.clear();
  if (database_.connection().getLastInsertRowid() != last_id_) {
    throw BadRow(fmt::format("another program has added rows to the table {}", table_));
  }
}

template <std::size_t Width>
void InternTable<Width>::make_room() {
  if (ids_.size() >= most_remembered) {
    flush();
    ids_.clear();
  }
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
    text = row.view(column++);
  }
  if (texts_.size() >= most_remembered) {
    texts_.clear();
  }
  return texts_.emplace(id, std::move(texts)).first->second;
}

template <std::size_t Width>
void InternTable<Width>::forget() {
  last_id_.reset();
  unstored_.clear();
  ids_.clear();
  texts_.clear();
}

template class InternTable<1>;
template class InternTable<2>;
template class InternTable<4>;

Dictionary::Dictionary(Database& database)
    : database_(database),
      names_(database, "names", {"name"}),
      slots_(database, "slots", {"entity", "key"}),
      causes_(database, "causes", {"rule", "card", "source", "event"}) {}

bool Dictionary::is_stranger(const EntityId& entity) {
  slots_.make_room();
  Query row = database_.prepare("SELECT 1 FROM slots WHERE entity = ?");
  row.lend(entity.view());
  return !row.next();
}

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
      query.add(value.as_real());
      break;
    case ValueType::text:
      query.lend(value.view());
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

Value Dictionary::value(const Row& row, int column, std::int64_t type) {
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
        return row.view(column);
      case ValueType::entity:
        return entity(row.integer(column));
      case ValueType::list:
      case ValueType::map:
        value = from_json(row.view(column));
        break;
    }
  } catch (const Error& refusal) {
    throw BadRow("a value cannot be read: " + refusal.cause());
  }
  if (!value.is(wanted)) {
    throw BadRow(fmt::format("the JSON of a {} holds something else", type_name(wanted)));
  }
  if (minds_spelling_ && to_json(value) != row.view(column)) {
    throw BadRow(fmt::format("the JSON of a {} has been spelt in another way", type_name(wanted)));
  }
  return value;
}

void Dictionary::flush() {
  names_.flush();
  slots_.flush();
  causes_.flush();
}

void Dictionary::forget() {
  names_.forget();
  slots_.forget();
  causes_.forget();
}

}  // namespace elsewhen::storage
