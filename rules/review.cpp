#include "elsewhen/review.h"

#include <algorithm>
#include <ranges>
#include <utility>

namespace elsewhen {

std::vector<ReviewLine> review_of(const World& world, const TurnRecord& record, std::size_t after,
                                  std::size_t last, const Narrator& narrator) {
  // By the effect's number less `after`, so that the roots are at 0.
  std::vector<std::vector<std::size_t>> children(last - after + 1);
  for (std::size_t number = after + 1; number <= last; ++number) {
    const std::size_t parent = record.effects.at(number - 1).parent;
    children[parent > after && parent < number ? parent - after : 0].push_back(number);
  }
  std::vector<ReviewLine> lines;
  std::vector<std::pair<std::size_t, std::size_t>> waiting{{after, 0}};
  while (!waiting.empty()) {
    auto [number, depth] = waiting.back();
    waiting.pop_back();
    std::string sentence = number == after ? "" : narrator.effect(world, record, number);
    if (!sentence.empty()) {
      lines.push_back({depth++, std::move(sentence)});
    }
    for (const std::size_t child : std::views::reverse(children[number - after])) {
      waiting.emplace_back(child, depth);
    }
  }
  return lines;
}

std::vector<ReviewLine> review_with_decisions(const World& world, const TurnRecord& record,
                                              std::size_t after, std::size_t last,
                                              const Narrator& narrator) {
  std::vector<ReviewLine> lines;
  const auto tell_up_to = [&](std::size_t end, std::size_t indent) {
    for (ReviewLine& line : review_of(world, record, after, end, narrator)) {
      lines.push_back({line.depth + indent, std::move(line.sentence)});
    }
    after = end;
  };
  for (std::size_t number = 1; number <= record.moves.size(); ++number) {
    const Move& move = record.moves[number - 1];
    const std::size_t start = number > 1 ? record.moves[number - 2].last_effect : 0;
    if (move.kind != MoveKind::decision || start < after || start >= last) {
      continue;
    }
    if (std::string heading = narrator.decision(world, record, number); !heading.empty()) {
      tell_up_to(start, 0);
      lines.push_back({0, std::move(heading)});
      tell_up_to(std::min(move.last_effect, last), 1);
    }
  }
  tell_up_to(last, 0);
  return lines;
}

}  // namespace elsewhen
