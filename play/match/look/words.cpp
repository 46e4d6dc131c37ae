#include "words.h"

#include <algorithm>
#include <cmath>
#include <iterator>

#include <fmt/core.h>

#include "elsewhen/card.h"
#include "elsewhen/error.h"

namespace elsewhen {

std::string in_words(const Text& name) {
  std::string words = name.str();
  std::ranges::replace(words, '_', ' ');
  return words;
}

std::string capitalised(std::string sentence) {
  const std::string_view word = std::string_view(sentence).substr(0, sentence.find(' '));
  if (!word.empty() && word.front() >= 'a' && word.front() <= 'z' &&
      word.find_first_of("0123456789_>") == std::string_view::npos) {
    sentence.front() = static_cast<char>(sentence.front() - 'a' + 'A');
  }
  return sentence;
}

std::string brief_label(const Value& value) {
  if (value.is(ValueType::text) || value.is(ValueType::entity)) {
    return std::string(value.view());
  }
  if (value.is(ValueType::real)) {
    constexpr double large = 1000;
    const double number = value.as_real();
    return std::abs(number) < large ? fmt::format("{:.4g}", number) : fmt::format("{:.0f}", number);
  }
  if (!value.is(ValueType::list)) {
    return to_label(value);
  }
  std::vector<std::string> items;
  std::ranges::transform(value.as_list(), std::back_inserter(items), brief_label);
  return listing(items);
}

std::optional<std::string> unit_for(const std::vector<ResourceLook>& resources, const Key& stat,
                                    const Value& amount) {
  const auto resource = std::ranges::find(resources, stat, &ResourceLook::stat);
  if (amount != Value(1) || resource == resources.end() || resource->unit.empty()) {
    return std::nullopt;
  }
  return resource->unit;
}

std::vector<Stat> arguments_of(const Text& card) {
  if (card.view().find('(') == std::string_view::npos) {
    return {};
  }
  try {
    return read_card_use(card.view()).arguments;
  } catch (const Error&) {
    return {};
  }
}

}  // namespace elsewhen
