#include "move_finder.h"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "elsewhen/scene.h"

#include "blame.h"
#include "firing.h"

namespace elsewhen {
namespace {

Verdict forbidden_by(const Card& prereq) {
  std::string reason = fmt::format("the prereq '{}' forbids it", prereq.name.view());
  if (!prereq.description.empty()) {
    reason += fmt::format(" (\"{}\")", prereq.description);
  }
  return {.prereq = prereq.name, .reason = reason};
}

}  // namespace

MoveFinder::MoveFinder(Referee& referee, EntityId player)
    : referee_(&referee), player_(std::move(player)), agenda_(referee.agenda()) {}

template <typename Result>
Result MoveFinder::call(std::string_view role, const Rule& rule,
                        const CardFunction<Result>& function, const Value& detail) {
  Scene scene(*referee_, nullptr, rule.name, player_);
  return blaming({role, rule.name, rule.form->source, player_, referee_->turn()},
                 [&] { return function(player_, scene, detail); });
}

bool MoveFinder::is_on_offer(const Rule& rule) {
  if (rule.flaw) {
    throw Error(*rule.flaw);
  }
  const auto wakes = [this](const Card* trigger) {
    return Firing::consult(*referee_, *trigger, player_, nil).is_true();
  };
  return rule.on.suits(referee_->world(), player_) &&
         (rule.triggers.empty() || std::ranges::any_of(rule.triggers, wakes));
}

std::vector<Value> MoveFinder::choices(const Rule& rule) {
  if (!rule.form->choices) {
    return {nil};
  }
  return call("choices of the move", rule, rule.form->choices, nil);
}

std::vector<Decision> MoveFinder::legal(std::size_t most) {
  std::vector<Decision> found;
  for (const Rule* rule : agenda_->woken_by(events::move)) {
    if (!rule->form->listed || !is_on_offer(*rule)) {
      continue;
    }
    std::vector<Value> offered = choices(*rule);
    found.reserve(found.size() + std::min(offered.size(), most));
    for (Value& choice : offered) {
      if (Firing::failing_prereq(*referee_, *rule, player_, choice) == nullptr) {
        found.push_back({rule->name, std::move(choice)});
        if (found.size() == most) {
          return found;
        }
      }
    }
  }
  return found;
}

const Rule& MoveFinder::rule_of(const Decision& decision) const {
  if (const Rule* rule = agenda_->find(events::move, decision.move)) {
    return *rule;
  }
  std::vector<std::string> known;
  for (const Rule* rule : agenda_->woken_by(events::move)) {
    known.push_back(rule->name.str());
  }
  throw unknown_name("move", decision.move.str(), known);
}

std::vector<Referee::Offer> MoveFinder::offers() {
  std::vector<Referee::Offer> found;
  for (const Rule* rule : agenda_->woken_by(events::move)) {
    if (rule->form->listed && is_on_offer(*rule)) {
      found.push_back({rule->name, choices(*rule)});
    }
  }
  return found;
}

Verdict MoveFinder::weigh(const Decision& decision) {
  const Card* prereq =
      Firing::failing_prereq(*referee_, rule_of(decision), player_, decision.choice);
  return prereq != nullptr ? forbidden_by(*prereq) : Verdict{.decision = decision};
}

bool MoveFinder::allows(const Decision& decision) {
  const Rule& rule = rule_of(decision);
  return is_on_offer(rule) && std::ranges::count(choices(rule), decision.choice) > 0 &&
         Firing::failing_prereq(*referee_, rule, player_, decision.choice) == nullptr;
}

std::string MoveFinder::notation(const Decision& decision) {
  return notation(rule_of(decision), decision.choice);
}

std::string MoveFinder::notation(const Rule& rule, const Value& choice) {
  if (rule.form->notation) {
    return call("notation of the move", rule, rule.form->notation, choice);
  }
  return choice.is_nil() ? rule.name.str() : rule.name.str() + " " + to_label(choice);
}

std::vector<std::string> MoveFinder::notations(const std::vector<Decision>& decisions) {
  std::vector<std::string> written;
  written.reserve(decisions.size());
  for (const Decision& decision : decisions) {
    written.push_back(notation(decision));
  }
  return written;
}

void MoveFinder::read_by_parser(const Rule& rule, std::string_view text, Findings& findings) {
  const Reading reading = call("parser of the move", rule, rule.form->parse, text);
  std::optional<std::vector<Value>> offered;
  for (const Value& choice : reading.choices) {
    if (const Card* prereq = Firing::failing_prereq(*referee_, rule, player_, choice)) {
      if (findings.refusal.prereq.empty()) {
        findings.refusal = forbidden_by(*prereq);
      }
      continue;
    }
    // A parser only proposes: what is legal is still up to the choices.
    if (!offered) {
      offered = choices(rule);
    }
    if (std::ranges::count(*offered, choice) > 0) {
      findings.legal.push_back({rule.name, choice});
    }
  }
  if (findings.refusal.reason.empty()) {
    findings.refusal.reason = reading.objection;
  }
}

void MoveFinder::read_by_notation(const Rule& rule, std::string_view text, Findings& findings) {
  std::vector<std::pair<Value, const Card*>> forbidden;
  for (const Value& choice : choices(rule)) {
    if (const Card* prereq = Firing::failing_prereq(*referee_, rule, player_, choice)) {
      forbidden.emplace_back(choice, prereq);
    } else if (notation(rule, choice) == text) {
      findings.legal.push_back({rule.name, choice});
    }
  }
  for (const auto& [choice, prereq] : forbidden) {
    if (!findings.legal.empty() || !findings.refusal.prereq.empty()) {
      return;
    }
    try {
      if (notation(rule, choice) == text) {
        findings.refusal = forbidden_by(*prereq);
      }
    } catch (const Error& error) {
      // A game need only be able to write its legal moves.
      if (error.kind() == ErrorKind::stopped) {
        throw;
      }
    }
  }
}

Verdict MoveFinder::judge(std::string_view text) {
  if (!is_utf8(text)) {
    return {.reason = "it is not UTF-8 text"};
  }
  Findings findings;
  for (const Rule* rule : agenda_->woken_by(events::move)) {
    if (!is_on_offer(*rule)) {
      continue;
    }
    if (rule->form->parse) {
      read_by_parser(*rule, text, findings);
    } else {
      read_by_notation(*rule, text, findings);
    }
  }
  if (findings.legal.size() == 1) {
    return {.decision = findings.legal.front()};
  }
  if (!findings.legal.empty()) {
    return {.reason = "it is ambiguous between " + listing(notations(findings.legal))};
  }
  if (findings.refusal.reason.empty()) {
    const std::vector<std::string> others = notations(legal());
    findings.refusal.reason = others.empty()
                                  ? fmt::format("{} has no legal move", player_.view())
                                  : fmt::format("it is none of the moves that {} has, which are {}",
                                                player_.view(), listing(others));
  }
  return findings.refusal;
}

}  // namespace elsewhen
