#include "elsewhen/review.h"

#include <ranges>
#include <utility>

namespace elsewhen {

std::vector<ReviewLine> review_of(const World& world, const TurnRecord& record, std::size_t after,
                                  std::size_t last, const Narrator& narrator) {
  // By the effect's number less `after`, so that the roots are at 0.
  std::vector<std::vector<std::size_t>> children(last - after + 1);
  for (std::size_t number = after + 1; number <= last; ++number) {
    const Effect& effect = record.effects.at(number - 1);
    if (!effect.rule.empty() || effect.card != Text("next_player")) {
      const bool has_parent = effect.parent > after && effect.parent < number;
      children[has_parent ? effect.parent - after : 0].push_back(number);
    }
  }
  std::vector<ReviewLine> lines;
  std::vector<std::pair<std::size_t, std::size_t>> waiting{{after, 0}};
  while (!waiting.empty()) {
    auto [number, depth] = waiting.back();
    waiting.pop_back();
    std::string sentence = number == after ? "" : narrator(world, record, number);
    if (!sentence.empty()) {
      lines.push_back({depth++, std::move(sentence)});
    }
    for (const std::size_t child : std::views::reverse(children[number - after])) {
      waiting.emplace_back(child, depth);
    }
  }
  return lines;
}

}  // namespace elsewhen
