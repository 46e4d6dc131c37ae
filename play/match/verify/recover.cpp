#include "elsewhen/recover.h"

#include <algorithm>
#include <map>
#include <tuple>
#include <utility>

#include <fmt/core.h>

#include "elsewhen/branch_names.h"
#include "elsewhen/bundle.h"
#include "elsewhen/error.h"
#include "elsewhen/utf8.h"

#include "lines/review_copies.h"
#include "lines/stretches.h"
#include "turn_check.h"
#include "watch_keeper.h"

namespace elsewhen {
namespace {

/// Whether what is stored of a move vouches for the one that was made again. Its player and choice
/// follow from the rest, and their names may be lost.
bool confirms(const Move& stored, const Move& again) {
  const auto telling = [](const Move& move) {
    return std::tie(move.kind, move.notation, move.last_effect, move.last_tick, move.hash,
                    move.turn_over);
  };
  const bool has_inputs_alone = stored.kind == MoveKind::setup && stored.last_tick == Tick(0);
  return has_inputs_alone || telling(stored) == telling(again);
}

/// The start of a turn that can be kept.
struct SoundPart {
  TurnRecord record;
  std::string flaw{};  ///< What is wrong with the rest. Empty if there is none.
  bool is_rebuilt = false;
};

class Recoverer {
public:
  Recoverer(const Salvage& salvage, Match& target, const Recover& request)
      : salvage_(&salvage),
        target_(&target),
        history_(&target.history()),
        request_(&request),
        watch_(request.watch) {}

  Recovery run() {
    report_.has_gaps = salvage_->has_gaps();
    report_.rebuilds = request_->rebuild || report_.has_gaps;
    copy_rules();
    for (const Branch& branch : salvage_->branches()) {
      report_.branches.push_back(recover_branch(branch));
      if (report_.stopped) {
        return report_;
      }
    }
    if (copies_.empty()) {
      throw nothing_saved();
    }
    copy_reviews(salvage_->reviews(), copies_, *history_);
    target_->commit();
    report_.nameless_branches = salvage_->known_branches() - report_.branches.size();
    report_.lost_notes = salvage_->known_notes() - report_.notes;
    return report_;
  }

private:
  void copy_rules() {
    Salvage::Rules stored = salvage_->rules();
    std::vector<RuleSource>& sources = stored.sound;
    sources.insert(sources.end(), request_->rules.begin(), request_->rules.end());
    for (const std::string& name : stored.damaged_games) {
      if (std::ranges::count(example_names(), name) > 0) {
        sources.push_back(load_game(bundle_folder() / "examples" / name)->source());
      }
    }
    for (const RuleSource& source : sources) {
      history_->add_rules(source);
    }
    lacks_rules_ = sources.empty();
  }

  Error nothing_saved() const {
    std::string advice = report_.rebuilds ? "" : "--rebuild may save more.";
    if (lacks_rules_) {
      advice = "The stored rules are damaged. Name the game, exactly as it was, with --rules.";
    }
    const std::string flaw =
        report_.branches.empty() ? "no branch can be read" : report_.branches.front().flaw;
    return {ErrorKind::bad_input, "not even a set-up can be saved: " + flaw, {.advice = advice}};
  }

  std::string fit_name(const Branch& branch) const {
    try {
      check_branch_name(*history_, branch.label.name);
      return branch.label.name;
    } catch (const Error& refusal) {
      if (is_interruption(refusal)) {
        throw;
      }
      return history_->find_branch("main") ? free_branch_name(*history_, "recovered") : "main";
    }
  }

  BranchId add_branch(const Branch& branch, const std::string& name,
                      const std::optional<ForkPoint>& fork) {
    const std::string colour = is_utf8(branch.label.colour) ? branch.label.colour : "";
    last_copy_ = history_->add_branch({name, colour, branch.label.hidden}, branch.made_by, fork);
    return copies_[branch.id] = last_copy_;
  }

  RecoveredBranch recover_branch(const Branch& branch) {
    RecoveredBranch result{.name = fit_name(branch), .last_known_turn = branch.tip.turn};
    if (!branch.fork) {
      copy_turns(branch, Footing{}, result);
    } else if (!copies_.contains(branch.fork->parent)) {
      result.flaw = "its parent is lost";
    } else {
      recover_fork(branch, *branch.fork, result);
    }
    if (const auto copy = copies_.find(branch.id); copy != copies_.end()) {
      result.end = history_->branch(copy->second).tip_moment();
      copy_notes(branch.id, *result.end);
    }
    return result;
  }

  void recover_fork(const Branch& branch, ForkPoint fork, RecoveredBranch& result) {
    fork.parent = copies_.at(fork.parent);
    const Branch parent = history_->branch(fork.parent);
    const bool is_before_parent = parent.fork && fork.time() < parent.fork->time();
    if (auto footing = is_before_parent ? std::nullopt : footing_at(*target_, fork)) {
      add_branch(branch, result.name, fork);
      copy_turns(branch, std::move(*footing), result);
    } else if (fork.time() >= parent.tip) {
      result.flaw = fmt::format("it forks in turn {}, after all that is saved of {}",
                                fork.turn.number, parent.label.name);
      Timeline& timeline = target_->timeline();
      timeline.seek(parent.tip_moment());
      timeline.draft();
      add_branch(branch, result.name, timeline.fork_point());
    } else {
      result.flaw = "its fork point does not agree with the parent's records";
    }
  }

