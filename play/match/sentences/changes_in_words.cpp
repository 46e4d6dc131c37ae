#include "changes_in_words.h"

#include <algorithm>
#include <map>
#include <unordered_map>

#include <fmt/core.h>

#include "elsewhen/engine_cards.h"
#include "elsewhen/error.h"
#include "elsewhen/result_name.h"
#include "elsewhen/rulebook.h"
#include "elsewhen/standings.h"
#include "elsewhen/stats.h"
#include "elsewhen/viewpoint.h"

#include "look/guises.h"
#include "pile_clauses.h"
#include "plan_sentence.h"
#include "stand_ins.h"

namespace elsewhen {
namespace {

using Clauses = std::vector<std::string>;

/// More entities than this, or more stats of one, are counted and not named.
constexpr std::size_t most_told = 3;

/// All that an effect did to one entity, with each stat's changes made one.
struct Fate {
  EntityId entity;
  std::vector<Change> stats{};
  std::unordered_map<Key, std::size_t> index{};

  const Change* find(const Key& key) const {
    const auto found = index.find(key);
    return found == index.end() ? nullptr : &stats[found->second];
  }
};

std::vector<Fate> fates_in(std::span<const Change> changes) {
  std::vector<Fate> fates;
  std::unordered_map<EntityId, std::size_t> index;
  for (const Change& change : changes) {
    const auto [entity, is_new] = index.emplace(change.entity, fates.size());
    Fate& fate = is_new ? fates.emplace_back(Fate{change.entity}) : fates[entity->second];
    const auto [stat, is_first] = fate.index.emplace(change.key, fate.stats.size());
    if (is_first) {
      fate.stats.push_back(change);
    } else {
      fate.stats[stat->second].new_value = change.new_value;
    }
  }
  return fates;
}

/// The items of one list that another lacks.
std::vector<std::string> missing_from(const Value& others, const Value& list) {
  std::vector<std::string> names;
  for (const Value& item : list.is(ValueType::list) ? list.as_list() : Value::List{}) {
    if (!others.is(ValueType::list) || std::ranges::count(others.as_list(), item) == 0) {
      names.push_back(to_label(item));
    }
  }
  return names;
}

/// An effect's fates, by the kind of clause that tells of them.
struct SortedFates {
  std::vector<const Fate*> created;
  std::vector<const Fate*> destroyed;
  std::vector<const Fate*> changed;
  std::vector<const Fate*> plans;  ///< Those that are made or ended.
  std::vector<Change> cards_moved;
};

class Describer {
public:
  explicit Describer(const EffectView& view) : view_(&view) {}

  std::string tell() {
    std::vector<Fate> fates = fates_in(view_->changes());
    const auto [created, destroyed, changed, plans, cards_moved] = sort_out(fates);
    const bool is_seen = view_->is_through_facade();
    // To a viewer, what comes and goes is most often a mere consequence of the changes.
    if (!is_seen) {
      tell_of_lives(destroyed, "is destroyed", "are destroyed");
      tell_of_lives(created, "is created", "are created");
    }
    for (const std::string& clause : pile_clauses(*view_, cards_moved)) {
      add(clause);
    }
    // Beside the making of a whole board, a few counters are not worth a word.
    if (created.size() <= most_told || !view_->effect().rule.empty() || is_seen) {
      tell_of_changes(changed);
    }
    if (is_seen) {
      tell_of_lives(destroyed, "disappears", "disappear");
      tell_of_lives(created, "appears", "appear");
    }
    tell_of_plans(plans);
    tell_of_interventions();
    for (const Fate& fate : fates) {
      if (const Change* out = fate.find(keys::out); out != nullptr && !out->new_value.is_nil()) {
        add(fate.entity, " is out");
      }
    }
    const auto world = std::ranges::find(fates, world_entity, &Fate::entity);
    if (world != fates.end()) {
      tell_of_match(*world);
    }
    return clauses_.empty() ? "" : listing(clauses_);
  }

private:
  SortedFates sort_out(std::vector<Fate>& fates) const {
    SortedFates sorted;
    for (Fate& fate : fates) {
      const Change* kind = fate.find(keys::kind);
      if (kind == nullptr || kind->old_value == kind->new_value) {
        set_aside(fate, sorted.cards_moved);
        if (std::ranges::any_of(fate.stats, is_worth_telling)) {
          sorted.changed.push_back(&fate);
        }
      } else if (view_->is_of_plan(*kind)) {
        sorted.plans.push_back(&fate);
      } else if (!is_portal_in_passing(*kind)) {
        (kind->new_value.is_nil() ? sorted.destroyed : sorted.created).push_back(&fate);
      }
    }
    return sorted;
  }

