#include "dot_graph.h"

#include <deque>
#include <optional>
#include <set>
#include <unordered_map>
#include <utility>

#include <fmt/core.h>

#include "map_limits.h"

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
    Attributes unused;
    Attributes& own = scope.parent == nullptr ? graph_.attributes : unused;
    for (const auto& [keyword, target] : {std::pair("graph", &own),
                                          {"node", &scope.node_defaults},
                                          {"edge", &scope.edge_defaults}}) {
      if (tokens_->accept(keyword)) {
        if (!tokens_->peek().is("[")) {
          throw tokens_->syntax_error();
        }
        apply(attribute_lists(), *target);
        return;
      }
    }
    if (!tokens_->peek().is_name()) {
      nodes_or_edges(scope, subgraph(scope));
    } else if (DotToken first = name(); tokens_->accept("=")) {
      apply({{first.text, std::make_shared<const DotToken>(name())}}, own);
    } else {
      nodes_or_edges(scope, node_list(scope, std::move(first)));
    }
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
    while (tokens_->accept(graph_.is_directed ? "->" : "--")) {
      ends.push_back(tokens_->peek().is_name() ? node_list(scope, name()) : subgraph(scope));
    }
    Attributes attributes = attribute_lists();
    if (ends.size() == 1) {
      for (const NodeEnd& end : ends.front().listed) {
        apply(attributes, graph_.nodes[end.node].attributes);
      }
    }
    const auto key = attributes.extract("key");
    for (std::size_t index = 1; index < ends.size(); ++index) {
      join(scope, ends[index - 1], ends[index], key ? key.mapped().get() : nullptr, attributes);
    }
  }

  void join(const Scope& scope, const End& tails, const End& heads, const DotToken* key,
            const Attributes& attributes) {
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
        if (DotGraph::Edge* edge = edge_between(scope, tail.node, head.node, key)) {
          const bool is_reversed = edge->tail != tail.node;
          set_port(*edge, "tailport", (is_reversed ? head : tail).port);
          set_port(*edge, "headport", (is_reversed ? tail : head).port);
          apply(attributes, edge->attributes);
        }
      }
    }
  }

  void set_port(DotGraph::Edge& edge, const Text& attribute, const std::string& port) {
    if (!port.empty()) {
      spend(port.size() / bytes_a_stat);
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
      graph_.nodes.push_back({title, defaults(scope, &Scope::node_defaults)});
    }
    for (Scope* each = &scope; each->parent != nullptr && each->nodes.insert(entry->second).second;
         each = each->parent) {
      spend(1);
    }
    return entry->second;
  }

  /// A key, or a strict graph, leads to an edge that is there already. Null where a strict graph
  /// has one of another key.
  DotGraph::Edge* edge_between(const Scope& scope, std::size_t tail, std::size_t head,
                               const DotToken* key) {
    if (is_strict_ || key != nullptr) {
      const bool is_turned = !graph_.is_directed && head < tail;
      auto& known = edges_[is_turned ? std::pair(head, tail) : std::pair(tail, head)];
      const std::optional<Text> title =
          key != nullptr ? std::optional<Text>(key->text) : std::nullopt;
      if (const auto found = title ? known.find(title) : known.begin(); found != known.end()) {
        return &graph_.edges[found->second];
      }
      if (is_strict_ && !known.empty()) {
        return nullptr;
      }
      spend(key != nullptr ? key->text.size() / bytes_a_stat : 0);
      known.emplace(title, graph_.edges.size());
    }
    graph_.edges.push_back({tail, head, defaults(scope, &Scope::edge_defaults)});
    return &graph_.edges.back();
  }

  Attributes defaults(const Scope& scope, Attributes Scope::*kind) {
    Attributes all = scope.parent != nullptr ? defaults(*scope.parent, kind) : Attributes();
    apply(scope.*kind, all);
    return all;
  }

  void apply(const Attributes& attributes, Attributes& target) {
    spend(attributes.size());
    for (const auto& [key, value] : attributes) {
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
  /// By their ends and then their keys.
  std::map<std::pair<std::size_t, std::size_t>, std::map<std::optional<Text>, std::size_t>> edges_;
  std::size_t edges_named_ = 0;
  std::size_t work_ = 0;
};

}  // namespace

DotGraph parse_dot(DotTokens& tokens) {
  return DotParser(tokens).parse();
}

}  // namespace elsewhen
