#include "yed_graphics.h"

#include <algorithm>

#include "elsewhen/spelling.h"
#include "elsewhen/stats.h"
#include "elsewhen/text_file.h"

#include "map/map_attributes.h"
#include "map/map_text.h"
#include "xml_elements.h"

namespace elsewhen {
namespace {

using Element = pugi::xml_node;

/// The first element of that name below `outer`, at any depth.
Element find(const Element& outer, std::string_view name) {
  return outer.find_node([name](const Element& inner) { return local_name(inner) == name; });
}

/// The desktop editor spells attributes in lower case, and the web editor with capitals.
std::string_view attribute_in_any_case(const Element& element, std::string_view name) {
  for (const pugi::xml_attribute& attribute : element.attributes()) {
    if (lower_case(attribute.name()) == name) {
      return attribute.value();
    }
  }
  return "";
}

double real_in(std::string_view text) {
  const Value number = number_in(text);
  constexpr double furthest = 1e15;  // So that sums stay finite.
  return number.is_nil() ? 0 : std::clamp(number.as_real(), -furthest, furthest);
}

/// A group has one drawing for when it is open, and one for when it is closed.
Element drawing_in(const Element& data) {
  const Element choices = find(data, "Realizers");
  int left = choices.attribute("active").as_int();
  for (const Element& choice : choices.children()) {
    if (choice.type() == pugi::node_element && left-- == 0) {
      return choice;
    }
  }
  return data;
}

void read_geometry(const Element& drawing, std::vector<Stat>& stats) {
  Element box = find(drawing, "Geometry");
  if (box.empty() && local_name(first_element_in(drawing)) == "RectD") {
    box = find(drawing, "RectD");
  }
  const double width = real_in(attribute_in_any_case(box, "width"));
  const double height = real_in(attribute_in_any_case(box, "height"));
  if (!number_in(attribute_in_any_case(box, "x")).is_nil()) {
    set_stat(stats, keys::x, real_in(attribute_in_any_case(box, "x")) + (width / 2));
    set_stat(stats, keys::y, real_in(attribute_in_any_case(box, "y")) + (height / 2));
  }
  if (width > 0 && height > 0) {
    set_stat(stats, "width", width);
    set_stat(stats, "height", height);
  }
}

std::string text_of_label(const Element& element) {
  const std::string_view name = local_name(element);
  std::string text;
  if (name == "NodeLabel" || name == "EdgeLabel" || name == "Label.Text") {
    text = text_in(element);
  } else if (name == "Label") {
    text = decode_text(attribute_in_any_case(element, "text"));
  }
  return lower_case(text).starts_with("<html>") ? text_of_html(text)
                                                : std::string(without_padding(text));
}

void read_colour(const Element& drawing, std::vector<Stat>& stats) {
  constexpr std::size_t digits = 6;
  const Element fill = find(drawing, "Fill");
  const Element paint = fill.empty() ? find(drawing, "LineStyle") : fill;
  std::string colour = lower_case(attribute_in_any_case(paint, "color"));
  if (const Element style = find(drawing, "ShapeNodeStyle"); !style.empty()) {
    colour = lower_case(attribute_in_any_case(style, "fill"));
    if (colour.size() > digits + 1) {
      colour.erase(1, 2);  // The web editor puts the opacity first.
    }
  }
  if (colour.starts_with('#') && colour.size() > digits &&
      attribute_in_any_case(paint, "transparent") != "true") {
    offer_stat(stats, "colour", decode_text(colour.substr(0, digits + 1)));
  }
}

void read_shape(const Element& drawing, std::vector<Stat>& stats) {
  for (const std::string_view shape :
       {attribute_in_any_case(find(drawing, "Shape"), "type"),
        attribute_in_any_case(find(drawing, "ShapeNodeStyle"), "shape")}) {
    if (!shape.empty()) {
      offer_stat(stats, "shape", decode_text(lower_case(shape)));
    }
  }
}

void read_bends(const Element& drawing, std::vector<Stat>& stats) {
  Value::List bends;
  for (const Element& point : find(drawing, "Path").children()) {
    if (local_name(point) == "Point") {
      bends.push_back(Value::list({real_in(attribute_in_any_case(point, "x")),
                                   real_in(attribute_in_any_case(point, "y"))}));
    }
  }
  for (Element bend = find(drawing, "Bend"); !bend.empty(); bend = bend.next_sibling()) {
    const std::string_view both = attribute_in_any_case(bend, "location");
    if (const std::size_t comma = both.find(','); comma != std::string_view::npos) {
      bends.push_back(
          Value::list({real_in(both.substr(0, comma)), real_in(both.substr(comma + 1))}));
    }
  }
  if (!bends.empty()) {
    offer_stat(stats, bends_key, Value::list(std::move(bends)));
  }
}

/// Nil if it is the node's middle. `end` is `s` for the source, or `t` for the target.
Value port_of(const Element& path, const std::string& end, const MapFile::Node& node) {
  const double right = real_in(attribute_in_any_case(path, end + "x"));
  const double down = real_in(attribute_in_any_case(path, end + "y"));
  const Value& x = stat_in(node.stats, keys::x);
  const Value& y = stat_in(node.stats, keys::y);
  if ((right == 0 && down == 0) || !x.is(ValueType::real) || !y.is(ValueType::real)) {
    return nil;
  }
  return Value::list({x.as_real() + right, y.as_real() + down});
}

}  // namespace

void read_yed_graphics(const Element& data, std::vector<Stat>& stats) {
  const Element drawing = drawing_in(data);
  read_geometry(drawing, stats);
  const Element label =
      drawing.find_node([](const Element& inner) { return !text_of_label(inner).empty(); });
  if (!label.empty()) {
    offer_stat(stats, "label", text_of_label(label));
  }
  read_colour(drawing, stats);
  read_shape(drawing, stats);
  read_bends(drawing, stats);
}

void add_yed_ports(const Element& element, const MapFile& map, MapFile::Edge& edge) {
  const Element path = find(element, "Path");
  const Value& inner = stat_in(edge.stats, bends_key);
  Value::List bends = inner.is(ValueType::list) ? inner.as_list() : Value::List{};
  bends.insert(bends.begin(), port_of(path, "s", map.nodes[edge.from]));
  bends.push_back(port_of(path, "t", map.nodes[edge.to]));
  std::erase(bends, nil);
  if (!bends.empty()) {
    set_stat(edge.stats, bends_key, Value::list(std::move(bends)));
  }
}

}  // namespace elsewhen