  /// Makes the changes that have other words than a stat's count as none.
  void set_aside(Fate& fate, std::vector<Change>& cards_moved) const {
    for (Change& change : fate.stats) {
      const bool moves_a_card =
          change.key == keys::location && change.old_value != change.new_value &&
          (view_->is_pile(change.old_value) || view_->is_pile(change.new_value));
      if (moves_a_card) {
        cards_moved.push_back(change);
      }
      const bool is_edit =
          view_->effect().rule.empty() && view_->effect().card == engine_cards::edit;
      if (moves_a_card || is_turning_over(change) || view_->is_of_pile_order(change) ||
          (!is_edit && view_->is_of_plan(change))) {
        change.new_value = change.old_value;
      }
    }
  }

  /// A place comes into sight with its portals, which are no news.
  bool is_portal_in_passing(const Change& kind) const {
    return view_->is_engines(unseen_card) &&
           (kind.old_value == Value(kinds::portal) || kind.new_value == Value(kinds::portal));
  }

  void tell_of_plans(std::vector<const Fate*> plans) {
    // One that ends by itself has its own sentence, and one that comes into sight is not new.
    std::erase_if(plans, [this](const Fate* plan) {
      return view_->plan() == plan->entity || view_->is_engines(unseen_card);
    });
    if (plans.size() > most_told) {
      add(fmt::format("{} plans change", plans.size()));
      return;
    }
    for (const Fate* plan : plans) {
      const bool is_new = plan->find(keys::kind)->old_value.is_nil();
      add(whose_plan(*view_, plan->entity) + (is_new ? " is scheduled" : " is called off"));
    }
  }

  static bool is_worth_telling(const Change& change) {
    return change.old_value != change.new_value &&
           (!is_engines_key(change.key) || change.key == keys::member_of);
  }

  /// Adds a clause that starts with a word of the language.
  void add(const std::string& clause) {
    clauses_.push_back(clauses_.empty() ? capitalised(clause) : clause);
  }

  /// Adds a clause about an entity. A bare name stays as it is spelt.
  void add(const EntityId& entity, std::string_view rest) {
    const std::string title = view_->title(entity);
    if (title == entity.view()) {
      clauses_.push_back(title + std::string(rest));
    } else {
      add(title + std::string(rest));
    }
  }

  /// What the effect did to the event that it came before.
  void tell_of_interventions() {
    const auto named = [](const Value& event) {
      return event == Value(events::move) ? "the move" : "the event " + in_words(to_label(event));
    };
    for (const Change& change : view_->changes()) {
      const Value& trace = change.new_value;
      if (change.key == cancelled_key && !trace.is_nil()) {
        add(named(trace) + " is cancelled");
      } else if (change.key == altered_key && !trace.is_nil()) {
        add(named(trace.at("event")) + " is altered" +
            difference(trace.at("old"), trace.at("new")));
      }
    }
  }

  /// The first part in which two details differ, after a colon.
  std::string difference(const Value& before, const Value& after, const Text& name = "it") const {
    if (!before.is(ValueType::map) || !after.is(ValueType::map)) {
      return fmt::format(": {} {}", in_words(name), shift({world_entity, name, before, after}));
    }
    for (const Value* side : {&after, &before}) {
      for (const auto& [key, value] : side->as_map()) {
        if (before.at(key) != after.at(key)) {
          return difference(before.at(key), after.at(key), to_label(key));
        }
      }
    }
    return "";
  }

  void tell_of_lives(const std::vector<const Fate*>& fates, std::string_view of_one,
                     std::string_view of_many) {
    if (fates.size() <= most_told) {
      for (const Fate* fate : fates) {
        const Change* location = fate->find(keys::location);
        const Value& place = location != nullptr ? location->new_value : nil;
        add(fate->entity,
            fmt::format(" {}{}", of_one, place.is_nil() ? "" : " in " + view_->say(place)));
      }
      return;
    }
    std::map<std::string, std::size_t> counts;
    for (const Fate* fate : fates) {
      const Change& kind = *fate->find(keys::kind);
      ++counts[to_label(kind.new_value.is_nil() ? kind.old_value : kind.new_value)];
    }
    Clauses kinds;
    for (const auto& [kind, count] : counts) {
      kinds.push_back(fmt::format("{} {}{}", count, kind, count == 1 ? "" : "s"));
    }
    add(fmt::format("{} {}", listing(kinds), of_many));
  }

  void tell_of_changes(const std::vector<const Fate*>& fates) {
    if (fates.size() > most_told) {
      add(fmt::format("{} {}entities change", fates.size(), clauses_.empty() ? "" : "other "));
      return;
    }
    for (const Fate* fate : fates) {
      std::vector<Change> stats;
      std::ranges::copy_if(fate->stats, std::back_inserter(stats), is_worth_telling);
      std::ranges::stable_partition(stats, [](const Change& c) { return c.key == keys::location; });
      const std::size_t told = stats.size() > most_told + 1 ? most_told : stats.size();
      for (std::size_t i = 0; i < told; ++i) {
        tell_of_stat(stats[i], i == 0);
      }
      if (told < stats.size()) {
        add(fmt::format("{} more stats change", stats.size() - told));
      }
    }
  }

