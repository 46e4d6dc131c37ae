#include "sketch.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include <QColor>
#include <QLineF>

#include "elsewhen/look_sheet.h"
#include "elsewhen/stats.h"

#include "ide/text.h"

#include "board_stats.h"
#include "graph_layout.h"
#include "lenient_values.h"

namespace elsewhen::ide {
namespace {

using Shape = BoardMap::Shape;

/// Rooms lie closer than dots, which leaves more of the screen for their art.
constexpr double room_spacing = 1.65;
/// Nothing may be so large or so far that its pixels overflow.
constexpr double most_units = 1e5;

/// The number that a share of the others lie below. There must be one.
double quantile_of(std::vector<double> numbers, double share) {
  const auto found =
      numbers.begin() + static_cast<std::ptrdiff_t>(static_cast<double>(numbers.size()) * share);
  std::ranges::nth_element(numbers, found);
  return *found;
}

Shape shape_called(const QString& name, Shape usual) {
  static const QHash<QString, Shape> shapes{
      {"ellipse", Shape::ellipse},        {"oval", Shape::ellipse},
      {"circle", Shape::ellipse},         {"doublecircle", Shape::ellipse},
      {"point", Shape::ellipse},          {"egg", Shape::ellipse},
      {"diamond", Shape::diamond},        {"mdiamond", Shape::diamond},
      {"hexagon", Shape::hexagon},        {"octagon", Shape::octagon},
      {"triangle", Shape::triangle},      {"parallelogram", Shape::parallelogram},
      {"roundrectangle", Shape::rounded}, {"mrecord", Shape::rounded}};
  return name.isEmpty() ? usual : shapes.value(name.toLower(), Shape::box);
}

/// Returns how high a usual one is, in the sketch's units, or 0 if there are none.
double read_boxes(const World& world, BoardMap& map, const Points& points) {
  const Value& tool = world.get(world_entity, drawn_in_key);
  const bool is_graphviz = tool == Value("Graphviz");
  if (map.has_rooms || (!is_graphviz && tool != Value("yEd"))) {
    return 0;
  }
  // Graphviz gives places in points, and their sizes in inches.
  const double to_units = is_graphviz ? 72 : 1;
  std::vector<QSizeF> sizes;
  std::vector<double> heights;
  for (std::size_t i = 0; i < points.size(); ++i) {
    const EntityId& id = map.places[i].id;
    const QSizeF size(real_in(world.get(id, "width")), real_in(world.get(id, "height")));
    sizes.push_back(points[i] ? size * to_units : QSizeF());
    if (!sizes.back().isEmpty() && !world.get(id, "is_group").is_true()) {
      heights.push_back(std::min(sizes.back().width(), sizes.back().height()));
    }
  }
  const double usual = heights.empty() ? 0 : quantile_of(heights, 0.5);
  for (std::size_t i = 0; i < points.size() && usual > 0; ++i) {
    BoardMap::Place& place = map.places[i];
    place.is_group = world.get(place.id, "is_group").is_true();
    place.shape = shape_called(text_in(world.get(place.id, "shape")),
                               is_graphviz ? Shape::ellipse : Shape::rounded);
    place.size = sizes[i].isEmpty() ? QSizeF(1.5, 1)
                                    : (sizes[i] / usual).boundedTo({most_units, most_units});
  }
  return usual;
}

/// Gephi's sizes are in no fixed relation to its distances.
void read_dot_sizes(const World& world, BoardMap& map) {
  if (world.get(world_entity, drawn_in_key) != Value("Gephi")) {
    return;
  }
  std::vector<double> sizes;
  sizes.reserve(map.places.size());
  for (const BoardMap::Place& place : map.places) {
    sizes.push_back(real_in(world.get(place.id, "size")));
  }
  const double usual = sizes.empty() ? 0 : quantile_of(sizes, 0.5);
  for (std::size_t i = 0; i < sizes.size() && usual > 0; ++i) {
    map.places[i].size *= sizes[i] > 0 ? std::clamp(sizes[i] / usual, 0.5, 2.5) : 1;
  }
}

/// How far the more crowded points are from their nearest, judged by a sample. 0 if unknown.
double crowding_of(const QPolygonF& points) {
  constexpr qsizetype sample = 100;
  std::vector<double> gaps;
  for (qsizetype i = 0; i < points.size(); i += 1 + points.size() / sample) {
    double least = std::numeric_limits<double>::infinity();
    for (const QPointF& other : points) {
      const double gap = std::hypot(other.x() - points[i].x(), other.y() - points[i].y());
      least = gap > 0 ? std::min(least, gap) : least;
    }
    if (std::isfinite(least)) {
      gaps.push_back(least);
    }
  }
  return gaps.empty() ? 0 : quantile_of(gaps, 0.25);
}

double scale_for_dots(const BoardMap& map, const QPolygonF& known) {
  const QRectF span = known.boundingRect();
  const auto gaps = static_cast<double>(std::max<qsizetype>(known.size() - 1, 1));
  const double typical = std::max(std::sqrt(span.width() * span.height() / gaps),
                                  std::max(span.width(), span.height()) / gaps);
  if (typical < 1e-100) {
    return 1;
  }
  const double scale = (map.has_rooms ? room_spacing : place_spacing) / typical;
  // Dots grow with the zoom, so those that overlap in a cluster would never come apart.
  const double crowding = crowding_of(known);
  return crowding > 0 ? std::clamp(1.3 / crowding, scale, 4 * scale) : scale;
}

}  // namespace

QPolygonF known_among(const Points& points) {
  QPolygonF known;
  for (const auto& point : points) {
    if (point) {
      known.push_back(*point);
    }
  }
  return known;
}

std::string authors_colour(const World& world, const EntityId& entity) {
  for (const char* key : {"fillcolor", "color"}) {
    // Of a list the first counts, and after six digits comes the opacity.
    const QString name = text_in(world.get(entity, key)).section(':', 0, 0).section(';', 0, 0);
    if (const QColor colour(name.startsWith('#') ? name.left(7) : name);
        colour.isValid() && colour.alpha() > 0) {
      return colour.name().toStdString();
    }
  }
  return {};
}

void read_drawing(const World& world, BoardMap::Way& way) {
  if (const Value& label = world.get(way.portal, "label"); !label.is_nil()) {
    way.label = to_qt(to_label(label));
  }
  const std::string own = colour_code(text_in(world.get(way.portal, "colour")).toStdString());
  way.colour = own.empty() ? authors_colour(world, way.portal) : own;
  way.bends = points_in(world.get(way.portal, "bends"));
}

bool look_alike(const BoardMap::Way& one, const BoardMap::Way& other) {
  return one.label == other.label && one.colour == other.colour &&
         std::ranges::is_permutation(one.bends, other.bends);
}

void fit_sketch(const World& world, BoardMap& map, Points& points) {
  const QPolygonF known = known_among(points);
  const double box_height = read_boxes(world, map, points);
  map.has_boxes = box_height > 0;
  read_dot_sizes(world, map);
  const double scale = map.has_boxes ? 1 / box_height : scale_for_dots(map, known);
  const auto convert = [&, corner = known.boundingRect().topLeft()](QPointF& point) {
    const QPointF offset = (point - corner) * scale;
    point = {std::clamp(offset.x(), -most_units, most_units),
             std::clamp(map.y_up ? -offset.y() : offset.y(), -most_units, most_units)};
  };
  for (BoardMap::Way& way : map.ways) {
    if (!points[way.from] || !points[way.to]) {
      way.bends.clear();
    }
    std::ranges::for_each(way.bends, convert);
  }
  for (auto& point : points) {
    if (point) {
      convert(*point);
    }
  }
}

std::size_t drawing_signature(const World& world, const EntityId& entity) {
  static constexpr std::array<Key, 5> of_places{"width", "height", "shape", "size", "is_group"};
  static constexpr std::array<Key, 5> of_portals{"label", "colour", "color", "fillcolor", "bends"};
  std::size_t signature = 0;
  for (const Key& key : world.is(entity, kinds::portal) ? of_portals : of_places) {
    if (const Value& value = world.get(entity, key); !value.is_nil()) {
      signature = qHashMulti(signature, key.table_hash(), to_label(value));
    }
  }
  return signature;
}

}  // namespace elsewhen::ide
