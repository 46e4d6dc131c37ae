#include "situation.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include <fmt/core.h>

#include "elsewhen/standings.h"

#include "console/characters.h"
#include "json_shapes.h"
#include "wording.h"

namespace elsewhen::cli {
namespace {

std::string text_of(const Question& question, const LegalMove& answer) {
  const auto choice =
      std::ranges::find(question.choices, answer.decision.choice, &Question::Choice::value);
  return choice == question.choices.end() ? "" : choice->text;
}

/// Empty if a card fails, which must not keep the match from being shown.
Match::Offer offer_if_any(Match& match, const Moment& at, std::size_t most) {
  try {
    return match.moves(at, most);
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::card_failed) {
      throw;
    }
    return {};
  }
}

}  // namespace

Situation situation_at(const Outlook& outlook, const Moment& at) {
  Match& match = outlook.match();
  const bool is_tip = match.history().branch(at.branch).tip == at.time();
  std::optional<World> opened = is_tip ? outlook.preview(at) : std::nullopt;
  Situation situation{opened ? std::move(*opened) : outlook.world(at), opened.has_value()};
  if (has_finished(situation.world)) {
    return situation;
  }
  situation.deciding = players_to_move(situation.world);
  situation.question = open_question(situation.world);
  const bool has_answers = situation.question && !situation.question->choices.empty();
  if ((!has_answers && situation.deciding.size() < 2) ||
      !match.shelf().can_play(rules_version(match.world_at(at)))) {
    return situation;
  }
  Match::Offer offer = offer_if_any(match, at, has_answers ? Referee::most_listed : 0);
  if (has_answers && offer.question) {
    situation.answers = std::move(offer.moves);
  } else if (!has_answers && !offer.players.empty()) {
    // A choice that came before an earlier seat's is not in the world yet.
    std::erase_if(situation.deciding, [&offer](const EntityId& player) {
      return std::ranges::count(offer.players, player) == 0;
    });
  }
  return situation;
}

std::vector<Line> question_lines(const Question& question, const std::vector<LegalMove>& answers,
                                 const std::string& speaker, const Console& console) {
  std::vector<Line> lines{Line(question.player.view(), styles::strong)
                              .add(" is asked")
                              .add(speaker.empty() ? "" : " by " + speaker)
                              .add(question.text.empty() ? " a question." : ":")};
  for (const std::string_view paragraph : lines_of(question.text)) {
    for (const std::string_view line : wrapped(paragraph, console.room_after(2))) {
      lines.push_back(Line().indent(2).add(line));
    }
  }
  std::vector<Row> rows;
  rows.reserve(answers.size());
  for (const LegalMove& answer : answers) {
    rows.push_back({Line(answer.notation, styles::name), text_of(question, answer)});
  }
  std::ranges::move(table_lines(rows, 4), std::back_inserter(lines));
  return lines;
}

Json question_json(const std::optional<Question>& question, const std::vector<LegalMove>& answers) {
  if (!question) {
    return {};
  }
  const auto answer_json = [&question](const LegalMove& answer) {
    return Json::object({{"move", answer.notation},
                         {"value", Json::value(answer.decision.choice)},
                         {"text", Json::text_or_null(text_of(*question, answer))}});
  };
  return Json::object({{"player", question->player.view()},
                       {"text", Json::text_or_null(question->text)},
                       {"speaker", Json::value(question->speaker)},
                       {"picture", Json::text_or_null(question->picture)},
                       {"answers", Json::array(answers, answer_json)}});
}

void print_situation(Console& console, const Situation& situation, const Look& look) {
  print_status(console, situation.world, situation.deciding);
  if (!situation.question) {
    return;
  }
  const Value& speaker = situation.question->speaker;
  const std::string title = speaker.is(ValueType::entity)
                                ? look.title(situation.world, speaker.as_entity())
                                : to_label(speaker);
  for (const Line& line : question_lines(*situation.question, situation.answers,
                                         speaker.is_nil() ? "" : title, console)) {
    console.print(line);
  }
}

Json::Fields situation_fields(const Situation& situation) {
  return status_fields(situation.world) +
         Json::Fields{{"deciding", Json::array(situation.deciding, name_json)},
                      {"question", question_json(situation.question, situation.answers)}};
}

}  // namespace elsewhen::cli
