#include "public_view.h"

#include <algorithm>
#include <map>
#include <set>
#include <vector>

#include <fmt/core.h>

#include "elsewhen/error.h"
#include "elsewhen/piles.h"
#include "elsewhen/secrets.h"
#include "elsewhen/standings.h"

namespace elsewhen {
namespace {

using Views = std::vector<World>;

/// What one side knows is not public, so with no other side left an outsider has a say too.
Views views_of(Referee& referee) {
  std::vector<EntityId> viewers = players_playing(referee.world());
  const bool is_one_side = std::ranges::all_of(viewers, [&](const EntityId& player) {
    return are_allied(referee.world(), player, viewers.front());
  });
  Views views;
  const auto add = [&](const EntityId& viewer) {
    referee.look_as(viewer, [&] { views.push_back(referee.world()); });
  };
  std::ranges::for_each(is_one_side ? players_of(referee.world()) : viewers, add);
  if (!is_one_side) {
    return views;
  }
  try {
    add(world_entity);
  } catch (const Error& error) {
    // A facade for any viewer may count on stats that only players have.
    if (error.kind() != ErrorKind::card_failed || views.empty()) {
      throw;
    }
  }
  return views;
}

bool is_stand_in(const World& view, const EntityId& entity) {
  return view.get(entity, masked_key).is_true();
}

World agreed_by(const Views& views) {
  World common;
  const World& first = views.front();
  for (const EntityId& entity : first.entities()) {
    const auto is_agreed = [&](const Stat& stat) {
      return std::ranges::all_of(
          views, [&](const World& view) { return view.get(entity, stat.key) == stat.value; });
    };
    const std::vector<Stat> stats = first.stats(entity);
    // Two viewers' stand-ins of one name need not stand for the same thing.
    if (!is_agreed({keys::kind, first.get(entity, keys::kind)}) ||
        (is_stand_in(first, entity) && !std::ranges::all_of(stats, is_agreed))) {
      continue;
    }
    for (const Stat& stat : stats) {
      if (is_agreed(stat)) {
        common.put(entity, stat.key, stat.value);
      }
    }
  }
  if (const Value& questions = first.turn_stats().questions; !questions.is_nil()) {
    const Value& asked = questions.as_list().at(0).at("player");
    common.put(world_entity, keys::questions, Value::list({Value::map({{"player", asked}})}));
  }
  return common;
}

/// What a stand-in shows beside being one, and where it lies.
std::vector<Stat> face_of(const World& view, const EntityId& stand_in) {
  std::vector<Stat> face = view.stats(stand_in);
  std::erase_if(face, [](const Stat& stat) {
    return stat.key == masked_key || stat.key == position_key ||
           (stat.key == keys::type && stat.value == Value(unknown_type));
  });
  return face;
}

/// The things in one container that are not public, view by view, as yet unaccounted for.
class Remainder {
public:
  Remainder(const Views& views, const World& common, const EntityId& container) : views_(&views) {
    for (const World& view : views) {
      const EntitySet& contents = view.contents(container);
      std::erase_if(things_.emplace_back(contents.begin(), contents.end()),
                    [&common](const EntityId& thing) { return common.exists(thing); });
    }
  }

  /// The faces of the stand-ins in the view that has the most.
  std::vector<std::vector<Stat>> faces() const {
    std::vector<std::vector<Stat>> most;
    for (std::size_t index = 0; index < things_.size(); ++index) {
      std::vector<std::vector<Stat>> faces;
      for (const EntityId& thing : things_[index]) {
        if (is_stand_in((*views_)[index], thing)) {
          faces.push_back(face_of((*views_)[index], thing));
        }
      }
      if (faces.size() > most.size()) {
        most = std::move(faces);
      }
    }
    return most;
  }

  /// Accounts for one thing with those stats in each view, if each has one.
  bool take(const std::vector<Stat>& face) {
    std::vector<std::vector<EntityId>::iterator> found;
    for (std::size_t index = 0; index < things_.size(); ++index) {
      found.push_back(std::ranges::find_if(things_[index], [&](const EntityId& thing) {
        return std::ranges::all_of(face, [&](const Stat& stat) {
          return (*views_)[index].get(thing, stat.key) == stat.value;
        });
      }));
      if (found.back() == things_[index].end()) {
        return false;
      }
    }
    for (std::size_t index = 0; index < things_.size(); ++index) {
      things_[index].erase(found[index]);
    }
    return true;
  }

private:
  const Views* views_;
  std::vector<std::vector<EntityId>> things_;
};

void add_stand_ins(World& common, const Views& views, const EntityId& container) {
  Remainder remainder(views, common, container);
  std::vector<std::vector<Stat>> faces = remainder.faces();
  std::size_t blanks =
      std::erase_if(faces, [&](const auto& face) { return !remainder.take(face); });
  for (; blanks > 0 && remainder.take({}); --blanks) {
    faces.emplace_back();
  }
  std::int64_t number = 0;
  for (const std::vector<Stat>& face : faces) {
    EntityId name;
    while (name.view().empty() || common.exists(name)) {
      name = EntityId(fmt::format("{}?{}", container.view(), ++number));
    }
    common.put(name, keys::kind, kinds::thing);
    common.put(name, keys::type, unknown_type);
    common.put(name, masked_key, true);
    common.put(name, keys::location, container);
    for (const auto& [key, value] : face) {
      common.put(name, key, value);
    }
  }
}

/// The cards on whose place the views differ take the places that are left, from the bottom up.
void fill_positions(World& common, const EntityId& pile) {
  const std::vector<EntityId> cards(common.contents(pile).begin(), common.contents(pile).end());
  std::set<Value> taken;
  for (const EntityId& card : cards) {
    taken.insert(common.get(card, position_key));
  }
  std::int64_t position = 1;
  for (const EntityId& card : cards) {
    if (common.get(card, position_key).is_nil()) {
      while (taken.contains(position)) {
        ++position;
      }
      common.put(card, position_key, position++);
    }
  }
}

}  // namespace

World public_view(Referee& referee) {
  const Views views = views_of(referee);
  World common = agreed_by(views);
  for (const EntityId& container : common.entities()) {
    if (std::ranges::any_of(views, [&](const World& view) {
          return view.contents(container).size() > common.contents(container).size();
        })) {
      add_stand_ins(common, views, container);
    }
    if (is_pile(common, container)) {
      fill_positions(common, container);
    }
  }
  return common;
}

}  // namespace elsewhen
