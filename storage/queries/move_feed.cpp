#include "elsewhen/move_feed.h"

#include <fmt/core.h>

#include "elsewhen/sql_query.h"

namespace elsewhen {
namespace {

template <typename Type>
Type cell(const SqlRow& row, std::size_t column) {
  const Type* value = std::get_if<Type>(&row.at(column));
  return value != nullptr ? *value : Type();
}

}  // namespace

void MoveFeed::read_new(const std::function<void(const MoveOutline&)>& read,
                        const std::function<bool()>& should_stop) {
  SqlQuery query(file_,
                 fmt::format("SELECT id, branch, turn, last_tick, hash, kind, "
                             "substr(notation, 1, 200) FROM move_rows WHERE id > {} ORDER BY id",
                             last_id_));
  const auto pass_on = [&](const SqlRow& row) {
    const auto number = [&row](std::size_t column) { return cell<std::int64_t>(row, column); };
    last_id_ = number(0);
    read({.branch = BranchId(number(1)),
          .end = {Turn(number(2)), Tick(number(3))},
          .hash = static_cast<Hash>(number(4)),
          .kind = static_cast<MoveKind>(number(5)),
          .notation = cell<std::string>(row, 6)});
  };
  query.run(pass_on, should_stop);
}

}  // namespace elsewhen
