#include "tiled_parser.h"

#include <algorithm>
#include <map>
#include <sstream>

#include <fmt/core.h>
#include <nlohmann/json.hpp>
#include <pugixml.hpp>

#include "elsewhen/c_locale.h"
#include "elsewhen/error.h"
#include "elsewhen/text_file.h"

namespace elsewhen::tiled {
namespace {

using Json = nlohmann::json;

/// Far more than groups of layers need, and less than a Value can hold.
constexpr std::size_t deepest = 56;

/// A file's text, which is asked for the lines of its offsets in rising order.
class Source {
public:
  explicit Source(const std::filesystem::path& file)
      : file_(std::make_shared<const std::filesystem::path>(file)), text_(read_text(file)) {}

  const std::string& text() const { return text_; }

  std::size_t line_at(std::ptrdiff_t offset) {
    for (; counted_ < std::min(offset, std::ssize(text_)); ++counted_) {
      line_ += text_[static_cast<std::size_t>(counted_)] == '\n' ? 1U : 0U;
    }
    return line_;
  }

  Element element_at(std::ptrdiff_t offset, std::string name) {
    const std::size_t line = line_at(offset);
    return {.name = std::move(name), .file = file_, .line = line, .content_line = line};
  }

private:
  std::shared_ptr<const std::filesystem::path> file_;
  std::string text_;
  std::ptrdiff_t counted_ = 0;
  std::size_t line_ = 1;
};

Element from_node(Source& source, const pugi::xml_node& node, std::size_t depth) {
  Element element = source.element_at(node.offset_debug(), node.name());
  if (depth > deepest) {
    element.refuse(fmt::format("the elements are nested too deeply: the limit is {}", deepest));
  }
  for (const pugi::xml_attribute& attribute : node.attributes()) {
    element.attributes.emplace_back(attribute.name(), as_utf8(attribute.value()));
  }
  for (const pugi::xml_node& part : node.children()) {
    if (part.type() == pugi::node_element) {
      element.children.push_back(from_node(source, part, depth + 1));
    } else {
      element.content_line =
          element.content.empty() ? source.line_at(part.offset_debug()) : element.content_line;
      element.content += as_utf8(part.value());
    }
  }
  return element;
}

Element parse_xml(Source& source) {
  pugi::xml_document document;
  const pugi::xml_parse_result result = document.load_buffer(
      source.text().data(), source.text().size(), pugi::parse_default, pugi::encoding_utf8);
  if (result.status != pugi::status_ok) {
    source.element_at(result.offset, "")
        .refuse(fmt::format("the XML is broken ({})", result.description()));
  }
  return from_node(source, document.document_element(), 0);
}

/// Makes an element of each object and array, as only a SAX parser can tell their lines. Scalars
/// become attributes. The items of an array are children without names, but those of `data`, which
/// may be millions, become CSV.
class JsonTree : public nlohmann::json_sax<Json> {
public:
  explicit JsonTree(Source& source) : source_(&source), stream_(source.text()) {}

  Element read() {
    open_.push_back(here());
    const InCLocale locale;
    Json::sax_parse(stream_, this);
    return std::move(open_.front().children.at(0));
  }

  bool null() override { return add(nil); }
  bool boolean(bool truth) override { return add(truth); }
  bool number_integer(std::int64_t number) override { return add(number); }
  bool number_unsigned(std::uint64_t number) override {
    return std::in_range<std::int64_t>(number) ? add(static_cast<std::int64_t>(number))
                                               : add(static_cast<double>(number));
  }
  bool number_float(double number, const std::string& /*digits*/) override { return add(number); }
  bool string(std::string& text) override { return add(text); }
  bool binary(binary_t& /*bytes*/) override { return false; }
  bool start_object(std::size_t /*size*/) override { return open(); }
  bool start_array(std::size_t /*size*/) override {
    open();
    last_line_ = open_.back().line;
    return true;
  }
  bool end_object() override { return close(); }
  bool end_array() override { return close(); }
  bool key(std::string& name) override {
    key_ = name;
    return true;
  }
  bool parse_error(std::size_t /*offset*/, const std::string& /*token*/,
                   const Json::exception& failure) override {
    const std::string_view message = failure.what();
    const std::size_t cause = message.find(" - ");
    const std::string_view words =
        message.substr(cause == std::string_view::npos ? message.find("] ") + 2 : cause + 3);
    here().refuse(fmt::format("the JSON is broken ({:.100})", as_utf8(words)));
  }

private:
  /// The parser has read one character past a number.
  std::ptrdiff_t offset() {
    const std::streamoff read = stream_.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in);
    return read - 1;
  }

  Element here() { return source_->element_at(offset(), std::exchange(key_, {})); }

  bool open() {
    open_.push_back(here());
    if (open_.size() > deepest) {
      open_.back().refuse(fmt::format("the JSON is nested too deeply: the limit is {}", deepest));
    }
    return true;
  }

  bool close() {
    Element done = std::move(open_.back());
    open_.pop_back();
    open_.back().children.push_back(std::move(done));
    return true;
  }

  bool add(const Value& value) {
    Element& parent = open_.back();
    if (!key_.empty()) {
      parent.attributes.emplace_back(std::exchange(key_, {}), value);
    } else if (parent.name == "data") {
      const std::size_t line = source_->line_at(offset());
      parent.content.append(line - std::exchange(last_line_, line), '\n');
      parent.content += to_label(value) + ',';
    } else {
      parent.children.push_back(here());
      parent.children.back().attributes.emplace_back("", value);
    }
    return true;
  }