  void tell_of_stat(const Change& change, bool is_first) {
    const bool is_rule = change.entity.view().starts_with(rule_prefix);
    if (change.key == keys::location) {
      add(change.entity, journey(change));
    } else if (change.key == keys::member_of) {
      tell_of_list(change, " joins {}", " leaves {}");
    } else if (is_rule && change.key == keys::enabled) {
      add(change.entity, change.new_value == Value(false) ? " is switched off" : " is switched on");
    } else if (is_rule && (change.key == keys::triggers || change.key == keys::prereqs ||
                           change.key == keys::actions)) {
      const std::string deck = change.key.str();
      if (!tell_of_list(change, " gains {} among its " + deck, " loses {} from its " + deck)) {
        add(change.entity, fmt::format(" has its {} in a new order", deck));
      }
    } else if (is_first && change.entity != world_entity) {
      add(change.entity, fmt::format("'s {} {}", in_words(change.key), shift(change)));
    } else {
      add(fmt::format("{} {}", in_words(change.key), shift(change)));
    }
  }

  /// Returns whether an item came or went.
  bool tell_of_list(const Change& change, const std::string& gain, const std::string& loss) {
    const std::size_t before = clauses_.size();
    if (const Clauses lost = missing_from(change.new_value, change.old_value); !lost.empty()) {
      add(change.entity, fmt::format(fmt::runtime(loss), listing(lost)));
    }
    if (const Clauses gained = missing_from(change.old_value, change.new_value); !gained.empty()) {
      add(change.entity, fmt::format(fmt::runtime(gain), listing(gained)));
    }
    return clauses_.size() > before;
  }

  std::string journey(const Change& change) const {
    const bool is_seen = view_->is_through_facade();
    if (change.old_value.is_nil()) {
      return (is_seen ? " appears in " : " is put in ") + view_->say(change.new_value);
    }
    if (change.new_value.is_nil()) {
      return (is_seen ? " disappears from " : " is taken from ") + view_->say(change.old_value);
    }
    return fmt::format(" moves from {} to {}", view_->say(change.old_value),
                       view_->say(change.new_value));
  }

  std::string shift(const Change& change) const {
    constexpr std::size_t longest_value = 40;
    if (change.new_value.is_nil()) {
      return "is cleared";
    }
    std::string from = view_->say(change.old_value);
    std::string to = view_->say(change.new_value);
    if (from == to || from.empty() || to.empty()) {
      from = to_string(change.old_value);
      to = to_string(change.new_value);
    }
    if (std::max(from.size(), to.size()) > longest_value) {
      return "changes";
    }
    return change.old_value.is_nil() ? "becomes " + to
                                     : fmt::format("goes from {} to {}", from, to);
  }

  /// What the engine's own stats of the world mean.
  void tell_of_match(const Fate& world) {
    if (const Change* options = world.find(keys::options)) {
      tell_of_options(*options);
    }
    if (world.find(keys::rules) != nullptr) {
      add("a new version of the rules comes in");
    }
    if (world.find(keys::seed) != nullptr) {
      add("the dice get a new seed");
    }
    if (const Change* together = world.find(keys::together);
        together != nullptr && together->old_value.is_nil() && !together->new_value.is_nil()) {
      add(view_->say(together->new_value) + " must choose in secret");
    }
    if (world.find(checkpoint_key) != nullptr) {
      add("a checkpoint is reached");
    }
    const Change* decided = world.find(keys::result);
    const std::string result = result_name(decided != nullptr ? decided->new_value : nil);
    const Change* mover = world.find(keys::to_move);
    if (names_a_winner(result)) {
      add(EntityId(result), " wins");
    } else if (!result.empty()) {
      add(result == drawn_result ? "the match is drawn" : "the match is lost");
    } else if (world.find(keys::over) != nullptr) {
      add("the match ends");
    } else if (mover != nullptr && mover->old_value != mover->new_value) {
      add("play passes to " + view_->say(mover->new_value));
    } else if (const Change* next = world.find(keys::next); next != nullptr && clauses_.empty()) {
      add(next->new_value.is_nil() ? "play stays with " + view_->say(next->old_value)
                                   : "the turn ends");
    }
  }

  void tell_of_options(const Change& options) {
    if (!options.new_value.is(ValueType::map)) {
      return;
    }
    for (const auto& [name, value] : options.new_value.as_map()) {
      if (const Value& before = options.old_value.at(name); before != value) {
        add(fmt::format("the option {} {}", to_label(name),
                        shift({options.entity, options.key, before, value})));
      }
    }
  }

  const EffectView* view_;
  Clauses clauses_;
};

}  // namespace

std::string changes_in_words(const EffectView& view) {
  return Describer(view).tell();
}

}  // namespace elsewhen
