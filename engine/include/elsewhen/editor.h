#pragma once

#include <optional>
#include <vector>

#include "elsewhen/journal.h"
#include "elsewhen/stats.h"

namespace elsewhen {

/// The verbs that change a world and keep it well-formed. Each is all or nothing: one that throws
/// an Error has changed nothing. The writes go to the journal's current effect.
class Editor {
public:
  /// Hears of what the verbs do. The stats that an entity is born or dies with are not reported
  /// one by one.
  class Listener {
  public:
    Listener() = default;
    Listener(const Listener&) = delete;
    Listener& operator=(const Listener&) = delete;
    virtual ~Listener() = default;

    virtual void created(const EntityId& entity) = 0;
    /// Called while the entity still has its stats.
    virtual void destroying(const EntityId& entity) = 0;
    virtual void changed(const Change& change) = 0;
  };

  explicit Editor(Journal& journal, Listener* listener = nullptr)
      : journal_(&journal), listener_(listener) {}

  const World& world() const { return journal_->world(); }

  /// Makes a place, a thing, a character, a rule or a plan. Without a name it is called after its
  /// type or kind and a serial number. A thing's stats may include its `location`.
  EntityId create(const Text& kind, const std::optional<EntityId>& name,
                  const std::vector<Stat>& stats = {});

  /// Makes a one-way portal, in the `layer` among its stats or else the default one. Without a
  /// name it is called `a>b`, or `layer:a>b`; a second one is `a>b#2`.
  EntityId connect(const EntityId& origin, const EntityId& destination,
                   const std::vector<Stat>& stats = {},
                   const std::optional<EntityId>& name = std::nullopt);

  /// Clears the entity's stats, portals and memberships, and leaves its contents nowhere.
  void destroy(const EntityId& entity);

  /// Of the engine's own stats, only a thing's `location` and a portal's `origin`, `destination`
  /// and `layer` can be set.
  void set(const EntityId& entity, const Key& key, const Value& value);

  void join(const EntityId& entity, const EntityId& character);
  void leave(const EntityId& entity, const EntityId& character);

  /// Throws an Error unless the entity exists.
  void require(const EntityId& entity) const;

private:
  void check_new_name(const EntityId& name, const Text& kind) const;
  void check_stat(const EntityId& entity, const Text& kind, const Key& key,
                  const Value& value) const;
  void check_location(const EntityId& thing, const Value& location) const;
  void check_portal_end(const EntityId& portal, const Key& key, const Value& end) const;
  EntityId bring_about(const Text& kind, const EntityId& name, const std::vector<Stat>& stats);
  EntityId serial_name(const Text& stem);
  void write(const EntityId& entity, const Key& key, const Value& value);
  void set_membership(const EntityId& entity, const EntityId& character, bool member);

  Journal* journal_;
  Listener* listener_;
};

}  // namespace elsewhen
