#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "elsewhen/look.h"

namespace elsewhen {

/// How the lines of a playthrough begin. Those that are indented are sentences.
namespace playthrough_words {
inline constexpr std::string_view title = "Elsewhen playthrough";
inline constexpr std::string_view seed = "seed ";
inline constexpr std::string_view option = "option ";
inline constexpr std::string_view turn = "turn ";
inline constexpr std::string_view world = "the world:";
inline constexpr std::string_view decision = "> ";
inline constexpr std::string_view edit = "edit";
inline constexpr std::string_view result = "result: ";
inline constexpr std::string_view unfinished = "no result";
/// Follows `edit` or `no result` within a turn, with the world's steps since the last other move.
inline constexpr std::string_view at_step = " at step ";
}  // namespace playthrough_words

class PlaythroughWriter {
public:
  explicit PlaythroughWriter(Look look, std::optional<EntityId> viewer = std::nullopt)
      : look_(std::move(look)), viewer_(std::move(viewer)) {}

  /// Takes each turn from 0 on. Effects that no move holds are left out.
  void add(const TurnRecord& record);
  std::string finish() const;

private:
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
