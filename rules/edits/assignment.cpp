#include "elsewhen/assignment.h"

#include "elsewhen/stats.h"

namespace elsewhen {

Value to_choice(const std::vector<Assignment>& edit) {
  Value::List parts;
  parts.reserve(edit.size());
  for (const auto& [entity, key, value] : edit) {
    parts.push_back(Value::list({entity, key, value}));
  }
  return Value::list(std::move(parts));
}

std::vector<Assignment> edit_from_choice(const Value& choice) {
  std::vector<Assignment> edit;
  for (const Value& part : choice.as_list()) {
    Value::List fields = part.as_list();
    fields.resize(3);
    edit.push_back({fields[0].as_entity(), fields[1].as_text(), fields[2]});
  }
  return edit;
}

std::vector<Assignment> adopt_rules(const World& world, const Rulebook& rulebook) {
  return adopt_rules(world, rulebook.version(), rulebook.rules());
}

std::vector<Assignment> adopt_rules(const World& world, const std::string& version,
                                    const std::vector<RuleDeclaration>& rules) {
  std::vector<Assignment> edit{{world_entity, keys::rules, version}};
  std::vector<EntityId> obsolete = world.of_kind(kinds::rule);

  std::int64_t order = 0;
  for (const RuleDeclaration& rule : rules) {
    const EntityId entity = rule_entity(rule.name);
    if (std::erase(obsolete, entity) == 0) {
      edit.push_back({entity, keys::kind, kinds::rule});
    }
    for (const auto& [key, value] : rule_stats(rule, ++order)) {
      if (world.get(entity, key) != value) {
        edit.push_back({entity, key, value});
      }
    }
  }
  for (const EntityId& entity : obsolete) {
    edit.push_back({entity, keys::kind, nil});
  }
  return edit;
}

}  // namespace elsewhen
