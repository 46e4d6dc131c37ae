#include "graph_layout.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <numeric>
#include <utility>

#include <QHash>
#include <QLineF>
#include <QPolygonF>
#include <QTransform>

namespace elsewhen::ide {
namespace {

/// The least distance between two places that are laid out together.
constexpr double clearance = 1.45;
using Nodes = std::vector<std::size_t>;

/// The n-th seed of a sunflower, which covers the plane evenly from the origin outwards.
QPointF seed(std::size_t number) {
  constexpr double golden_angle = 2.399963;
  const auto n = static_cast<double>(number);
  return std::sqrt(n) * QPointF(std::cos(n * golden_angle), std::sin(n * golden_angle));
}

/// The positions that are taken.
class Crowd {
public:
  void add(QPointF point) { taken_.insert(square_of(point), point); }

  /// Takes a free position as near as may be.
  QPointF squeeze_in(QPointF wanted, double room) {
    QPointF point = wanted;
    // A search goes on where the last one from that square ended, or hubs would cost n squared.
    for (std::size_t& tried = tried_[square_of(wanted)]; !is_free(point, room);) {
      point = wanted + 0.6 * seed(++tried);
    }
    add(point);
    return point;
  }

private:
  static QPoint square_of(QPointF point) { return (point / place_spacing).toPoint(); }

  bool is_free(QPointF point, double room) const {
    for (int around = 0; around < 9; ++around) {
      const auto [first, last] =
          taken_.equal_range(square_of(point) + QPoint(around % 3 - 1, around / 3 - 1));
      if (std::any_of(first, last, [&](QPointF other) {
            return QPointF::dotProduct(point - other, point - other) < room * room;
          })) {
        return false;
      }
    }
    return true;
  }

