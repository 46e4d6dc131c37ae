#include <algorithm>

#include <fmt/core.h>

#include "elsewhen/continuation.h"
#include "elsewhen/price.h"
#include "elsewhen/secrets.h"
#include "elsewhen/standings.h"

#include "commands/at_moment.h"
#include "commands/commands.h"
#include "display/json_shapes.h"
#include "display/situation.h"
#include "display/wording.h"
#include "flags/match_flags.h"

namespace elsewhen::cli {
namespace {

Json cost_json(const Cost& cost) {
  return Json::array(cost, [](const Charge& charge) {
    return Json::object({{"payer", charge.payer.view()},
                         {"resource", charge.resource.view()},
                         {"amount", Json::value(charge.amount)},
                         {"available", Json::value(charge.available)}});
  });
}

Json::Fields verdict_fields(const Verdict& verdict) {
  return {{"legal", verdict.decision.has_value()},
          {"prereq", Json::text_or_null(verdict.prereq.view())},
          {"reason", Json::text_or_null(verdict.reason)},
          {"cost", cost_json(verdict.cost)}};
}

Line price(const Cost& cost, const std::optional<EntityId>& player, const Look& look) {
  if (cost.empty()) {
    return {"free", styles::faint};
  }
  return {describe(in_units(cost, look), player.value_or(world_entity)),
          is_affordable(cost) ? styles::plain : styles::bad};
}

/// The refusal of a player who may not decide now. None if the rules are to be asked.
std::optional<Verdict> out_of_turn(const Outlook& outlook, const Moment& at,
                                   const Match::Offer& offer) {
  const std::optional<EntityId>& as = outlook.viewer();
  if (!as || !offer.player || std::ranges::count(offer.players, *as) > 0) {
    return std::nullopt;
  }
  const std::optional<World> opened = outlook.preview(at);
  const World world = opened ? *opened : outlook.world(at);
  const std::string others = names_of(offer.players);
  if (open_question(world)) {
    return Verdict{.reason = "the question is for " + others};
  }
  const bool has_chosen =
      !world.get(*as, sealed_key).is_nil() || std::ranges::count(players_to_move(world), *as) > 0;
  return Verdict{.reason = has_chosen ? as->str() + " has chosen already"
                                      : "it is the move of " + others};
}

Line judgement(const std::string& move, const Verdict& verdict,
               const std::optional<EntityId>& player, const Look& look) {
  Line line(fmt::format("'{}' is ", move));
  if (!verdict.decision) {
    return line.add("not legal", styles::bad).add(": " + verdict.reason);
  }
  line.add("legal", styles::good);
  return verdict.cost.empty() ? line
                              : line.add(", and costs ").append(price(verdict.cost, player, look));
}

Exit judge_move(const Outlook& outlook, const Moment& at, const std::string& move,
                Console& console) {
  Match& match = outlook.match();
  const Match::Offer offer = match.moves(at, 0, outlook.viewer());
  const std::optional<Verdict> refusal = out_of_turn(outlook, at, offer);
  const Verdict verdict =
      refusal ? *refusal : match.judge(at, move, offer.player ? outlook.viewer() : std::nullopt);
  console.print(judgement(move, verdict, offer.player, look_at(match, at)));
  console.document(Json::Fields{{"at", moment_json(outlook, at)}, {"move", move}} +
                   verdict_fields(verdict));
  return verdict.decision ? Exit::done : Exit::no;
}

void print_step(const Continuation& next, const StepOffer& step, const Look& look,
                Console& console) {
  Line heading = Line("Next, ").add(step.step.view(), styles::strong);
  if (const std::optional<StepOffer::Count>& count = step.count) {
    heading.add(fmt::format(" ({} of these, with + between them)",
                            count->least == count->most
                                ? std::to_string(count->least)
                                : fmt::format("{} to {}", count->least, count->most)));
  }
  console.print(heading.add(step.text.empty() ? ":" : ": " + step.text));
  const bool has_prices =
      std::ranges::any_of(step.picks, [](const Pick& pick) { return !pick.verdict.cost.empty(); });
  std::vector<Row> rows;
  for (std::size_t index = 0; index < step.picks.size(); ++index) {
    const auto& [value, label, verdict, completes] = step.picks[index];
    const bool is_open = verdict.decision || step.count;
    Row& row = rows.emplace_back(Row{Line(label, is_open ? styles::name : styles::faint)});
    if (has_prices) {
      row.push_back(price(verdict.cost, next.player, look));
    }
    if (!is_open) {
      row.push_back(Line("no", styles::bad).add(": " + verdict.reason));
    } else if (!next.notations[index].empty()) {
      row.emplace_back(next.notations[index] + (completes ? "" : " …"));
    }
  }
  console.print_table(rows, 2);
}

Json step_json(const Continuation& next, const StepOffer& step) {
  std::vector<Json> picks;
  picks.reserve(step.picks.size());
  for (std::size_t index = 0; index < step.picks.size(); ++index) {
    const Pick& pick = step.picks[index];
    // The picks of a list are judged only together.
    const Json::Fields unjudged{{"legal", {}}, {"prereq", {}}, {"reason", {}}, {"cost", {}}};
    picks.push_back(Json::object(Json::Fields{{"pick", pick.label},
                                              {"value", Json::value(pick.value)},
                                              {"move", Json::text_or_null(next.notations[index])},
                                              {"whole", pick.completes}} +
                                 (step.count ? unjudged : verdict_fields(pick.verdict))));
  }
  return Json::object({{"name", step.step.view()},
                       {"text", Json::text_or_null(step.text)},
                       {"least", step.count ? Json(step.count->least) : Json()},
                       {"most", step.count ? Json(step.count->most) : Json()},
                       {"picks", Json::array(picks)}});
}

Exit show_next_step(const Outlook& outlook, const Moment& at, const std::string& beginning,
                    Console& console) {
  Match& match = outlook.match();
  const std::optional<EntityId>& as = outlook.viewer();
  const Match::Offer offer = as ? match.moves(at, 0, as) : Match::Offer();
  const std::optional<Verdict> refusal = out_of_turn(outlook, at, offer);
  const Continuation next =
      refusal ? Continuation{offer.player, *refusal} : continuation_of(match, at, beginning, as);
  const Verdict& verdict = next.verdict;
  const Look look = look_at(match, at);
  if (!verdict.decision) {
    console.print(Line("No legal move", styles::bad)
                      .add(fmt::format(" starts with '{}'", beginning))
                      .add(next.step && !next.step->picks.empty() ? "." : ": " + verdict.reason));
  } else if (!next.step) {
    console.print(judgement(beginning, verdict, next.player, look).add(". It is a whole move."));
  } else if (!verdict.cost.empty()) {
    console.print(Line(fmt::format("So far '{}' costs ", beginning))
                      .append(price(verdict.cost, next.player, look))
                      .add("."));
  }
  if (next.step && !next.step->picks.empty()) {
    print_step(next, *next.step, look, console);
  }
  console.document(Json::Fields{{"at", moment_json(outlook, at)},
                                {"to_move", name_json(next.player)},
                                {"move", beginning},
                                {"whole", verdict.decision && !next.step}} +
                   verdict_fields(verdict) +
                   Json::Fields{{"step", next.step ? step_json(next, *next.step) : Json()}});
  return verdict.decision ? Exit::done : Exit::no;
}

/// Says on standard error why there are no moves, or whose they are, or what they answer.
void introduce(const Match::Offer& offer, const Outlook& outlook, const Moment& at,
               Console& console) {
  Match& match = outlook.match();
  if (!offer.player) {
    const bool has_players = !players_of(match.world_at(after_set_up(match, at))).empty();
    console.tell(has_players ? "No moves: the match has finished."
                             : "No moves: the game has no players.");
  } else if (const std::optional<Verdict> refusal = out_of_turn(outlook, at, offer)) {
    console.tell(fmt::format("No moves: {}.", refusal->reason));
  } else if (offer.question && !console.wants_json()) {
    const Value& speaker = offer.question->speaker;
    for (const Line& line : question_lines(*offer.question, offer.moves,
                                           speaker.is_nil() ? "" : to_label(speaker), console)) {
      console.tell(line);
    }
  } else if (offer.players.size() > 1 && !outlook.viewer()) {
    console.tell(fmt::format("{} choose at once. These are the moves of {}; --as gives another's.",
                             names_of(offer.players), offer.player->view()));
  }
}

Exit list(const Outlook& outlook, const Moment& at, bool with_costs, Console& console) {
  Match& match = outlook.match();
  const Match::Offer offer = match.moves(at, Referee::most_listed, outlook.viewer());
  introduce(offer, outlook, at, console);
  const Look look = look_at(match, at);
  std::vector<Row> rows;
  Json::Fields costs;
  for (const LegalMove& move : offer.moves) {
    if (console.wants_json()) {
      costs.emplace_back(move.notation, cost_json(move.cost));
    } else if (with_costs) {
      rows.push_back({move.notation, price(move.cost, offer.player, look)});
    } else {
      console.print(move.notation);
    }
  }
  console.print_table(rows);
  if (offer.has_more) {
    console.tell(fmt::format(
        "There are too many to list: these are the first {}. --after goes through a move's steps.",
        count_of(offer.moves.size(), "move")));
  }
  console.document(
      {{"at", moment_json(outlook, at)},
       {"to_move", name_json(offer.player)},
       {"deciding", Json::array(offer.players, name_json)},
       {"question", question_json(offer.question, offer.moves)},
       {"moves", Json::array(offer.moves, [](const LegalMove& move) { return move.notation; })},
       {"costs", Json::object(costs)},
       {"has_more", offer.has_more}});
  return Exit::done;
}

Exit moves(const Arguments& arguments, Console& console) {
  if (arguments.has("--why")) {
    arguments.refuse({"--after", "--costs"}, "with --why");
  } else if (arguments.has("--after")) {
    arguments.refuse({"--costs"}, "with --after, which always gives the costs");
  }
  return with_outlook(arguments, console, Access::read, [&](const Outlook& outlook) {
    const Moment at = players_moment_from(arguments, outlook);
    if (arguments.has("--why")) {
      return judge_move(outlook, at, arguments.text("--why"), console);
    }
    if (arguments.has("--after")) {
      return show_next_step(outlook, at, arguments.text("--after"), console);
    }
    return list(outlook, at, arguments.has("--costs"), console);
  });
}

}  // namespace

Command moves_command() {
  return {
      .name = "moves",
      .summary = "list and price the legal moves, or say what forbids one",
      .forms = {"FILE [--at MOMENT] [--as PLAYER] [--costs]",
                "FILE --why MOVE [--at MOMENT] [--as PLAYER]",
                "FILE --after BEGINNING [--at MOMENT] [--as PLAYER]"},
      .details = "Prints one move a line, as 'play' takes them. A question goes to standard error.",
      .operands = {{"FILE"}},
      .flags = {at_flag,
                {"--as", "PLAYER", "only this player's: none unless they may decide now"},
                {"--costs", "", "add a column with what each move costs"},
                {"--why", "MOVE", "judge and price one move; exits with 1 if it is forbidden"},
                {"--after", "BEGINNING", "the next step of a move, with each pick's price"}},
      .runs_cards = true,
      .examples = {"match.db --at main@4 --costs", "match.db --why Ke2",
                   "match.db --after 'spawn ember'"},
      .perform = moves};
}

}  // namespace elsewhen::cli
