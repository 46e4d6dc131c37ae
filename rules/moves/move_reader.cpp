#include "move_reader.h"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "elsewhen/error.h"
#include "elsewhen/forfeit.h"
#include "elsewhen/utf8.h"

#include "stepwise.h"

namespace elsewhen {
namespace {

/// What a text turned out to mean, over all the moves.
class Findings {
public:
  Findings(const MoveFinder& finder, std::string_view text, Wholeness wholeness)
      : finder_(&finder), text_(text), wholeness_(wholeness) {}

  void read(const MoveRule& move, Spelling spelling) {
    const bool own_spelling = move.form().parse || move.form().notation;
    if (move.is_in_steps() && (!own_spelling || wholeness_ == Wholeness::optional)) {
      for (Verdict& verdict : read_steps(move, text_, spelling, wholeness_)) {
        note(std::move(verdict));
      }
    }
    if (spelling == Spelling::loose || (move.is_in_steps() && !own_spelling)) {
      return;
    }
    if (move.form().parse) {
      read_by_parser(move);
    } else {
      read_by_notation(move);
    }
  }

  bool has_legal() const { return !legal_.empty(); }

  /// Typed loosely, a move may be refused for its spelling alone. A prereq says more than that.
  void forget_objections() {
    if (refusal_.prereq.empty()) {
      objection_ = std::exchange(refusal_, {}).reason;
    }
  }

  Verdict verdict() const {
    if (legal_.size() == 1) {
      return legal_.front();
    }
    if (legal_.empty() && !refusal_.reason.empty()) {
      return refusal_;
    }
    if (legal_.empty()) {
      return {.reason = objection_.empty() ? name_the_moves() : objection_};
    }
    std::vector<std::string> written;
    written.reserve(legal_.size());
    for (const Verdict& each : legal_) {
      written.push_back(finder_->notation(each.decision.value()));
    }
    return {.reason = "it is ambiguous between " + listing(written)};
  }

private:
  void note(Verdict verdict) {
    if (!verdict.decision) {
      if (refusal_.prereq.empty() && (!verdict.prereq.empty() || refusal_.reason.empty())) {
        refusal_ = std::move(verdict);
      }
    } else if (std::ranges::count(legal_, verdict.decision, &Verdict::decision) == 0) {
      legal_.push_back(std::move(verdict));
    }
  }

  void read_by_parser(const MoveRule& move) {
    const Reading reading = move.call("parser of the move", move.form().parse, text_);
    std::optional<std::vector<Value>> offered;
    const auto is_offered = [&](const Value& choice) {
      if (move.is_in_steps()) {
        return Stepwise(move).allows(choice);
      }
      if (!offered) {
        offered = move.choices();
      }
      return std::ranges::count(*offered, choice) > 0;
    };
    for (const Value& choice : reading.choices) {
      // A parser only proposes: what is legal is still up to the choices.
      if (Verdict verdict = finder_->weigh({move.rule().name, choice});
          !verdict.decision || is_offered(choice)) {
        note(std::move(verdict));
      }
    }
    note({.reason = reading.objection});
  }

  void read_by_notation(const MoveRule& move) {
    const auto is_meant = [&](const Value& choice) {
      return finder_->notation({move.rule().name, choice}) == text_;
    };
    std::vector<Value> forbidden;
    const auto take = [&](const Value& choice, const Cost& /*cost*/ = {}) {
      if (is_meant(choice)) {
        note(finder_->weigh({move.rule().name, choice}));
      }
      return true;
    };
    if (move.is_in_steps()) {
      visit_legal(move, take);
      return;
    }
    const Cost fixed = move.fixed_cost();
    for (const Value& choice : move.choices()) {
      if (Cost cost = fixed; move.passes(choice, cost)) {
        take(choice);
      } else {
        forbidden.push_back(choice);
      }
    }
    for (const Value& choice : forbidden) {
      if (has_legal() || !refusal_.prereq.empty()) {
        return;
      }
      try {
        take(choice);
      } catch (const Error& error) {
        // A game need only be able to write its legal moves.
        if (is_interruption(error)) {
          throw;
        }
        if (is_runaway(error)) {
          return;
        }
      }
    }
  }

  std::string name_the_moves() const {
    std::vector<std::string> written;
    for (const MoveRule& move : finder_->on_offer()) {
      if (!move.form().listed) {
        continue;
      }
      const bool by_verb = move.is_in_steps() && !move.form().notation;
      visit_legal(move, [&](const Value& choice, const Cost&) {
        written.push_back(by_verb ? fmt::format("{} …", move.verb())
                                  : finder_->notation({move.rule().name, choice}));
        return !by_verb && written.size() < Referee::most_listed;
      });
    }
    const std::string_view player = finder_->player().view();
    return written.empty() ? fmt::format("{} has no legal move", player)
                           : fmt::format("it is none of the moves that {} has, which are {}",
                                         player, listing(written));
  }

  const MoveFinder* finder_;
  std::string_view text_;
  Wholeness wholeness_;
  std::vector<Verdict> legal_;
  Verdict refusal_;
  std::string objection_;
};

}  // namespace

Verdict read_move(const MoveFinder& finder, std::string_view text, Wholeness wholeness) {
  if (!is_utf8(text)) {
    return {.reason = "it is not UTF-8 text"};
  }
  if (std::optional<Decision> forfeit = read_forfeit(text)) {
    return {.decision = std::move(forfeit)};
  }
  const std::vector<MoveRule> moves = finder.on_offer();
  Findings findings(finder, text, wholeness);
  for (const Spelling spelling : {Spelling::exact, Spelling::loose}) {
    for (const MoveRule& move : moves) {
      findings.read(move, spelling);
    }
    if (findings.has_legal() || spelling == Spelling::loose) {
      break;
    }
    findings.forget_objections();
  }
  // The bare word is the game's own if it has a use for it.
  if (text == forfeit_name.view() && !findings.has_legal() &&
      std::ranges::count(moves, text, &MoveRule::verb) == 0) {
    return {.decision = Decision{forfeit_move}};
  }
  return findings.verdict();
}

}  // namespace elsewhen
