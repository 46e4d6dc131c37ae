#include "apply_edit.h"

#include <algorithm>
#include <span>
#include <utility>

#include <fmt/core.h>

#include "elsewhen/editor.h"
#include "elsewhen/error.h"
#include "elsewhen/standings.h"

#include "values/names.h"

namespace elsewhen {
namespace {

/// Makes the entity of the first assignment. Returns how many assignments that took.
std::size_t create(Editor& editor, std::span<const Assignment> edit) {
  const EntityId& entity = edit.front().entity;
  std::vector<Stat> stats;
  for (const Assignment& next : edit.subspan(1)) {
    if (next.entity != entity || next.key == keys::kind || next.key == keys::member_of) {
      break;
    }
    stats.push_back({next.key, next.value});
  }
  const Text kind = edit.front().value.as_text();
  if (kind != kinds::portal) {
    editor.create(kind, entity, stats);
    return 1 + stats.size();
  }
  const auto end = [&](const Key& key) {
    const auto found = std::ranges::find(stats, key, &Stat::key);
    if (found == stats.end()) {
      throw Error(ErrorKind::bad_request,
                  fmt::format("the new portal '{}' needs its {}", entity.view(), key.view()));
    }
    return found->value.as_entity();
  };
  const EntityId origin = end(keys::origin);
  editor.connect(origin, end(keys::destination), stats, entity);
  return 1 + stats.size();
}

void set_memberships(Editor& editor, const EntityId& entity, const Value& characters) {
  const std::vector<Text> wanted = names_in(characters);
  for (const Text& character : names_in(editor.world().get(entity, keys::member_of))) {
    if (std::ranges::count(wanted, character) == 0) {
      editor.leave(entity, EntityId(character));
    }
  }
  for (const Text& character : wanted) {
    editor.join(entity, EntityId(character));
  }
}

/// Whether this is one of the world's engine stats that an edit may set, to a value it can hold.
bool sets_an_engine_stat(const World& world, const Assignment& assignment) {
  const auto& [entity, key, value] = assignment;
  if (entity != world_entity) {
    return false;
  }
  if (key == keys::to_move) {
    require_player(world, value.as_entity());
    return true;
  }
  if (key == keys::serial) {
    // With room to count on.
    return value.is(ValueType::integer) && std::in_range<std::uint32_t>(value.as_integer());
  }
  return (key == keys::seed && value.is(ValueType::integer)) ||
         (key == keys::options && value.is(ValueType::map)) ||
         (key == keys::rules && value.is(ValueType::text));
}

}  // namespace

void apply_edit(Journal& journal, const std::vector<Assignment>& edit) {
  Editor editor(journal);
  std::span<const Assignment> rest = edit;
  while (!rest.empty()) {
    const auto& [entity, key, value] = rest.front();
    std::size_t taken = 1;
    if (key == keys::kind && value.is_nil()) {
      editor.destroy(entity);
    } else if (key == keys::kind) {
      taken = create(editor, rest);
    } else if (key == keys::member_of) {
      set_memberships(editor, entity, value);
    } else if (sets_an_engine_stat(journal.world(), rest.front())) {
      journal.write(entity, key, value);
    } else {
      editor.set(entity, key, value);
    }
    rest = rest.subspan(taken);
  }
}

std::string describe_edit(const std::vector<Assignment>& edit) {
  constexpr std::size_t most = 4;
  std::string text;
  for (const auto& [entity, key, value] : std::span(edit).first(std::min(edit.size(), most))) {
    text += fmt::format("{}{}.{} = {}", text.empty() ? "" : ", ", entity.view(), key.view(),
                        to_string(value));
  }
  return edit.size() > most ? fmt::format("{} and {} more", text, edit.size() - most) : text;
}

}  // namespace elsewhen
