#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "elsewhen/archive.h"
#include "elsewhen/dice.h"
#include "elsewhen/referee.h"
#include "elsewhen/time_limit.h"

#include "suspension.h"

namespace elsewhen {

/// For the rule of a firing that is the engine's own, and for the event of one that no event woke.
inline constexpr Text no_name;

/// What the firings of one step share: their dice, their budget and their questions.
///
/// Dice are counted within the step, and keyed by the firing that opened it. So a step can be run
/// without knowing what earlier ones drew, which a fork inside a turn needs.
class Step {
public:
  enum class Kind : std::uint8_t {
    play,
    setup,     ///< It may be far larger than any other, and wakes no rule.
    edit,      ///< It wakes no rule.
    imagined,  ///< The body of a hypothetical, which may play.
    view,      ///< A facade, which can neither draw dice nor emit.
  };

  /// The three names are the opening firing's, and must outlive the step.
  Step(Referee& referee, const Text& rule, const EntityId& subject, const Text& event,
       Kind kind = Kind::play);
  Step(const Step&) = delete;
  Step& operator=(const Step&) = delete;
  ~Step();

  Referee& referee() const { return *referee_; }
  Journal& journal() const { return *referee_->journal_; }
  Kind kind() const { return kind_; }
  bool emits_events() const { return kind_ == Kind::play || kind_ == Kind::imagined; }

  Draw draw(const Text& rule, const EntityId& subject);
  /// What all dice of this match, or of this hypothetical, start from.
  Hash seed_key() const;

  /// Each throws an Error once the step has outgrown its budget.
  void count_firings(std::size_t count);
  void count_birth(const EntityId& entity);
  /// For a value that is passed on, such as an event's detail.
  void count_bulk(const Value& value);
  void check_size() const {
    // Counting from the start of the turn can only overstate it.
    const Journal& record = journal();
    const Budgets& budgets = referee_->rulebook().budgets();
    if (record.present().changes.size() > std::min(budgets.step_size, budgets.world_size) ||
        record.world().size() > budgets.world_size ||
        std::max(record.bulk(), record.world().bulk()) > budgets.memory) {
      check_size_exactly();
    }
  }
  /// Whether it has taken longer than any one card may. Its time runs from the first such call.
  bool is_out_of_time();

  /// What has been asked, and what has had to wait for it.
  Suspension& suspension() { return suspension_; }
  /// Whether a question is open that somebody can answer.
  bool is_suspended() const;

  /// Reads the archive, and keeps the answer for the record.
  Value look_up(const Archive::Lookup& lookup);

  /// Records the questions and what was looked up, drops the effects that came to nothing, and
  /// wakes the rules that sleep. Returns whether any effects are left.
  bool close();
  /// The same for the stretch of a hypothetical since it last played, but nothing is dropped.
  void settle();
  /// Tells it that the journal has gone on by steps of their own.
  void catch_up() { unsettled_ = journal().mark(); }

private:
  void check_size_exactly() const;
  void record_questions();
  void record_lookups();
  Archive::Reader reader() const;

  Referee* referee_;
  const Text* rule_;
  const EntityId* subject_;
  const Text* event_;
  Kind kind_;
  Journal::Mark start_;
  Journal::Mark unsettled_;
  std::size_t firings_ = 0;
  std::size_t births_ = 0;  ///< In a set-up, but for those of portals.
  std::size_t bulk_ = 0;
  TimeLimit time_;
  std::optional<Hash> dice_key_;
  std::uint64_t opening_draws_ = 0;
  std::unique_ptr<std::unordered_map<Hash, std::uint64_t>> other_draws_;  ///< Seldom needed.
  Suspension suspension_;
  std::vector<std::pair<Archive::Lookup, Value>> lookups_;
};

}  // namespace elsewhen
