#include "dot_graph.h"

#include <deque>
#include <optional>
#include <set>
#include <unordered_map>
#include <utility>

#include <fmt/core.h>

#include "map/map_limits.h"

namespace elsewhen {
namespace {

using Attributes = DotGraph::Attributes;

/// The graph itself, or a subgraph.
struct Scope {
  Scope* parent = nullptr;
  std::size_t depth = 0;
  Text name{};
  Attributes node_defaults{};
  Attributes edge_defaults{};
  std::set<std::size_t> nodes{};  ///< With those of its subgraphs. The graph's own stays empty.
  std::vector<Scope*> inner{};
  std::map<std::string, Scope*> inner_by_name{};
};

struct NodeEnd {
  std::size_t node = 0;
  std::string port{};
};

/// What stands on one side of an arrow.
struct End {
  std::vector<NodeEnd> listed{};
  const Scope* subgraph = nullptr;

  std::size_t size() const { return subgraph != nullptr ? subgraph->nodes.size() : listed.size(); }

  std::vector<NodeEnd> nodes() const {
    std::vector<NodeEnd> all = listed;
    if (subgraph != nullptr) {
      for (const std::size_t node : subgraph->nodes) {
        all.push_back({node});
      }
    }
    return all;
  }
};

/// Stands for the text of an edge's attribute `key`, which may be long and is compared often.
using EdgeKey = std::optional<std::size_t>;

/// What all the edges of one statement share.
struct EdgeStatement {
  const Scope* scope = nullptr;
  EdgeKey key{};
  Attributes attributes{};
  std::optional<Attributes> defaults{};  ///< Gathered for the first of them that is new.
};

/// Descends by the grammar of "DOT Language" in Graphviz's manual, with the lists of nodes that
/// Graphviz also takes. Only subgraphs recurse, and their depth has a limit.
class DotParser {
public:
  explicit DotParser(DotTokens& tokens) : tokens_(&tokens) {}

  DotGraph parse() && {
    is_strict_ = tokens_->accept("strict");
    graph_.is_directed = tokens_->accept("digraph");
    if (!graph_.is_directed) {
      tokens_->expect("graph");
    }
    if (tokens_->peek().is_name()) {
      graph_.name = name().text;
    }
    body(scopes_.emplace_back());
    note_clusters(scopes_.front());
    return std::move(graph_);
  }

private:
  /// `"a" + "b"` is one.
  DotToken name() {
    if (!tokens_->peek().is_name()) {
      throw tokens_->syntax_error();
    }
    DotToken token = tokens_->take();
    while (token.is_string() && tokens_->accept("+")) {
      if (!tokens_->peek().is_string()) {
        throw tokens_->syntax_error();
      }
      token.text += tokens_->take().text;
      token.kind = DotToken::Kind::quoted;
    }
    return token;
  }

  void body(Scope& scope) {
    tokens_->expect("{");
    while (!tokens_->accept("}")) {
      statement(scope);
      tokens_->accept(";");
    }
  }

  void statement(Scope& scope) {
    Attributes of_subgraph;  // A map has no use for them.
    Attributes& own = scope.parent == nullptr ? graph_.attributes : of_subgraph;
    if (tokens_->accept("graph")) {
      attribute_statement(own);
    } else if (tokens_->accept("node")) {
      attribute_statement(scope.node_defaults);
    } else if (tokens_->accept("edge")) {
      attribute_statement(scope.edge_defaults);
    } else if (!tokens_->peek().is_name()) {
      nodes_or_edges(scope, subgraph(scope));
    } else if (DotToken first = name(); tokens_->accept("=")) {
      apply({{first.text, std::make_shared<const DotToken>(name())}}, own);
    } else {
      nodes_or_edges(scope, node_list(scope, std::move(first)));
    }
  }

  void attribute_statement(Attributes& target) {
    if (!tokens_->peek().is("[")) {
      throw tokens_->syntax_error();
    }
    apply(attribute_lists(), target);
  }

  Attributes attribute_lists() {
    Attributes attributes;
    while (tokens_->accept("[")) {
      while (!tokens_->accept("]")) {
        const Text key = name().text;
        tokens_->expect("=");
        attributes[key] = std::make_shared<const DotToken>(name());
        if (!tokens_->accept(",")) {
          tokens_->accept(";");
        }
      }
    }
    return attributes;
  }

  End subgraph(Scope& outer) {
    if (outer.depth == deepest_group) {
      throw tokens_->refusal(fmt::format("subgraphs may nest at most {} deep", deepest_group));
    }
    std::optional<std::string> title;
    if (tokens_->accept("subgraph") && tokens_->peek().is_name()) {
      title = name().text;
    }
    Scope* nameless = nullptr;
    Scope*& scope = title ? outer.inner_by_name[*title] : nameless;
    if (scope == nullptr) {
      spend(1);
      scope = &scopes_.emplace_back(Scope{&outer, outer.depth + 1, title.value_or("")});
      outer.inner.push_back(scope);
    }
    body(*scope);
    return {.subgraph = scope};
  }

  End node_list(Scope& scope, DotToken first) {
    End end;
    for (DotToken next = std::move(first);; next = name()) {
      NodeEnd& added = end.listed.emplace_back(NodeEnd{node_named(scope, next.text)});
      if (tokens_->accept(":")) {
        added.port = name().text;
      }
      if (tokens_->accept(":")) {
        added.port += ':' + name().text;
      }
      if (!tokens_->accept(",")) {
        return end;
      }
    }
  }

