#include "edit_between.h"

#include <algorithm>
#include <iterator>

#include "elsewhen/editor.h"

namespace elsewhen {
namespace {

/// How many containers are around a thing.
std::size_t depth_of(const World& world, const EntityId& thing) {
  std::size_t depth = 0;
  for (const Value* outer = &world.get(thing, keys::location);
       outer->is(ValueType::entity) && depth < world.size();
       outer = &world.get(outer->as_entity(), keys::location)) {
    ++depth;
  }
  return depth;
}

/// Lists assignments in an order in which each finds what it needs. No entity changes its kind.
class EditWriter {
public:
  EditWriter(const World& before, const World& after) : before_(&before), after_(&after) {}

  std::vector<Assignment> write(const std::vector<EntityId>& entities) && {
    for (const Text* kind : {&kinds::character, &kinds::rule, &kinds::place, &kinds::thing,
                             &kinds::portal, &kinds::plan}) {
      for (const EntityId& entity : entities) {
        if (!before_->exists(entity) && after_->is(entity, *kind)) {
          create(entity);
        }
      }
    }
    for (const EntityId& entity : entities) {
      if (before_->exists(entity) && after_->exists(entity)) {
        change(entity);
      }
    }
    // From the outside in, so that nothing is inside itself on the way.
    std::ranges::stable_sort(
        links_, {}, [this](const Assignment& link) { return depth_of(*after_, link.entity); });
    edit_.insert(edit_.end(), links_.begin(), links_.end());
    // Portals first, as they would go with their ends.
    for (const bool portals : {true, false}) {
      for (const EntityId& entity : entities) {
        if (before_->exists(entity) && !after_->exists(entity) &&
            before_->is(entity, kinds::portal) == portals) {
          edit_.push_back({entity, keys::kind, nil});
        }
      }
    }
    // Marks follow from the changes, so an edit never sets them itself.
    std::erase_if(edit_,
                  [](const Assignment& part) { return part.key.view().starts_with(awake_prefix); });
    return std::move(edit_);
  }

private:
  void create(const EntityId& entity) {
    edit_.push_back({entity, keys::kind, after_->get(entity, keys::kind)});
    for (const auto& [key, value] : after_->stats(entity)) {
      const bool must_wait =
          key == keys::member_of ||
          (key == keys::location && !after_->is(value.as_entity(), kinds::place));
      if (key != keys::kind) {
        (must_wait ? links_ : edit_).push_back({entity, key, value});
      }
    }
  }

  void change(const EntityId& entity) {
    for (const auto& [key, value] : before_->stats(entity)) {
      if (after_->get(entity, key).is_nil()) {
        edit_.push_back({entity, key, nil});
      }
    }
    for (const auto& [key, value] : after_->stats(entity)) {
      if (before_->get(entity, key) != value) {
        (key == keys::location ? links_ : edit_).push_back({entity, key, value});
      }
    }
  }

  const World* before_;
  const World* after_;
  std::vector<Assignment> edit_;
  std::vector<Assignment> links_;  ///< Locations and memberships, which wait for all to be made.
};

}  // namespace

std::vector<Assignment> edit_between(const World& before, const World& after) {
  std::vector<EntityId> entities = before.entities();
  std::ranges::copy_if(after.entities(), std::back_inserter(entities),
                       [&before](const EntityId& entity) { return !before.exists(entity); });
  return edit_between(before, after, entities);
}

std::vector<Assignment> edit_between(const World& before, const World& after,
                                     const std::vector<EntityId>& entities) {
  const auto changes_kind = [&after](const World& world, const EntityId& entity) {
    return world.exists(entity) && after.exists(entity) &&
           world.get(entity, keys::kind) != after.get(entity, keys::kind);
  };
  if (std::ranges::none_of(entities, [&](const EntityId& e) { return changes_kind(before, e); })) {
    return EditWriter(before, after).write(entities);
  }
  // Such an entity is destroyed first, and the rest starts from what that leaves.
  World cleared = before;
  Journal journal(cleared);
  journal.begin_effect({});
  std::vector<Assignment> edit;
  for (const EntityId& entity : entities) {
    if (changes_kind(cleared, entity)) {
      Editor(journal).destroy(entity);
      edit.push_back({entity, keys::kind, nil});
    }
  }
  std::ranges::move(EditWriter(cleared, after).write(entities), std::back_inserter(edit));
  return edit;
}

}  // namespace elsewhen
