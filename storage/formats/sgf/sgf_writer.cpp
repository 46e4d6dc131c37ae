#include <algorithm>
#include <ranges>
#include <utility>

#include "elsewhen/sgf.h"
#include "elsewhen/spelling.h"

namespace elsewhen {
namespace {

bool is_writable(const SgfNode::Property& property, bool at_root) {
  const std::string& name = property.name;
  const auto belongs = [](char letter) {
    return is_ascii_capital(letter) || is_ascii_digit(letter) || letter == '_';
  };
  // A second CA anywhere would mislead a reader.
  return !name.empty() && is_ascii_capital(name.front()) && std::ranges::all_of(name, belongs) &&
         name != "CA" && (!at_root || (name != "GM" && name != "FF"));
}

class SgfWriter {
public:
  explicit SgfWriter(const SgfGame& game) : game_(&game) {}

  /// With a stack of its own, as variations may nest to any depth.
  std::string write() && {
    std::vector<std::optional<std::size_t>> waiting{SgfGame::root};  // None stands for a `)`.
    while (!waiting.empty()) {
      const std::optional<std::size_t> first = waiting.back();
      waiting.pop_back();
      if (!first) {
        text_ += ')';
        continue;
      }
      const SgfNode& last = write_sequence(*first);
      waiting.emplace_back();
      for (const std::size_t child : std::views::reverse(last.children)) {
        waiting.emplace_back(child);
      }
    }
    return std::move(text_) + '\n';
  }

private:
  /// Returns the node at which it ends or branches.
  const SgfNode& write_sequence(std::size_t first) {
    const bool at_root = first == SgfGame::root;
    text_ += at_root ? "(;GM[1]FF[4]CA[UTF-8]" : "\n(;";
    const SgfNode* node = &game_->nodes[first];
    write_properties(*node, at_root);
    while (node->children.size() == 1) {
      node = &game_->nodes[node->children.front()];
      text_ += "\n;";
      write_properties(*node, false);
    }
    return *node;
  }

  void write_properties(const SgfNode& node, bool at_root) {
    for (const SgfNode::Property& property : node.properties) {
      if (!is_writable(property, at_root)) {
        continue;
      }
      std::string_view name = property.name;
      for (const std::string& value : property.values) {
        break_long_line();
        text_ += std::exchange(name, "");
        write_value(value, property.name == "LB" || property.name == "FG");
      }
    }
  }

  /// Only between values, as not every reader knows soft line breaks.
  void break_long_line() {
    constexpr std::size_t long_line = 72;
    if (text_.size() - (text_.rfind('\n') + 1) >= long_line) {
      text_ += '\n';
    }
  }

  /// In a pair, the first colon divides and the others are text.
  void write_value(std::string_view value, bool is_pair) {
    text_ += '[';
    bool escapes_colons = false;
    // A reader that forgives an unescaped [2k] would pair an open bracket with the value's end.
    const std::size_t after_last_close = value.rfind(']') + 1;
    for (std::size_t at = 0; at < value.size(); ++at) {
      const char byte = value[at];
      if (byte == ']' || byte == '\\' || (byte == '[' && at >= after_last_close) ||
          (byte == ':' && std::exchange(escapes_colons, is_pair))) {
        text_ += '\\';
      }
      text_ += byte;
    }
    text_ += ']';
  }

  const SgfGame* game_;
  std::string text_;
};

}  // namespace

std::string write_sgf(const SgfGame& game) {
  return SgfWriter(game).write();
}

}  // namespace elsewhen
