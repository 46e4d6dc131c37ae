#include "dot_limits.h"

#include <algorithm>
#include <unordered_set>
#include <utility>
#include <vector>

#include <fmt/core.h>

#include "elsewhen/spelling.h"

#include "map_attributes.h"
#include "map_limits.h"

namespace elsewhen {
namespace {

bool is_in_name(char byte) {
  return is_word_character(byte) || byte == '.' || static_cast<unsigned char>(byte) >= 0x80;
}

std::size_t length_through(std::string_view text, std::string_view end) {
  const std::size_t at = text.find(end, 1);
  return at == std::string_view::npos ? text.size() : at + end.size();
}

/// Of the name, string, comment or sign that the text starts with.
std::size_t token_length(std::string_view text) {
  std::size_t length = 1;
  if (text.starts_with('"')) {
    while (length < text.size() && text[length] != '"') {
      length += text[length] == '\\' ? 2U : 1U;
    }
    return std::min(length + 1, text.size());
  }
  if (text.starts_with('<')) {
    for (std::size_t open = 1; length < text.size() && open > 0; ++length) {
      open = open + (text[length] == '<' ? 1 : 0) - (text[length] == '>' ? 1 : 0);
    }
    return length;
  }
  if (text.starts_with("/*")) {
    return 1 + length_through(text.substr(1), "*/");
  }
  if (text.starts_with("//") || text.starts_with('#')) {
    return length_through(text, "\n");
  }
  if (text.starts_with("--") || text.starts_with("->")) {
    return 2;
  }
  return std::max(
      length, static_cast<std::size_t>(std::ranges::find_if_not(text, is_in_name) - text.begin()));
}

/// cgraph's scanner starts a line of a string or comment anew each time that it refills its buffer.
constexpr std::size_t longest_piece = std::size_t{256} * 1024;

bool has_too_long_a_line(std::string_view token) {
  while (token.size() > longest_piece) {
    const std::size_t end = token.find('\n');
    if (end > longest_piece) {
      return true;
    }
    token.remove_prefix(end + 1);
  }
  return false;
}

class Surveyor {
public:
  /// The cause for a refusal, once a token is one too many.
  std::string take(std::string_view token) {
    const char first = token.front();
    if (first == '=') {
      attributes_.insert(last_name_);
    } else if (first == '[' || first == ']') {
      is_in_attributes_ = first == '[';
    } else if (first == '{') {
      scopes_.emplace_back();
    } else if (first == '}' && scopes_.size() > 1) {
      const std::size_t nodes = scopes_.back().nodes;
      scopes_.pop_back();
      add_end(nodes);
    } else if (token == "--" || token == "->") {
      scopes_.back().tails = scopes_.back().last_end;
    } else if (is_in_name(first) || first == '"' || first == '<') {
      add_name(token);
    }
    if (has_too_long_a_line(token)) {
      return fmt::format("a name, string or comment may have at most {} bytes on one line",
                         longest_piece);
    }
    if (attributes_.size() > most_attributes) {
      return fmt::format("a DOT file may name at most {} attributes", most_attributes);
    }
    if (scopes_.size() > deepest_group + 2) {
      return fmt::format("subgraphs may nest at most {} deep", deepest_group);
    }
    return edges_ > most_edges ? too_many_edges() : "";
  }

private:
  /// What stands between a pair of braces. A node counts each time that it is named.
  struct Scope {
    std::size_t nodes = 0;
    std::size_t last_end = 0;  ///< The nodes of the latest name or subgraph.
    std::size_t tails = 0;     ///< The nodes before an arrow that waits for its heads.
  };

  void add_name(std::string_view name) {
    const bool names_subgraph = std::exchange(last_name_, name) == "subgraph";
    if (!is_in_attributes_ && !names_subgraph && name != "subgraph") {
      add_end(1);
    }
  }

  /// `{a b} -> {c d}` is four edges.
  void add_end(std::size_t nodes) {
    Scope& scope = scopes_.back();
    edges_ += std::exchange(scope.tails, 0) * nodes;
    scope.last_end = nodes;
    scope.nodes += nodes;
  }

  std::vector<Scope> scopes_ = std::vector<Scope>(1);  ///< The file, the graph, and subgraphs.
  std::unordered_set<std::string_view> attributes_;
  std::string_view last_name_;
  bool is_in_attributes_ = false;
  std::size_t edges_ = 0;
};

}  // namespace

void check_dot_limits(const std::string& name, std::string_view text) {
  Surveyor surveyor;
  for (std::size_t at = 0; at < text.size();) {
    const std::string_view token = text.substr(at, token_length(text.substr(at)));
    if (std::string cause = surveyor.take(token); !cause.empty()) {
      throw broken_map(name, line_at(text, at), std::move(cause));
    }
    at += token.size();
  }
}

}  // namespace elsewhen
