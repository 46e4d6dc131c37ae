#include "elsewhen/replay.h"

#include <algorithm>
#include <utility>

#include "elsewhen/draft.h"
#include "elsewhen/error.h"
#include "elsewhen/game_on_map.h"
#include "elsewhen/saved_decks.h"
#include "elsewhen/standings.h"
#include "elsewhen/stats.h"
#include "elsewhen/steps.h"

#include "reenactment.h"

namespace elsewhen {
namespace {

bool is_options(const EntityId& entity, const Key& key) {
  return entity == world_entity && key == keys::options;
}

/// Other options are the experiment, not its outcome, so they are left out of the comparison.
Hash without_options(Hash hash, const Value& options) {
  return hash - stat_hash(world_entity, keys::options, options);
}

/// Follows the source move by move on a draft, and notes where the two part.
class Replayer {
public:
  Replayer(Match& match, Draft& draft, const Replay& request, Value source_options)
      : match_(&match),
        draft_(&draft),
        request_(&request),
        reenactment_(draft.sitting()),
        source_options_(std::move(source_options)) {}

  /// Starts in the source's `turn`, at the move of that index, of which `steps_done` are made.
  ReplayReport run(Turn turn, std::size_t index, std::size_t steps_done) {
    const History& history = match_->history();
    const Watch& watch = request_->watch;
    bool going = true;
    for (const Turn last = history.branch(request_->source).tip.turn; going && turn <= last;
         turn = turn.next()) {
      const TurnRecord source = history.turn(request_->source, turn);
      for (; going && index < source.moves.size(); ++index) {
        going = follow(source, index, std::exchange(steps_done, 0));
      }
      index = 0;
      if (going) {
        draft_->keep();
        compare(source);
        draft_->commit_now_and_then(watch);
        stopped_ = watch.should_stop && watch.should_stop();
        going = !stopped_;
      }
    }
    report_.outcome = draft_->outcome();
    report_.outcome.stopped = stopped_;
    return std::move(report_);
  }

private:
  const World& world() { return draft_->sitting().journal().world(); }

  /// Returns whether to go on.
  bool follow(const TurnRecord& source, std::size_t index, std::size_t steps_done) {
    const Move& move = source.moves[index];
    if (move.kind == MoveKind::edit && follow_change_of_rules(move)) {
      return true;
    }
    const std::optional<std::string> refusal = reenactment_.follow(source, index, steps_done);
    if (!refusal) {
      if (move.kind != MoveKind::world || draft_->referee().is_turn_over()) {
        draft_->keep();
      }
      return true;
    }
    report_.illegal.push_back(
        {{request_->source, source.turn, move.last_tick}, move.player, move.notation, *refusal});
    if (request_->on_illegal == Replay::OnIllegal::substitute && move.player) {
      substitute(source.turn, *move.player);
    }
    // A result or a question may be the very reason for the refusal, so the branch must show it.
    if (draft_->referee().is_finished() || open_question(world())) {
      draft_->keep();
    }
    return request_->on_illegal != Replay::OnIllegal::stop;
  }

  /// Where the source itself changed its rules or options, what was asked for here still holds.
  /// Returns false for any other edit.
  bool follow_change_of_rules(const Move& move) {
    const std::vector<Assignment> edit = edit_from_choice(move.choice);
    const auto find = [&edit](const Key& key) {
      const auto found = std::ranges::find_if(edit, [&key](const Assignment& part) {
        return part.entity == world_entity && part.key == key;
      });
      return found == edit.end() ? nil : found->value;
    };
    const Value rules = find(keys::rules);
    const Value options = find(keys::options);
    source_options_ = options.is_nil() ? source_options_ : options;
    if ((rules.is_nil() && options.is_nil()) || (!request_->rules && request_->settings.empty())) {
      return false;
    }
    std::shared_ptr<const Rulebook> game;
    if (!request_->rules && !rules.is_nil()) {
      game = match_->shelf().get(to_label(rules));
    }
    Settings settings;
    for (const Option& option : (game ? *game : draft_->referee().rulebook()).options()) {
      const auto asked = request_->settings.find(option.name.str());
      const Value& value =
          asked != request_->settings.end() ? asked->second : options.at(option.name);
      if (!value.is_nil()) {
        settings[option.name.str()] = value;
      }
    }
    draft_->change_rules(game, settings);
    return true;
  }

