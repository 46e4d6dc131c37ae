#include "sprite_record.h"

#include <utility>

#include "elsewhen/error.h"
#include "elsewhen/unpack.h"
#include "elsewhen/workbench.h"

#include "ide/text.h"

namespace elsewhen::ide {
namespace {

using Folder = std::optional<std::filesystem::path>;

/// Gives the layers their paths in the game as it is by now, and returns the pictures that it
/// lacks.
Files settle_paths(SpriteOrder& order, Files game, const Folder& folder) {
  Files added;
  for (SpriteLayer& layer : order.layers) {
    if (const auto picture = order.pictures.find(layer.art); picture != order.pictures.end()) {
      layer.art = art_path(to_qt(layer.art), picture->second, game, folder);
      if (game.emplace(layer.art, picture->second).second) {
        added[layer.art] = picture->second;
      }
    }
  }
  return added;
}

std::vector<Assignment> edit_for(const World& world, const SpriteOrder& order) {
  if (!world.exists(order.entity)) {
    throw Error(ErrorKind::bad_request,
                "'" + order.entity.str() + "' does not exist now, so it cannot have a sprite");
  }
  const Value sprite = sprite_value(order.layers);
  std::vector<Assignment> edit;
  for (const EntityId& entity :
       order.for_all_alike ? all_alike(world, order.entity) : std::vector{order.entity}) {
    if (world.get(entity, sprite_key) != sprite) {
      edit.push_back({entity, sprite_key, sprite});
    }
  }
  return edit;
}

void copy_to_folder(const Files& pictures, const std::filesystem::path& folder,
                    Problems& problems) {
  try {
    add_files(pictures, folder);
  } catch (const Error& error) {
    const QString text =
        QObject::tr("The new art is in the match, but not in the game's folder: %1");
    problems.add({.text = text.arg(error.what())});
  }
}

}  // namespace

std::vector<EntityId> all_alike(const World& world, const EntityId& entity) {
  const Value& type = world.get(entity, keys::type);
  const Value& group = type.is(ValueType::text) ? type : world.get(entity, keys::kind);
  if (!group.is(ValueType::text)) {
    return {};
  }
  std::vector<EntityId> like = world.all(group.as_text());
  std::erase_if(like, [&](const EntityId& other) { return world.get(other, keys::type) != type; });
  return like;
}

void record_sprite(Cursor& cursor, SpriteOrder order) {
  const Folder folder = cursor.document().game_folder();
  const auto added = std::make_shared<Files>();
  auto act = [order = std::move(order), folder, added](Match& match, const Moment& at,
                                                       const Watch& /*watch*/) mutable {
    *added = settle_paths(order, match.rules_at(at)->source().files, folder);
    const std::vector<Assignment> edit = edit_for(match.world_at(at), order);
    Outcome outcome{.start = at, .end = at};
    if (!added->empty()) {
      outcome = adopt_version(match, at, revise_rules(match, at, *added));
    }
    if (!edit.empty()) {
      const Outcome edited = match.edit(outcome.end, edit);
      outcome.end = edited.end;
      outcome.forked = outcome.forked || edited.forked;
      outcome.changes += edited.changes;
    }
    return outcome;
  };
  auto done = [problems = &cursor.document().problems(), folder,
               added](const Outcome& /*outcome*/) {
    if (folder && !added->empty()) {
      copy_to_folder(*added, *folder, *problems);
    }
  };
  cursor.act(QObject::tr("Setting the sprite"), std::move(act), nullptr, std::move(done));
}

}  // namespace elsewhen::ide
