#pragma once

#include <map>
#include <string>
#include <vector>

#include "elsewhen/look.h"
#include "elsewhen/rule_source.h"

namespace elsewhen {

/// Turns worlds into what `page/board.js` draws, and gathers the looks and pictures that they
/// share.
class PageScenery {
public:
  using Items = std::map<EntityId, Value>;

  /// The first world that has places decides whether the board is a grid.
  Items items_of(const World& world, const Look& look, const RuleSource& source);

  /// The fields `board`, `looks` and `art`.
  Value::Map fields() const;

private:
  void choose_board(const World& world, const BoardLook& look);
  Value item_of(const World& world, const EntityId& entity, const Look& look,
                const RuleSource& source);
  Value number_of(const Appearance& appearance, const RuleSource& source);
  Value layers_of(const std::vector<SpriteLayer>& layers, const RuleSource& source);

  Value board_;
  bool is_graph_ = false;
  std::map<Value, std::int64_t> looks_;
  std::map<std::pair<const RuleSource*, std::string>, std::int64_t> art_numbers_;
  Value::List art_;
};

}  // namespace elsewhen
