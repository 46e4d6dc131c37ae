#include "elsewhen/card.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "elsewhen/error.h"
#include "elsewhen/spelling.h"
#include "elsewhen/value_json.h"
#include "elsewhen/value_text.h"

namespace elsewhen {
namespace {

std::string_view trimmed(std::string_view text) {
  const std::size_t first = text.find_first_not_of(" \t");
  return first == std::string_view::npos
             ? std::string_view()
             : text.substr(first, text.find_last_not_of(" \t") - first + 1);
}

bool is_identifier(std::string_view text) {
  return !text.empty() && std::ranges::all_of(text, is_word_character);
}

[[noreturn]] void refuse(std::string_view use, std::string_view cause) {
  throw Error(ErrorKind::bad_request, fmt::format("the card '{}' {}", use, cause),
              {.advice = "A card with arguments is written as in heal(2, limit=10)."});
}

/// Cuts at the commas that lie outside quotes and brackets.
std::vector<std::string_view> split_arguments(std::string_view use, std::string_view list) {
  std::vector<std::string_view> parts;
  std::size_t start = 0;
  int depth = 0;
  bool quoted = false;
  for (std::size_t i = 0; i < list.size() && depth >= 0; ++i) {
    const char letter = list[i];
    if (quoted) {
      i += letter == '\\' ? 1 : 0;
      quoted = letter != '"';
    } else if (letter == ',' && depth == 0) {
      parts.push_back(trimmed(list.substr(start, i - start)));
      start = i + 1;
    } else {
      quoted = letter == '"';
      depth += std::string_view("([{").find(letter) != std::string_view::npos ? 1 : 0;
      depth -= std::string_view(")]}").find(letter) != std::string_view::npos ? 1 : 0;
    }
  }
  if (quoted || depth != 0) {
    refuse(use, "has a quote or a bracket without its partner");
  }
  if (start > 0 || !trimmed(list).empty()) {
    parts.push_back(trimmed(list.substr(start)));
  }
  return parts;
}

Stat read_argument(std::string_view argument, std::string_view whole) {
  const std::size_t sign = argument.find('=');
  const bool is_named =
      sign != std::string_view::npos && is_identifier(trimmed(argument.substr(0, sign)));
  const std::string_view value = is_named ? trimmed(argument.substr(sign + 1)) : argument;
  if (value.empty()) {
    refuse(whole, "has an empty argument");
  }
  return {is_named ? Key(trimmed(argument.substr(0, sign))) : Key(), value_from_text(value)};
}

std::string write_argument(const Value& value) {
  if (value.is(ValueType::text)) {
    const std::string_view text = value.view();
    const bool is_plain = !text.empty() && text == trimmed(text) &&
                          text.find_first_of("()[]{},=\"@\n") == std::string_view::npos;
    // Digits may be a number that is too large, which could not be read at all.
    if (is_plain && text.find_first_not_of("+-.eE0123456789") != std::string_view::npos &&
        value_from_text(text) == value) {
      return std::string(text);
    }
  }
  return to_json(value);
}

}  // namespace

Text card_name(const Text& use) {
  const std::size_t bracket = use.view().find('(');
  return bracket == std::string_view::npos ? use : Text(trimmed(use.view().substr(0, bracket)));
}

CardUse read_card_use(std::string_view text) {
  CardUse use{.card = card_name(text)};
  const std::size_t bracket = text.find('(');
  if (bracket == std::string_view::npos) {
    return use;
  }
  std::string_view list = trimmed(text.substr(bracket + 1));
  if (!list.ends_with(')')) {
    refuse(text, "does not end with its closing bracket");
  }
  list.remove_suffix(1);
  for (const std::string_view argument : split_arguments(text, list)) {
    use.arguments.push_back(read_argument(argument, text));
  }
  return use;
}

std::string to_string(const CardUse& use) {
  if (use.arguments.empty()) {
    return use.card.str();
  }
  std::vector<std::string> arguments;
  arguments.reserve(use.arguments.size());
  for (const auto& [name, value] : use.arguments) {
    arguments.push_back((name.empty() ? "" : name.str() + "=") + write_argument(value));
  }
  return fmt::format("{}({})", use.card.view(), fmt::join(arguments, ", "));
}

Card with_arguments(const Card& card, const CardUse& use) {
  Card used = card;
  std::vector<Stat>& parameters = used.parameters;
  std::vector<std::string> names(parameters.size());
  std::ranges::transform(parameters, names.begin(),
                         [](const Stat& each) { return each.key.str(); });
  const auto refuse_use = [&](const std::string& cause) {
    throw Error(ErrorKind::bad_request, fmt::format("the card '{}' {}", to_string(use), cause),
                {.advice = names.empty() ? "It takes no arguments."
                                         : fmt::format("It takes {}.", listing(names))});
  };

  std::vector<bool> given(parameters.size(), false);
  std::size_t position = 0;
  for (const auto& [name, value] : use.arguments) {
    const std::size_t index =
        name.empty()
            ? position++
            : static_cast<std::size_t>(std::ranges::find(names, name.str()) - names.begin());
    if (index >= parameters.size()) {
      refuse_use(name.empty() ? "has too many arguments"
                              : fmt::format("has no parameter '{}'", name.view()));
    }
    if (given[index]) {
      refuse_use(fmt::format("is given '{}' twice", names[index]));
    }
    given[index] = true;
    parameters[index].value = value;
  }
  for (const auto& [name, value] : parameters) {
    if (value.is_nil()) {
      refuse_use(fmt::format("needs a value for '{}'", name.view()));
    }
  }
  used.name = to_string(CardUse{card.name, parameters});
  used.description = fill_in(card.description, parameters);
  return used;
}

std::string fill_in(std::string_view text, const std::vector<Stat>& arguments) {
  std::string filled;
  while (!text.empty()) {
    const auto argument = std::ranges::find_if(arguments, [text](const Stat& each) {
      return text.starts_with('{') && !each.value.is_nil() &&
             text.substr(1).starts_with(each.key.str() + "}");
    });
    const bool is_blank = argument != arguments.end();
    filled += is_blank ? to_label(argument->value) : std::string(1, text.front());
    text.remove_prefix(is_blank ? argument->key.view().size() + 2 : 1);
  }
  return filled;
}

}  // namespace elsewhen
