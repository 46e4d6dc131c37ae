#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "elsewhen/text.h"

#include "dot_tokens.h"

namespace elsewhen {

/// A graph of the DOT language, with its defaults and subgraphs worked out as Graphviz does.
struct DotGraph {
  /// Each is a token of the file, shared by all that have it.
  using Attributes = std::map<Text, std::shared_ptr<const DotToken>>;

  struct Node {
    std::string name;
    Attributes attributes{};
    Text cluster{};  ///< The innermost that it is in.
  };

  struct Edge {
    std::size_t tail = 0;
    std::size_t head = 0;
    Attributes attributes{};
  };

  std::string name{};
  bool is_directed = false;
  Attributes attributes{};
  std::vector<Node> nodes{};  ///< Both in the order in which they first appear.
  std::vector<Edge> edges{};

  std::string_view arrow() const { return is_directed ? "->" : "--"; }
};

/// Reads the next graph. Throws an Error for a fault in it, or if it is beyond the limits of a map.
/// It is not Graphviz's own parser, whose licence cannot be joined with that of the IDE's editor.
DotGraph parse_dot(DotTokens& tokens);

}  // namespace elsewhen