  QMultiHash<QPoint, QPointF> taken_;
  QHash<QPoint, std::size_t> tried_;
};

std::vector<double> distances_from(const Neighbours& graph, std::size_t start) {
  std::vector<double> distances(graph.size(), -1);
  distances[start] = 0;
  Nodes queue{start};
  for (std::size_t next = 0; next < queue.size(); ++next) {
    for (const std::size_t other : graph[queue[next]]) {
      if (distances[other] < 0) {
        distances[other] = distances[queue[next]] + 1;
        queue.push_back(other);
      }
    }
  }
  return distances;
}

struct Landmark {
  std::size_t node;
  std::vector<double> distances;
};

/// Each is the node furthest from those before. In a small graph every node is one.
std::vector<Landmark> landmarks_of(const Neighbours& graph) {
  const std::size_t count =
      std::min(graph.size(), std::max<std::size_t>(12, 20'000 / graph.size()));
  std::vector<Landmark> landmarks;
  std::vector<double> nearest = distances_from(graph, 0);
  while (landmarks.size() < count) {
    const auto node = static_cast<std::size_t>(std::ranges::max_element(nearest) - nearest.begin());
    landmarks.push_back({node, distances_from(graph, node)});
    for (std::size_t i = 0; i < nearest.size(); ++i) {
      const double distance = landmarks.back().distances[i];
      nearest[i] = landmarks.size() == 1 ? distance : std::min(nearest[i], distance);
    }
  }
  return landmarks;
}

/// Turns the drawing so that it is wider than high, as panels are.
void lay_flat(std::vector<QPointF>& points) {
  const QPointF middle =
      std::accumulate(points.begin(), points.end(), QPointF()) / static_cast<double>(points.size());
  double wider = 0;
  double slant = 0;
  for (QPointF& point : points) {
    point -= middle;
    wider += point.x() * point.x() - point.y() * point.y();
    slant += 2 * point.x() * point.y();
  }
  const QTransform turn = QTransform().rotateRadians(-std::atan2(slant, wider) / 2);
  for (QPointF& point : points) {
    point = turn.map(point);
  }
}

/// Stress majorization: each node goes, again and again, to where its distances to its neighbours
/// and to the landmarks are most like those in the graph, which must be connected.
std::vector<QPointF> unfold(const Neighbours& graph) {
  const std::vector<Landmark> marks = landmarks_of(graph);
  const auto distance = [&](std::size_t mark, std::size_t node) {
    return marks[mark % marks.size()].distances[node];
  };
  std::vector<QPointF> points;
  for (std::size_t node = 0; node < graph.size(); ++node) {
    const QPointF guess(distance(0, node) - distance(1, node),
                        distance(2, node) - distance(3, node));
    points.push_back(guess / 2 + 0.05 * seed(node % 61));
  }
  const double stands_for = static_cast<double>(graph.size()) / static_cast<double>(marks.size());
  const std::size_t rounds =
      std::clamp<std::size_t>(1'000'000 / (graph.size() * marks.size()), 8, 150);
  for (std::size_t step = 0; step < rounds * graph.size(); ++step) {
    const std::size_t node = step % graph.size();
    QPointF sum;
    double weights = 0;
    const auto heed = [&](std::size_t other, double wanted, double weight) {
      const QPointF away = points[node] - points[other];
      const double length = std::sqrt(QPointF::dotProduct(away, away)) + 1e-9;
      sum += weight * (points[other] + away * (wanted / length));
      weights += weight;
    };
    for (const std::size_t other : graph[node]) {
      heed(other, 1, 1);
    }
    for (const Landmark& mark : marks) {
      if (const double wanted = mark.distances[node]; wanted > 1) {
        heed(mark.node, wanted, stands_for / (wanted * wanted + stands_for - 1));
      }
    }
    points[node] = weights > 0 ? sum / weights : points[node];
  }
  lay_flat(points);
  Crowd crowd;
  for (QPointF& point : points) {
    point = crowd.squeeze_in(point * place_spacing, clearance);
  }
  return points;
}

/// Puts the nodes that are joined to known ones next to them.
void grow(const Neighbours& graph, std::vector<std::optional<QPointF>>& known) {
  Crowd crowd;
  Nodes queue;
  for (std::size_t node = 0; node < known.size(); ++node) {
    if (const auto& point = known[node]) {
      crowd.add(*point);
      queue.push_back(node);
    }
  }
  for (std::size_t next = 0; next < queue.size(); ++next) {
    for (const std::size_t node : graph[queue[next]]) {
      if (known[node]) {
        continue;
      }
      QPointF sum;
      double count = 0;
      for (const std::size_t other : graph[node]) {
        sum += known[other].value_or(QPointF());
        count += known[other] ? 1 : 0;
      }
      known[node] = crowd.squeeze_in(sum / count, 0.85 * place_spacing);
      queue.push_back(node);
    }
  }
}

struct Island {
  Nodes nodes;
  std::vector<QPointF> points{};
  QRectF bounds{};
};

std::vector<Island> islands_of(const Neighbours& graph,
                               const std::vector<std::optional<QPointF>>& known) {
  std::vector<Island> islands;
  constexpr std::size_t unseen = std::numeric_limits<std::size_t>::max();
  Nodes local(graph.size(), unseen);
  for (std::size_t start = 0; start < graph.size(); ++start) {
    if (known[start] || local[start] != unseen) {
      continue;
    }
    Island& island = islands.emplace_back(Island{.nodes = {start}});
    local[start] = 0;
    Neighbours part;
    while (part.size() < island.nodes.size()) {
      Nodes joined;
      for (const std::size_t other : graph[island.nodes[part.size()]]) {
        if (local[other] == unseen) {
          local[other] = island.nodes.size();
          island.nodes.push_back(other);
        }
        joined.push_back(local[other]);
      }
      part.push_back(std::move(joined));
    }
    island.points = part.size() == 1 ? std::vector{QPointF()} : unfold(part);
    island.bounds = QPolygonF(QList(island.points.begin(), island.points.end())).boundingRect();
    island.bounds.adjust(0, 0, place_spacing, place_spacing);
  }
  return islands;
}

}  // namespace

std::vector<QPointF> lay_out(const Neighbours& graph, std::vector<std::optional<QPointF>> known) {
  grow(graph, known);
  std::vector<QPointF> points(graph.size());
  QPolygonF mainland;
  for (std::size_t node = 0; node < known.size(); ++node) {
    if (const auto& point = known[node]) {
      points[node] = *point;
      mainland.push_back(*point);
    }
  }

  // The parts that are joined to nothing known go in rows, beside the rest.
  const std::vector<Island> islands = islands_of(graph, known);
  double area = 0;
  for (const Island& island : islands) {
    area += island.bounds.width() * island.bounds.height();
  }
  const QPointF corner =
      mainland.empty() ? QPointF() : mainland.boundingRect().topRight() + QPointF(place_spacing, 0);
  const double width = std::sqrt(area * (mainland.empty() ? std::numbers::phi : 0.25));
  QPointF next;
  double row_height = 0;
  for (const Island& island : islands) {
    for (std::size_t i = 0; i < island.nodes.size(); ++i) {
      points[island.nodes[i]] = corner + next + island.points[i] - island.bounds.topLeft();
    }
    row_height = std::max(row_height, island.bounds.height());
    next.rx() += island.bounds.width();
    if (next.x() >= width) {
      next = {0, next.y() + std::exchange(row_height, 0)};
    }
  }
  return points;
}

}  // namespace elsewhen::ide
