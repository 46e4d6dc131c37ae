#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "elsewhen/look.h"

namespace elsewhen {

/// Makes the text of a playthrough from the turns of a line, be they stored or in a journal.
class PlaythroughWriter {
public:
  explicit PlaythroughWriter(Look look, std::optional<EntityId> viewer = std::nullopt)
      : look_(std::move(look)), viewer_(std::move(viewer)) {}

  /// Takes each turn from 0 on. Effects that no move holds are left out.
  void add(const TurnRecord& record);
  std::string finish() const;

private:
  void add_input(const Move& move);
  void add_effects(std::string_view heading, const TurnRecord& record, std::size_t after,
                   std::size_t last);
  std::string position() const;

  Look look_;
  std::optional<EntityId> viewer_;
  World world_;
  std::string text_;
  bool is_turn_over_ = true;
  std::size_t steps_ = 0;
};

}  // namespace elsewhen
