#include <algorithm>
#include <array>
#include <cstdint>
#include <map>
#include <utility>

#include "elsewhen/error.h"
#include "elsewhen/pgn.h"

#include "pgn_comments.h"
#include "pgn_tags.h"
#include "pgn_tokens.h"
#include "pgn_words.h"

namespace elsewhen {
namespace pgn {
namespace {

bool is_termination(std::string_view text) {
  return text == "1-0" || text == "0-1" || text == "1/2-1/2" || text == "*";
}

/// The one result that both the tag and the end of the moves must give. A tag that names a winner
/// or a draw, in any spelling, counts first.
std::string result_of(const MoveTree& game) {
  if (!game.termination.empty() && !is_termination(game.termination)) {
    throw Error(ErrorKind::bad_request, "'" + game.termination + "' cannot end a game in PGN",
                {.advice = "Use 1-0, 0-1, 1/2-1/2 or *."});
  }
  const std::string tag = game.tag("Result").value_or("");
  TextCursor cursor(tag);
  cursor.skip_blanks();
  const std::string_view tagged = take_result(cursor).value_or("*");
  return tagged == "*" && !game.termination.empty() ? game.termination : std::string(tagged);
}

std::string tag_section(const MoveTree& game, const std::string& termination) {
  const auto roster = std::to_array<MoveTree::Tag>({
      {"Event", "?"},
      {"Site", "?"},
      {"Date", "????.??.??"},
      {"Round", "?"},
      {"White", "?"},
      {"Black", "?"},
      {"Result", termination},
  });
  std::map<std::string, std::string> tags{{"Result", termination}};
  for (const auto& [name, value] : game.tags) {
    tags.emplace(written_name(name), value);
  }
  std::string section;
  for (const auto& [name, fallback] : roster) {
    const auto given = tags.extract(name);
    section += tag_line({name, given ? given.mapped() : fallback});
  }
  for (const auto& [name, value] : tags) {
    section += tag_line({name, value});
  }
  return section;
}

const std::string& checked_notation(const MoveTree::Node& node) {
  if (!can_be_move(node.notation)) {
    throw Error(ErrorKind::bad_request, "the move '" + node.notation + "' cannot be written in PGN",
                {.advice = "A move must be one word that is not a number, result or annotation."});
  }
  return node.notation;
}

/// Fills lines with words. A parenthesis touches its neighbour unless the line is too short.
class LineFiller {
public:
  void add(std::string_view word) {
    const bool touches = word == ")" || after_opening_;
    after_opening_ = word == "(";
    if (!touches || pending_.size() + first_line_length(word) > longest_line) {
      flush();
    }
    pending_ += word;
  }

  std::string finish() {
    flush();
    return std::move(text_);
  }

private:
  static constexpr std::size_t longest_line = 79;

  static std::size_t first_line_length(std::string_view text) {
    return std::min(text.find('\n'), text.size());
  }

  void flush() {
    if (pending_.empty()) {
      return;
    }
    if (!text_.empty()) {
      const bool fits = column_ + 1 + first_line_length(pending_) <= longest_line;
      text_ += fits ? ' ' : '\n';
      column_ = fits ? column_ + 1 : 0;
    }
    const std::size_t last_break = pending_.rfind('\n');
    column_ = last_break == std::string::npos ? column_ + pending_.size()
                                              : pending_.size() - last_break - 1;
    text_ += std::exchange(pending_, {});
  }

  std::string text_;
  std::string pending_;  ///< Words that touch, and so move to the next line together.
  std::size_t column_ = 0;
  bool after_opening_ = false;
};

/// Writes the tree from a stack of its own, as variations may nest to any depth.
class MovetextWriter {
public:
  explicit MovetextWriter(const MoveTree& game) : game_(game) {}

  std::string write(std::size_t first_ply, const std::string& termination) {
    add_annotations(game_.nodes.at(MoveTree::root));
    std::vector<Step> steps{{Action::continue_after, MoveTree::root, first_ply}};
    while (!steps.empty()) {
      const Step step = steps.back();
      steps.pop_back();
      perform(step, steps);
    }
    lines_.add(termination);
    return lines_.finish();
  }

private:
  enum class Action : std::uint8_t { continue_after, open_variation, close_variation };

  struct Step {
    Action action;
    std::size_t node = 0;
    std::size_t ply = 0;  ///< Of the next move to be written. White's first move is ply 2.
  };

  void perform(const Step& step, std::vector<Step>& steps) {
    const MoveTree::Node& node = game_.nodes.at(step.node);
    if (step.action == Action::close_variation) {
      add_aside(")");
    } else if (step.action == Action::open_variation) {
      add_aside("(");
      add_move(node, step.ply);
      steps.push_back({Action::close_variation});
      steps.push_back({Action::continue_after, step.node, step.ply + 1});
    } else if (!node.children.empty()) {
      add_move(game_.nodes.at(node.children.front()), step.ply);
      steps.push_back({Action::continue_after, node.children.front(), step.ply + 1});
      for (std::size_t child = node.children.size() - 1; child > 0; --child) {
        steps.push_back({Action::open_variation, node.children[child], step.ply});
      }
    }
  }

  void add_move(const MoveTree::Node& node, std::size_t ply) {
    add_comments(node.comments_before);
    const bool white = ply % 2 == 0;
    if (white || !just_moved_) {
      lines_.add(std::to_string(ply / 2) + (white ? "." : "..."));
    }
    lines_.add(checked_notation(node));
    just_moved_ = true;
    add_annotations(node);
  }

  void add_annotations(const MoveTree::Node& node) {
    for (const int nag : node.nags) {
      if (nag < 0) {
        throw Error(ErrorKind::bad_request, "there is no NAG " + std::to_string(nag));
      }
      add_aside('$' + std::to_string(nag));
    }
    add_comments(node.comments);
  }

  void add_comments(const std::vector<std::string>& comments) {
    for (const std::string& comment : comments) {
      add_aside(braced(comment));
    }
  }

  /// Anything after which Black's move needs its number.
  void add_aside(std::string_view word) {
    lines_.add(word);
    just_moved_ = false;
  }

  const MoveTree& game_;
  LineFiller lines_;
  bool just_moved_ = false;
};

}  // namespace
}  // namespace pgn

std::string write_pgn(const MoveTree& game, PgnNumbering numbering) {
  const std::string termination = pgn::result_of(game);
  const std::size_t first_ply = 2 * numbering.first_number + (numbering.black_first ? 1 : 0);
  return pgn::tag_section(game, termination) + '\n' +
         pgn::MovetextWriter(game).write(first_ply, termination) + "\n\n";
}

}  // namespace elsewhen
