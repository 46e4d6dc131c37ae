#include "window_index.h"

#include <algorithm>
#include <cstddef>
#include <utility>

namespace elsewhen::storage {
namespace {

/// Bounds the memory of a long transaction.
constexpr std::size_t most_waiting = 100'000;

}  // namespace

Window Window::in(const Row& row, int column) {
  const std::int64_t mask = row.integer(column + 1);
  if (mask < 0 || mask % 2 == 0) {
    throw BadRow("the index of changes holds an impossible mask");
  }
  return {.first = Turn(row.natural(column)), .mask = static_cast<std::uint64_t>(mask)};
}

void WindowWriter::turn_to(const BranchRow& branch, bool is_new) {
  if (branch.id != branch_) {
    flush();
    branch_ = branch.id;
    strand_ = branch.strand;
    has_rows_ = !is_new;
  }
}

std::optional<Window> WindowWriter::stored_window(SlotId slot) {
  if (!has_rows_) {
    return std::nullopt;
  }
  Query row = database_.query(
      "SELECT turn, mask FROM latest_windows WHERE strand = ? AND slot = ? AND branch = ?", strand_,
      slot, branch_);
  return row.next() ? std::optional(Window::in(row, 0)) : std::nullopt;
}

void WindowWriter::mark(SlotId slot, Turn turn, bool is_first) {
  if (latest_.size() + earlier_.size() >= most_waiting) {
    flush();
  }
  const auto [entry, is_unknown] = latest_.try_emplace(slot.number);
  Window& window = entry->second;
  if (is_unknown) {
    window = (is_first ? std::nullopt : stored_window(slot)).value_or(Window{.first = turn});
    if (window.first > turn) {
      throw BadRow("the index of changes reaches beyond the branch's tip");
    }
  }
  if (window.reaches(turn)) {
    window.mask |= std::uint64_t{1} << static_cast<unsigned>(turn.number - window.first.number);
  } else {
    earlier_.push_back({.slot = slot, .window = std::exchange(window, {.first = turn})});
  }
}

void WindowWriter::flush() {
  if (latest_.empty()) {
    return;
  }
  const auto adder_of = [](const std::vector<SlotWindow>& rows) {
    return [&rows](Query& insert, std::size_t i) {
      const auto& [slot, window] = rows[i];
      insert.add_each(slot, window.first, static_cast<std::int64_t>(window.mask));
    };
  };
  std::ranges::stable_sort(earlier_, {}, &SlotWindow::slot);
  insert_earlier_.run(database_, earlier_.size(), adder_of(earlier_), branch_);

  std::vector<SlotWindow> rows;
  rows.reserve(latest_.size());
  for (const auto& [slot, window] : latest_) {
    rows.push_back({.slot = SlotId(slot), .window = window});
  }
  std::ranges::sort(rows, {}, &SlotWindow::slot);
  insert_latest_.run(database_, rows.size(), adder_of(rows), strand_, branch_);

  has_rows_ = true;
  latest_ = decltype(latest_)();  // Emptied, a table that once was large stays slow to walk.
  earlier_.clear();
}

void WindowWriter::forget() {
  branch_ = BranchId();
  latest_.clear();
  earlier_.clear();
}

}  // namespace elsewhen::storage
