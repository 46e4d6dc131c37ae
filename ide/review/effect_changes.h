#pragma once

#include <cstddef>
#include <span>

#include "ide/frame.h"

/// Where an effect's own changes lie in its turn. Effects are numbered from 1.

namespace elsewhen::ide {

/// The ticks after `before`, up to `last`.
struct TickSpan {
  std::size_t before = 0;
  std::size_t last = 0;

  std::size_t size() const { return last - before; }
};

inline TickSpan ticks_of(const TurnRecord& record, std::size_t effect) {
  return {static_cast<std::size_t>(tick_after(record, effect - 1).number),
          static_cast<std::size_t>(tick_after(record, effect).number)};
}

inline std::span<const Change> changes_of(const TurnRecord& record, std::size_t effect) {
  const TickSpan ticks = ticks_of(record, effect);
  return std::span(record.changes).subspan(ticks.before, ticks.size());
}

}  // namespace elsewhen::ide
