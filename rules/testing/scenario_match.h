#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "elsewhen/referee.h"
#include "elsewhen/review.h"
#include "elsewhen/scene.h"

#include "firing/firing.h"

namespace elsewhen {

/// The match of one scenario. It has no file, and between deeds it can be arranged freely.
class ScenarioMatch {
public:
  /// Sets the game up, and runs it to the first decision. The rulebook must outlive the match.
  ScenarioMatch(const Rulebook& rulebook, std::int64_t seed, const Value& options);
  ScenarioMatch(const ScenarioMatch&) = delete;
  ScenarioMatch& operator=(const ScenarioMatch&) = delete;
  ~ScenarioMatch() = default;

  /// Writes to it wake no rule. Its address stays the same.
  Scene& scene() { return scene_; }

  /// Lets `deed` play, and then runs on to the next decision. If either throws, all is undone.
  void perform(const std::function<void(Referee&)>& deed);
  /// The same for a deed that writes as an action does.
  void act(const std::function<void(Scene&)>& action);
  /// Lets `question` use the referee where a player must move, and then undoes what it did.
  void suppose(const std::function<void(Referee&)>& question);
  /// Undoes all that `body` does to the match, whether or not it throws.
  void try_out(const std::function<void()>& body);

  /// Of the last deed.
  std::vector<ReviewLine> review(const Narrator& narrator) const;

private:
  struct Stretch {
    Journal::Mark start;
    Journal::Mark end;
  };

  void begin_arranging();

  World world_;
  Journal journal_{world_};
  Referee referee_;
  std::optional<Stretch> last_deed_;
  std::int64_t occasions_ = 0;
  /// Each stretch of arranging, and each action, is an occasion with dice of its own.
  Text occasion_;
  std::optional<Step> step_;
  std::optional<Firing> firing_;
  Scene scene_;
};

}  // namespace elsewhen
