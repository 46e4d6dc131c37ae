#include "step_reader.h"

#include <algorithm>
#include <span>
#include <utility>

#include <fmt/core.h>

#include "elsewhen/spelling.h"
#include "elsewhen/value_text.h"

#include "picks.h"
#include "stepwise.h"

namespace elsewhen {
namespace {

using Menu = Stepwise::Menu;
using Trail = Stepwise::Trail;

std::string_view without_leading_spaces(std::string_view text) {
  return text.substr(std::min(text.find_first_not_of(' '), text.size()));
}

class StepReader {
public:
  StepReader(const MoveRule& move, Spelling spelling, Wholeness wholeness)
      : steps_(move), spelling_(spelling), wholeness_(wholeness) {}

  std::vector<Verdict> read_all(std::string_view text) {
    if (const auto rest = after(without_leading_spaces(text), steps_.move().verb(), " ")) {
      read(steps_.start(), *rest);
    }
    return std::move(verdicts_);
  }

private:
  /// What follows the word, if the text starts with it and then ends or has one of `stops`.
  std::optional<std::string_view> after(std::string_view text, std::string_view word,
                                        std::string_view stops) const {
    const std::string_view start = text.substr(0, word.size());
    const bool same =
        spelling_ == Spelling::exact ? start == word : lower_case(start) == lower_case(word);
    const std::string_view rest = text.substr(start.size());
    return same && (rest.empty() || stops.find(rest.front()) != std::string_view::npos)
               ? std::optional(rest)
               : std::nullopt;
  }

  /// Passes the space that parts two words.
  std::string_view at_next_word(std::string_view text) const {
    return spelling_ == Spelling::loose ? without_leading_spaces(text)
                                        : text.substr(text.empty() ? 0 : 1);
  }

  void read(const Trail& trail, std::string_view text) {
    const bool has_ended =
        at_next_word(text).empty() && (spelling_ == Spelling::loose || text.empty());
    text = at_next_word(text);
    const std::optional<Menu> menu = steps_.menu(trail);
    if (has_ended) {
      Verdict verdict = steps_.weigh_beginning(trail);
      if (menu && verdict.decision && wholeness_ == Wholeness::required) {
        verdict = {.reason = "it stops before " + steps_.describe(*menu), .cost = trail.cost};
      }
      verdicts_.push_back(std::move(verdict));
    } else if (!menu) {
      verdicts_.push_back({.reason = fmt::format("the move is whole before '{}'", text)});
    } else {
      read_step(trail, *menu, text);
    }
  }

  void read_step(const Trail& trail, const Menu& menu, std::string_view text) {
    const std::string& word = steps_.step(menu.step).word;
    if (const auto rest = word.empty() ? std::nullopt : after(text, word, " ");
        rest && !rest->empty()) {
      text = at_next_word(*rest);
    }
    std::vector<std::string> labels;
    labels.reserve(menu.choices.size());
    for (const Value& choice : menu.choices) {
      labels.push_back(steps_.label(menu.step, choice));
    }
    const std::size_t known = verdicts_.size();
    if (const auto rest = menu.count ? after(text, "none", " ") : std::nullopt;
        rest && menu.count->least == 0) {
      take(trail, menu, Value::list({}), *rest);
    }
    read_items(trail, menu, labels, {}, text);
    if (verdicts_.size() == known) {
      const std::string written(text.substr(0, text.find(' ')));
      verdicts_.push_back(steps_.refuse_unoffered(trail, menu, guess(menu, written), written));
    }
  }

  /// Reads one label, and in a list those that follow it.
  void read_items(const Trail& trail, const Menu& menu, const std::vector<std::string>& labels,
                  const Value::List& items, std::string_view text) {
    for (std::size_t index = 0; index < labels.size(); ++index) {
      const Value& choice = menu.choices[index];
      const auto rest = after(text, labels[index], menu.count ? " +" : " ");
      // A hand may hold the same card twice, and either will do.
      if (!rest || std::ranges::count(std::span(menu.choices).first(index), choice) > 0) {
        continue;
      }
      Value::List more = items;
      more.push_back(choice);
      if (!menu.count) {
        take(trail, menu, choice, *rest);
      } else if (!rest->starts_with('+')) {
        take(trail, menu, Value::list(std::move(more)), *rest);
      } else if (more.size() < labels.size()) {
        read_items(trail, menu, labels, more, rest->substr(1));
      }
    }
  }

  void take(Trail trail, const Menu& menu, const Value& value, std::string_view rest) {
    const std::optional<Value> pick = as_offered(menu, value);
    if (!pick) {
      return;
    }
    if (const Card* prereq = steps_.advance(trail, menu.step, *pick)) {
      verdicts_.push_back(forbidden_by(*prereq, trail.cost));
    } else {
      read(trail, rest);
    }
  }

  /// What a word that is none of the labels may have been meant for.
  Value guess(const Menu& menu, std::string_view written) const {
    if (!menu.count) {
      return guess_item(menu, written);
    }
    Value::List items;
    for (std::size_t start = 0; start <= written.size();) {
      const std::size_t end = std::min(written.find('+', start), written.size());
      items.push_back(guess_item(menu, written.substr(start, end - start)));
      start = end + 1;
    }
    return Value::list(std::move(items));
  }

  Value guess_item(const Menu& menu, std::string_view word) const {
    if (!menu.choices.empty() && menu.choices.front().is(ValueType::text)) {
      return word;
    }
    for (const EntityId& entity : {EntityId(word), EntityId(lower_case(word))}) {
      if (steps_.move().world().exists(entity)) {
        return entity;
      }
    }
    constexpr std::size_t digits_that_fit = 18;
    const bool is_number = !word.empty() && word.size() <= digits_that_fit &&
                           word.find_first_not_of("-.0123456789") == std::string_view::npos;
    return is_number ? value_from_text(word) : Value(word);
  }

  Stepwise steps_;
  Spelling spelling_;
  Wholeness wholeness_;
  std::vector<Verdict> verdicts_;
};

}  // namespace

std::vector<Verdict> read_steps(const MoveRule& move, std::string_view text, Spelling spelling,
                                Wholeness wholeness) {
  return StepReader(move, spelling, wholeness).read_all(text);
}

}  // namespace elsewhen