  void copy_turns(const Branch& branch, Footing footing, RecoveredBranch& result) {
    TurnRecord start = footing.turn;
    // A root has no copy until its set-up has proved sound, and no past before that.
    TurnCheck check(*target_, std::move(footing), [this] { return last_copy_; });
    while (true) {
      const std::size_t known_moves = start.moves.size();
      const SoundPart part = sound_part(branch, check, std::move(start));
      const TurnRecord& record = part.record;
      if (record.moves.size() > known_moves) {
        const BranchId copy = copies_.contains(branch.id)
                                  ? copies_.at(branch.id)
                                  : add_branch(branch, result.name, std::nullopt);
        history_->append(copy, record, known_moves);
        report_.moves += static_cast<std::int64_t>(record.moves.size() - known_moves);
        result.rebuilt_turns += part.is_rebuilt ? 1 : 0;
        report_.stopped = watch_.stops_at({copy, record.turn, record.last_tick()});
      }
      const bool is_last = record.turn >= branch.tip.turn && !record.moves.empty();
      if (!part.flaw.empty() || (!is_last && !record.is_over())) {
        result.flaw = fmt::format("in turn {}, {}", record.turn.number,
                                  part.flaw.empty() ? "a move is missing" : part.flaw);
      }
      if (is_last || !result.flaw.empty() || report_.stopped) {
        return;
      }
      start = {.turn = record.turn.next()};
    }
  }

  /// `start` is what the branch inherits of the turn.
  SoundPart sound_part(const Branch& branch, TurnCheck& check, TurnRecord start) const {
    const std::size_t known_moves = start.moves.size();
    SoundPart part{.record = start};
    part.flaw = salvage_->read_turn(branch.id, part.record, Salvage::Detail::changes);
    const bool has_moves_alone = report_.rebuilds && !part.flaw.empty() && check.is_playing();
    if (has_moves_alone) {
      part.flaw = salvage_->read_turn(branch.id, start, Salvage::Detail::moves);
      part.record = std::move(start);
    }
    std::optional<Fault> fault = part.record.moves.size() > known_moves
                                     ? check.check(part.record, known_moves)
                                     : std::nullopt;
    if (!fault) {
      return part;
    }
    const TurnRecord* again = check.replayed(part.record.turn);
    if (again == nullptr || !report_.rebuilds) {
      const std::size_t sound = std::max(fault->sound_moves, known_moves);
      return {first_moves_of(std::move(part.record), sound), std::move(fault->what)};
    }
    const std::vector<Move>& stored = part.record.moves;
    const auto alike = static_cast<std::size_t>(
        std::ranges::mismatch(stored, again->moves, confirms).in1 - stored.begin());
    if (alike < std::max(stored.size(), again->moves.size())) {
      // Without stored changes, the first difference is only their absence.
      const bool is_telling = !has_moves_alone || alike >= again->moves.size();
      part.flaw = is_telling ? fault->what
                             : fmt::format("move {} does not come to its stored hash", alike + 1);
    }
    return {.record = first_moves_of(*again, alike), .flaw = part.flaw, .is_rebuilt = true};
  }

  void copy_notes(BranchId source, const Moment& end) {
    for (Note& note : salvage_->notes(source)) {
      if (note.moment.time() <= end.time()) {
        note.moment.branch = end.branch;
        history_->add_note(note);
        ++report_.notes;
      }
    }
  }

  const Salvage* salvage_;
  Match* target_;
  History* history_;
  const Recover* request_;
  WatchKeeper watch_;
  std::map<BranchId, BranchId> copies_;
  BranchId last_copy_;
  bool lacks_rules_ = false;
  Recovery report_;
};

}  // namespace

Recovery recover(const Salvage& salvage, Match& target, const Recover& request) {
  return Recoverer(salvage, target, request).run();
}

std::vector<std::string> losses_in(const Recovery& recovery, const Match& recovered) {
  std::vector<std::string> losses;
  for (const RecoveredBranch& branch : recovery.branches) {
    if (!branch.end) {
      losses.push_back(fmt::format("{} is lost: {}", branch.name, branch.flaw));
    } else if (!branch.flaw.empty()) {
      losses.push_back(fmt::format("{} went on to turn {}, and is saved up to {}: {}", branch.name,
                                   branch.last_known_turn.number, recovered.name(*branch.end),
                                   branch.flaw));
    }
  }
  if (recovery.nameless_branches > 0) {
    losses.push_back(fmt::format("Branches that have lost their name and fork point: {}.",
                                 recovery.nameless_branches));
  }
  if (recovery.lost_notes > 0) {
    losses.push_back(fmt::format("Notes that could not be saved: {}.", recovery.lost_notes));
  }
  if (recovery.has_gaps) {
    losses.emplace_back("Parts of the file are unreadable, so more may be lost without a trace.");
  }
  return losses;
}

}  // namespace elsewhen