  void nodes_or_edges(Scope& scope, End first) {
    std::vector<End> ends{std::move(first)};
    while (tokens_->accept(graph_.arrow())) {
      ends.push_back(tokens_->peek().is_name() ? node_list(scope, name()) : subgraph(scope));
    }
    Attributes attributes = attribute_lists();
    if (ends.size() == 1) {
      for (const NodeEnd& end : ends.front().listed) {
        apply(attributes, graph_.nodes[end.node].attributes);
      }
      return;
    }
    const EdgeKey key = take_key(attributes);
    EdgeStatement edges{&scope, key, std::move(attributes)};
    for (std::size_t index = 1; index < ends.size(); ++index) {
      join(ends[index - 1], ends[index], edges);
    }
  }

  EdgeKey take_key(Attributes& attributes) {
    const auto key = attributes.extract("key");
    if (!key) {
      return std::nullopt;
    }
    return edge_keys_.try_emplace(key.mapped()->text, edge_keys_.size()).first->second;
  }

  /// Each node of one end to each of the other.
  void join(const End& tails, const End& heads, EdgeStatement& edges) {
    const std::size_t count = tails.size() * heads.size();
    edges_named_ += count;
    if (edges_named_ > most_edges) {
      throw tokens_->refusal(too_many_edges());
    }
    if (count == 0) {
      return;
    }
    const std::vector<NodeEnd> all_heads = heads.nodes();
    for (const NodeEnd& tail : tails.nodes()) {
      for (const NodeEnd& head : all_heads) {
        if (DotGraph::Edge* edge = edge_between(tail.node, head.node, edges)) {
          const bool is_reversed = edge->tail != tail.node;
          set_port(*edge, "tailport", (is_reversed ? head : tail).port);
          set_port(*edge, "headport", (is_reversed ? tail : head).port);
          apply(edges.attributes, edge->attributes);
        }
      }
    }
  }

  void set_port(DotGraph::Edge& edge, const Text& attribute, const std::string& port) {
    if (!port.empty()) {
      const DotToken value{DotToken::Kind::quoted, port};
      apply({{attribute, std::make_shared<const DotToken>(value)}}, edge.attributes);
    }
  }

  std::size_t node_named(Scope& scope, const std::string& title) {
    const auto [entry, is_new] = nodes_.try_emplace(title, graph_.nodes.size());
    if (is_new && nodes_.size() > most_places) {
      throw tokens_->refusal(too_many_nodes());
    }
    if (is_new) {
      graph_.nodes.push_back({title});
      apply(defaults_in(scope, &Scope::node_defaults), graph_.nodes.back().attributes);
    }
    for (Scope* each = &scope; each->parent != nullptr && each->nodes.insert(entry->second).second;
         each = each->parent) {
      spend(1);
    }
    return entry->second;
  }

  /// A key, or a strict graph, leads to an edge that is there already. Null where a strict graph
  /// has one of another key.
  DotGraph::Edge* edge_between(std::size_t tail, std::size_t head, EdgeStatement& edges) {
    if (is_strict_ || edges.key) {
      const bool is_turned = !graph_.is_directed && head < tail;
      auto& known = edges_[is_turned ? std::pair(head, tail) : std::pair(tail, head)];
      const auto found = edges.key ? known.find(edges.key) : known.begin();
      if (found != known.end()) {
        return &graph_.edges[found->second];
      }
      if (is_strict_ && !known.empty()) {
        return nullptr;
      }
      known.emplace(edges.key, graph_.edges.size());
    }
    if (!edges.defaults) {
      edges.defaults = defaults_in(*edges.scope, &Scope::edge_defaults);
    }
    DotGraph::Edge& edge = graph_.edges.emplace_back(DotGraph::Edge{tail, head});
    apply(*edges.defaults, edge.attributes);
    return &edge;
  }

  /// The innermost of each name. Those that it hides are counted here, and the rest where they are
  /// applied.
  Attributes defaults_in(const Scope& scope, Attributes Scope::*kind) {
    Attributes all;
    for (const Scope* each = &scope; each != nullptr; each = each->parent) {
      for (const auto& [key, value] : each->*kind) {
        if (!all.emplace(key, value).second) {
          spend(weight_of_attribute(key.view().size()));
        }
      }
    }
    return all;
  }

  void apply(const Attributes& attributes, Attributes& target) {
    for (const auto& [key, value] : attributes) {
      // The text is shared, but will be read again for each that has it.
      spend(weight_of_attribute(key.view().size() + value->text.size()));
      target[key] = value;
    }
    if (target.size() > most_attributes) {
      throw tokens_->refusal(too_many_attributes());
    }
  }

  /// A few lines can stand for any amount of work, so all of it counts as attributes do.
  void spend(std::size_t work) {
    work_ += work;
    if (work_ > most_stats) {
      throw tokens_->refusal(too_many_stats());
    }
  }

  void note_clusters(const Scope& scope) {
    for (const Scope* inner : scope.inner) {
      note_clusters(*inner);
    }
    if (scope.name.view().starts_with("cluster")) {
      for (const std::size_t node : scope.nodes) {
        Text& cluster = graph_.nodes[node].cluster;
        cluster = cluster.empty() ? scope.name : cluster;
      }
    }
  }

  DotTokens* tokens_;
  DotGraph graph_;
  bool is_strict_ = false;
  std::deque<Scope> scopes_;
  std::unordered_map<std::string, std::size_t> nodes_;
  std::unordered_map<std::string, std::size_t> edge_keys_;
  /// By their ends and then their keys.
  std::map<std::pair<std::size_t, std::size_t>, std::map<EdgeKey, std::size_t>> edges_;
  std::size_t edges_named_ = 0;
  std::size_t work_ = 0;
};

}  // namespace

DotGraph parse_dot(DotTokens& tokens) {
  return DotParser(tokens).parse();
}

}  // namespace elsewhen
