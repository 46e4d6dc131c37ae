#include "elsewhen/question.h"

#include <utility>

namespace elsewhen {
namespace {

Value unless_empty(std::string_view text) {
  return text.empty() ? nil : Value(text);
}

std::string text_of(const Value& value) {
  return value.is_nil() ? "" : to_label(value);
}

}  // namespace

Value to_value(const Question& question) {
  Value::List values;
  Value::Map texts;
  for (const auto& [value, text] : question.choices) {
    values.push_back(value);
    texts.emplace_back(value, unless_empty(text));
  }
  // Texts go by value, so that a facade which hides a choice hides its text with it.
  const Value by_value = Value::map(std::move(texts));
  return Value::map({{"player", question.player},
                     {"text", unless_empty(question.text)},
                     {"picture", unless_empty(question.picture)},
                     {"speaker", question.speaker},
                     {"choices", Value::list(std::move(values))},
                     {"texts", by_value.as_map().empty() ? nil : by_value},
                     {"card", question.card},
                     {"subject", question.subject ? Value(*question.subject) : nil},
                     {"detail", question.detail},
                     {"secret", question.secret ? Value(true) : nil}});
}

Question question_from(const Value& stored) {
  Question question{.player = stored.at("player").as_entity(),
                    .text = text_of(stored.at("text")),
                    .picture = text_of(stored.at("picture")),
                    .speaker = stored.at("speaker"),
                    .card = text_of(stored.at("card")),
                    .detail = stored.at("detail"),
                    .secret = stored.at("secret").is_true()};
  if (const Value& subject = stored.at("subject"); !subject.is_nil()) {
    question.subject = subject.as_entity();
  }
  if (const Value& choices = stored.at("choices"); !choices.is_nil()) {
    for (const Value& value : choices.as_list()) {
      question.choices.push_back({value, text_of(stored.at("texts").at(value))});
    }
  }
  return question;
}

std::optional<Question> open_question(const World& world) {
  const Value& questions = world.turn_stats().questions;
  return questions.is_nil() ? std::nullopt
                            : std::optional(question_from(questions.as_list().at(0)));
}

}  // namespace elsewhen
