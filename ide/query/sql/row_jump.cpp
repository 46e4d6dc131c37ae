#include "row_jump.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "ide/text.h"

namespace elsewhen::ide {
namespace {

std::optional<std::size_t> column_called(const std::vector<std::string>& columns,
                                         const char* name) {
  for (std::size_t column = 0; column < columns.size(); ++column) {
    if (to_qt(columns[column]).compare(name, Qt::CaseInsensitive) == 0) {
      return column;
    }
  }
  return std::nullopt;
}

struct NamedRow {
  const std::vector<std::string>* columns;
  const SqlRow* cells;

  /// Null if there is no such column, or it holds something else.
  template <typename Type>
  const Type* find(const char* name) const {
    const std::optional<std::size_t> column = column_called(*columns, name);
    return column ? std::get_if<Type>(&cells->at(*column)) : nullptr;
  }

  /// The way through QString mends text that is not UTF-8.
  Text text(const char* name) const {
    const auto* found = find<std::string>(name);
    return found != nullptr ? Text(to_qt(*found).toStdString()) : Text();
  }
};

std::optional<Moment> moment_of(const Document& document, const std::string& name, Turn turn,
                                const NamedRow& row) {
  const auto branch = std::ranges::find_if(
      document.branches(), [&name](const Branch& each) { return each.label.name == name; });
  if (branch == document.branches().end()) {
    return std::nullopt;
  }
  const std::vector<Move> moves = document.moves(branch->id, turn);
  if (moves.empty()) {
    return std::nullopt;
  }
  Tick tick = moves.back().last_tick;
  if (const auto* given = row.find<std::int64_t>("tick")) {
    if (*given < 0 || *given > tick.number) {
      return std::nullopt;
    }
    tick = Tick(*given);
  } else if (const auto* move = row.find<std::int64_t>("number");
             move && *move >= 1 && std::cmp_less(*move, moves.size())) {
    tick = moves.at(static_cast<std::size_t>(*move) - 1).last_tick;
  }
  return Moment{branch->id, turn, tick};
}

}  // namespace

bool names_moments(const std::vector<std::string>& columns) {
  return column_called(columns, "branch") && column_called(columns, "turn");
}

void jump_to_row(Cursor& cursor, const std::vector<std::string>& columns, const SqlRow& row) {
  const NamedRow named{&columns, &row};
  const auto* branch = named.find<std::string>("branch");
  const auto* turn = named.find<std::int64_t>("turn");
  if (branch != nullptr && turn != nullptr) {
    const std::optional<Moment> moment = moment_of(cursor.document(), *branch, Turn(*turn), named);
    if (!moment) {
      Q_EMIT cursor.said(QObject::tr("The match has no such moment as that row names, at %1@%2.")
                             .arg(to_qt(*branch), QString::number(*turn)));
      return;
    }
    cursor.go(*moment);
  }
  Selection selection{.card = named.text("card"), .rule = named.text("rule")};
  const Text entity = named.text(column_called(columns, "entity") ? "entity" : "subject");
  if (!entity.view().empty()) {
    selection.entity = EntityId(entity);
    selection.key = named.text("key");
  }
  if (selection != Selection()) {
    cursor.select(selection);
  }
}

}  // namespace elsewhen::ide
