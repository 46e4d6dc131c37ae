#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "elsewhen/text.h"

namespace elsewhen {

/// Text with blanks, such as `art/{owner}-{type}.svg`. A blank holds words with dots between them.
/// `{{` and `}}` stand for the braces themselves.
class Phrase {
public:
  using Blank = std::vector<Text>;

  /// Throws an Error for a brace without its partner, and for an empty word.
  explicit Phrase(std::string_view text);

  const std::vector<Blank>& blanks() const { return blanks_; }

  /// None if `answer`, which returns an optional string, has none for one of the blanks.
  template <typename Answer>
  std::optional<std::string> fill(const Answer& answer) const {
    std::string text = between_.front();
    for (std::size_t i = 0; i < blanks_.size(); ++i) {
      const std::optional<std::string> word = answer(std::span(blanks_[i]));
      if (!word) {
        return std::nullopt;
      }
      text += *word;
      text += between_[i + 1];
    }
    return text;
  }

private:
  std::vector<std::string> between_;  ///< One more than there are blanks.
  std::vector<Blank> blanks_;
};

}  // namespace elsewhen