  Source* source_;
  std::istringstream stream_;
  std::vector<Element> open_;
  std::string key_;
  std::size_t last_line_ = 1;
};

Element beside(const Element& other, std::string name) {
  return {.name = std::move(name), .file = other.file, .line = other.line};
}

Value value_of(const Element& json) {
  if (json.has("")) {
    return json.at("");
  }
  Value::Map entries(json.attributes.begin(), json.attributes.end());
  Value::List items;
  for (const Element& part : json.children) {
    if (part.name.empty()) {
      items.push_back(value_of(part));
    } else {
      entries.emplace_back(part.name, value_of(part));
    }
  }
  if (!items.empty()) {
    return Value::list(std::move(items));
  }
  return entries.empty() ? nil : Value::map(std::move(entries));
}

/// They are a list, or before Tiled 1.2 an object.
Element properties_from(const Element& json) {
  Element list = beside(json, "properties");
  for (const auto& [name, value] : json.attributes) {
    list.children.push_back(beside(json, "property"));
    list.children.back().attributes = {{"name", name}, {"value", value}};
  }
  for (const Element& item : json.children) {
    Element& property = list.children.emplace_back(beside(item, "property"));
    property.attributes = item.attributes;
    if (const Element* members = item.child("value")) {
      property.attributes.emplace_back("value", value_of(*members));
    }
  }
  return list;
}

Element points_from(const Element& json) {
  std::string points;
  for (const Element& point : json.children) {
    points += fmt::format("{},{} ", point.number("x"), point.number("y"));
  }
  Element shape = beside(json, json.name);
  shape.attributes = {{"points", points}};
  return shape;
}

Element as_tmx(Element json, std::string name);

void add_part(Element& whole, Element part) {
  static const std::map<std::string_view, std::string> items_of{{"tilesets", "tileset"},
                                                                {"objects", "object"},
                                                                {"tiles", "tile"},
                                                                {"chunks", "chunk"},
                                                                {"animation", "frame"}};
  if (part.name == "properties") {
    whole.children.push_back(properties_from(part));
  } else if (part.name == "polygon" || part.name == "polyline") {
    whole.children.push_back(points_from(part));
  } else if (part.name == "data") {
    whole.content = std::move(part.content);
    whole.content_line = part.line;
  } else if (part.name == "layers") {
    for (Element& layer : part.children) {
      const std::string type = layer.text("type");
      whole.children.push_back(as_tmx(std::move(layer), type == "tilelayer" ? "layer" : type));
    }
  } else if (const auto item_name = items_of.find(part.name); item_name != items_of.end()) {
    Element& holder =
        part.name == "animation" ? whole.children.emplace_back(beside(part, part.name)) : whole;
    for (Element& item : part.children) {
      if (!item.name.empty()) {
        item.attributes.emplace_back("id", item.name);  // Before Tiled 1.2, tiles were an object.
      }
      holder.children.push_back(as_tmx(std::move(item), item_name->second));
    }
  } else if (part.name == "tileproperties") {
    for (const Element& properties : part.children) {
      Element& tile = whole.children.emplace_back(beside(properties, "tile"));
      tile.attributes = {{"id", properties.name}};
      tile.children.push_back(properties_from(properties));
    }
  } else {
    std::string name = part.name;
    whole.children.push_back(as_tmx(std::move(part), std::move(name)));
  }
}

/// In XML, a layer's cells and chunks are inside its `data`.
void wrap_data(Element& layer) {
  Element data = beside(layer, "data");
  data.attributes = {{"encoding", layer.has("encoding") ? layer.at("encoding") : Value("csv")},
                     {"compression", layer.at("compression")}};
  data.content = std::exchange(layer.content, {});
  data.content_line = layer.content_line;
  const auto chunks = std::ranges::stable_partition(
      layer.children, [](const Element& part) { return part.name != "chunk"; });
  std::ranges::move(chunks, std::back_inserter(data.children));
  layer.children.erase(chunks.begin(), chunks.end());
  layer.children.push_back(std::move(data));
}

Element as_tmx(Element json, std::string name) {
  json.name = std::move(name);
  json.content = json.text(json.name == "text" ? "text" : "data");
  for (Element& part : std::exchange(json.children, {})) {
    add_part(json, std::move(part));
  }
  if (json.has("image")) {
    Element& image = json.children.emplace_back(beside(json, "image"));
    image.attributes = {{"source", json.at("image")}, {"trans", json.at("transparentcolor")}};
  }
  for (const char* shape : {"ellipse", "point"}) {
    if (json.at(shape) == Value(true)) {
      json.children.push_back(beside(json, shape));
    }
  }
  if (json.name == "layer") {
    wrap_data(json);
  }
  return json;
}

Element parse_json(Source& source, const std::string& root) {
  Element json = JsonTree(source).read();
  std::string name = json.has("type") ? json.text("type") : root;
  return as_tmx(std::move(json), std::move(name));
}

}  // namespace

Element read_element(const std::filesystem::path& file, const std::string& root) {
  Source source(file);
  const std::size_t start = source.text().find_first_not_of(" \t\n");
  if (start == std::string::npos) {
    source.element_at(0, "").refuse("the file is empty");
  }
  const char first = source.text()[start];
  if (first != '<' && first != '{') {
    source.element_at(static_cast<std::ptrdiff_t>(start), "")
        .refuse(fmt::format("a Tiled {} is XML or JSON, and this is neither", root));
  }
  Element element = first == '<' ? parse_xml(source) : parse_json(source, root);
  if (element.name != root) {
    element.refuse(fmt::format("this is a '{:.40}', and not a Tiled {}", element.name, root));
  }
  return element;
}

}  // namespace elsewhen::tiled
