#pragma once

#include <optional>
#include <vector>

#include "elsewhen/look.h"
#include "elsewhen/outlook.h"

#include "console/console.h"

/// Who must decide next, and what they are asked.

namespace elsewhen::cli {

struct Situation {
  World world;
  /// Whether the world is that of a tip between turns, once the next has opened.
  bool has_opened = false;
  std::vector<EntityId> deciding{};
  std::optional<Question> question{};
  std::vector<LegalMove> answers{};
};

Situation situation_at(const Outlook& outlook, const Moment& at);

/// The status, and any question.
void print_situation(Console& console, const Situation& situation, const Look& look);
Json::Fields situation_fields(const Situation& situation);

/// The question, and then each of the moves that answer it with its text.
std::vector<Line> question_lines(const Question& question, const std::vector<LegalMove>& answers,
                                 const std::string& speaker, const Console& console);
/// Null if there is none.
Json question_json(const std::optional<Question>& question, const std::vector<LegalMove>& answers);

}  // namespace elsewhen::cli