  void substitute(Turn source_turn, const EntityId& player) {
    Referee& referee = draft_->referee();
    if (player_to_move(world()) == player && !referee.legal_moves(1).empty()) {
      const LegalMove chosen = ask_for_move(referee, request_->substitute);
      reenactment_.align_with(source_turn, referee.turn());
      referee.play(chosen.decision, chosen.notation);
      report_.illegal.back().substitute = chosen.notation;
      draft_->keep();
    }
  }

  void compare(const TurnRecord& source) {
    const Moment& reached = draft_->outcome().end;
    const bool same = reached.turn == source.turn &&
                      without_options(world().hash(), world().get(world_entity, keys::options)) ==
                          without_options(source.moves.back().hash, source_options_);
    if (!same && !report_.divergence) {
      report_.divergence = {{request_->source, source.turn, source.last_tick()}, reached, {}};
    }
  }

  Match* match_;
  Draft* draft_;
  const Replay* request_;
  Reenactment reenactment_;
  Value source_options_;
  ReplayReport report_;
  bool stopped_ = false;
};

ReplayReport replay_from_setup(Match& match, const Replay& request,
                               Draft::Destination destination) {
  const SetupInputs inputs(match.history().moves(request.source, Turn(0)).front());
  const auto game = request.rules ? request.rules : match.shelf().get(inputs.rules);
  Draft draft(match, game, inputs.seed, game->choose_options(request.settings, inputs.options),
              std::move(destination));
  draft.keep();
  return Replayer(match, draft, request, inputs.options).run(Turn(0), 1, 0);
}

ReplayReport replay_from(Match& match, const Replay& request, const Time& from,
                         Draft::Destination destination) {
  Draft draft(match, {request.source, from.turn, from.tick}, std::move(destination));
  const Journal& journal = draft.sitting().journal();
  const Value options = journal.world().get(world_entity, keys::options);
  const Turn turn = journal.present().turn;
  std::size_t index = journal.present().moves.size();
  std::size_t steps_done = 0;
  if (match.history().moves(request.source, turn).at(index - 1) != journal.present().moves.back()) {
    steps_done = count_steps(journal.present(), index--);  // It starts inside the world's phase.
  }
  if (request.rules && request.keeps_edited_decks) {
    draft.change_decks(request.rules,
                       carry_over(journal.world(), draft.referee().rulebook(), *request.rules));
    draft.change_rules(nullptr, request.settings);
  } else {
    draft.change_rules(request.rules, request.settings);
  }
  draft.keep();
  return Replayer(match, draft, request, options).run(turn, index, steps_done);
}

/// Other rules are tried on the imported map that the match was played on.
Replay on_the_same_map(Match& match, Replay request) {
  if (request.rules) {
    const SetupInputs inputs(match.history().moves(request.source, Turn(0)).front());
    request.rules =
        game_on_map_of(match.shelf().source(inputs.rules), request.rules, match.shelf().host());
  }
  return request;
}

void add_differences(Match& match, Divergence& divergence) {
  const World source = match.world_at(divergence.source);
  divergence.differences = differences(source, match.world_at(divergence.replayed));
  std::erase_if(divergence.differences, [](const Difference& one) {
    const Value& either = one.left.is_nil() ? one.right : one.left;
    return is_options(one.entity, one.key) || stat_hash(one.entity, one.key, either) == 0;
  });
}

}  // namespace

ReplayReport replay(Match& match, const Replay& request) {
  if (request.on_illegal == Replay::OnIllegal::substitute && !request.substitute) {
    throw Error(ErrorKind::bad_request, "nobody is seated to move instead of an illegal move");
  }
  const Draft::Destination destination{
      .name = request.branch, .made_by = MadeBy::replay, .always_fork = true};
  const Replay on_map = on_the_same_map(match, request);
  ReplayReport report;
  try {
    report = on_map.from ? replay_from(match, on_map, *on_map.from, destination)
                         : replay_from_setup(match, on_map, destination);
  } catch (const Error& error) {
    if (error.kind() == ErrorKind::storage) {
      match.history().abandon();
      match.timeline().reset();
    } else {
      match.commit();  // The turns before a failing card are worth looking at.
    }
    throw;
  }
  match.commit();
  if (report.divergence) {
    add_differences(match, *report.divergence);
  }
  return report;
}

}  // namespace elsewhen
