#include "tiled_assets.h"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "elsewhen/error.h"
#include "elsewhen/spelling.h"
#include "elsewhen/text_file.h"

#include "tiled_cells.h"
#include "tiled_parser.h"

namespace elsewhen::tiled {
namespace {

namespace fs = std::filesystem;

// These are the limits of a game's own art.
constexpr std::size_t mebibyte = 1U << 20U;
constexpr std::size_t largest_image = 8 * mebibyte;
constexpr std::size_t most_art = 64 * mebibyte;
constexpr std::size_t most_images = 4096;

/// A map from another machine may have that one's slashes, letter case and folders.
std::optional<fs::path> locate(const Element& reference, std::string source) {
  std::ranges::replace(source, '\\', '/');
  const fs::path home = fs::absolute(*reference.file).parent_path();
  fs::path wanted = (reference.file->parent_path() / source).lexically_normal();
  std::error_code failure;
  if (fs::is_regular_file(wanted, failure)) {
    return wanted;
  }
  for (const fs::path& path : {fs::path(source), wanted.filename()}) {
    if (const auto found = as_spelt_on_disk(home, path);
        found && fs::is_regular_file(home / *found, failure)) {
      return home / *found;
    }
  }
  return std::nullopt;
}

/// Empty for anything but a picture: a map must not draw just any file into a match.
std::string_view extension_for(std::string_view bytes) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 4> signatures{
      {{"\x89PNG", ".png"}, {"\xFF\xD8\xFF", ".jpg"}, {"GIF8", ".gif"}, {"BM", ".bmp"}}};
  for (const auto& [start, extension] : signatures) {
    if (bytes.starts_with(start)) {
      return extension;
    }
  }
  return bytes.substr(0, 1024).find("<svg") == std::string_view::npos ? "" : ".svg";
}

}  // namespace

void Assets::warn(const Element& place, const std::string& cause) {
  if (const std::optional<std::string> words = warning_filter_.admit(cause)) {
    map_->warnings.push_back(place.where() + ": " + *words);
  }
}

std::optional<fs::path> Assets::find(const Element& reference, std::string_view attribute,
                                     const std::string& what) {
  const std::string source = reference.text(attribute);
  std::optional<fs::path> file = locate(reference, source);
  if (!file) {
    warn(reference, fmt::format("the {} '{:.200}' is missing", what, source));
  }
  return file;
}

std::optional<Element> Assets::read(const fs::path& file, const std::string& root) {
  try {
    return read_element(file, root);
  } catch (const Error& failure) {
    map_->warnings.push_back(
        fmt::format("{}: the {} is left out: {}", failure.where(), root, failure.cause()));
    return std::nullopt;
  }
}

Value Assets::keep(const Element& image, const std::string& name, std::string bytes) {
  const std::string_view extension = extension_for(bytes);
  if (extension.empty()) {
    warn(image, fmt::format("the image '{}' is not a PNG, JPEG, GIF, BMP or SVG", name));
    return nil;
  }
  if (art_bytes_ + bytes.size() > most_art || map_->art.size() == most_images) {
    warn(image, fmt::format("images are left out: a map may have {}, with {} MiB in all",
                            most_images, most_art / mebibyte));
    return nil;
  }
  const std::string stem = "art/map/" + decode_text(fs::path(name).stem().string());
  std::string path = stem + std::string(extension);
  for (int number = 2; map_->art.contains(path); ++number) {
    path = fmt::format("{}-{}{}", stem, number, extension);
  }
  art_bytes_ += bytes.size();
  map_->art.emplace(path, std::move(bytes));
  return path;
}

Value Assets::art_of(const Element& image) {
  if (const Element* embedded = image.child("data")) {
    return keep(image, "embedded", from_base64(*embedded));
  }
  const std::optional<fs::path> file =
      image.text("source").empty() ? std::nullopt : find(image, "source", "image");
  if (!file) {
    return nil;
  }
  const auto [known, is_new] = art_by_file_.try_emplace(*file);
  const std::string name = file->filename().string();
  if (std::error_code failure; is_new && fs::file_size(*file, failure) > largest_image) {
    warn(image, fmt::format("the image '{}' is left out: it has more than {} MiB", name,
                            largest_image / mebibyte));
  } else if (is_new) {
    try {
      known->second = keep(image, name, read_bytes(*file));
    } catch (const Error& unreadable) {
      warn(image, fmt::format("the image '{}' is left out: {}", name, unreadable.cause()));
    }
  }
  return known->second;
}

void Assets::add_image(Value::Map& entries, const Element& holder) {
  if (const Element* image = holder.child("image")) {
    entries.emplace_back("art", art_of(*image));
    image->copy_texts(entries, {"trans"});
  }
}

void Assets::read_tiles(Tileset& tileset, const Element& definition, Value::Map& entries) {
  Value::Map drawn;
  for (const Element& element : definition.children) {
    if (element.name != "tile") {
      continue;
    }
    const std::int64_t id = element.integer("id", 0, largest_tile);
    Tileset::Tile& tile = tileset.tiles[id];
    tile.class_name = tile.class_name.is_nil() ? element.class_name() : tile.class_name;
    std::ranges::move(element.properties(), std::back_inserter(tile.properties));

    Value::Map look;
    add_image(look, element);
    element.copy_numbers(look, {"x", "y", "width", "height"});
    if (const Element* frames = element.child("animation");
        frames != nullptr && !frames->children.empty()) {
      look.emplace_back("frame", frames->children.front().integer("tileid", 0, largest_tile));
    }
    if (!look.empty()) {
      drawn.emplace_back(id, Value::map(std::move(look)));
    }
  }
  entries.emplace_back("tiles", drawn.empty() ? nil : Value::map(std::move(drawn)));
}

void Assets::add_tileset(const Element& reference) {
  Tileset tileset{.first = reference.integer("firstgid", 1, largest_tile, 1)};
  std::optional<Element> external;
  if (const auto file =
          reference.has("source") ? find(reference, "source", "tileset") : std::nullopt) {
    tileset.file = *file;
    external = read(*file, "tileset");
  }
  const Element& definition = external ? *external : reference;
  Value::Map entries{{"firstgid", tileset.first}, {"properties", as_map(definition.properties())}};
  definition.copy_texts(entries, {"name", "objectalignment", "tilerendersize", "fillmode"});
  definition.copy_numbers(entries, {"tilewidth", "tileheight", "margin", "spacing"});
  if (const Element* offset = definition.child("tileoffset")) {
    offset->copy_numbers(entries, {"x", "y"});
  }
  add_image(entries, definition);
  read_tiles(tileset, definition, entries);
  tileset.alignment = definition.text("objectalignment");
  tileset.description = Value::map(std::move(entries));
  const std::int64_t first = tileset.first;
  tilesets_[first] = std::move(tileset);
}

const Tileset* Assets::tileset_of(std::int64_t tile) const {
  const auto after = tilesets_.upper_bound(tile);
  return after == tilesets_.begin() ? nullptr : &std::prev(after)->second;
}

const Tileset::Tile* Assets::find_tile(std::int64_t tile) const {
  const Tileset* tileset = tileset_of(tile);
  if (tileset == nullptr) {
    return nullptr;
  }
  const auto found = tileset->tiles.find(tile - tileset->first);
  return found == tileset->tiles.end() ? nullptr : &found->second;
}

Value Assets::describe_tilesets() const {
  Value::List descriptions;
  for (const auto& [first, tileset] : tilesets_) {
    descriptions.push_back(tileset.description);
  }
  return Value::list(std::move(descriptions));
}

std::optional<Element> Assets::read_template(const fs::path& file) {
  const std::optional<Element> root = read(file, "template");
  const Element* found = root ? root->child("object") : nullptr;
  if (!root || found == nullptr) {
    return std::nullopt;
  }
  // A template numbers its tile by itself.
  Element object = *found;
  const std::int64_t tile = object.integer("gid", 0, largest_flagged_tile);
  std::erase_if(object.attributes, [](const auto& attribute) { return attribute.first == "gid"; });
  if (const Element* own = root->child("tileset"); own != nullptr && tile != 0) {
    const fs::path source = locate(*own, own->text("source")).value_or("");
    for (const auto& [first, tileset] : tilesets_) {
      if (std::error_code missing; fs::equivalent(tileset.file, source, missing)) {
        object.attributes.emplace_back("gid",
                                       tile - own->integer("firstgid", 1, largest_tile, 1) + first);
      }
    }
  }
  return object;
}

Element Assets::completed(Element object) {
  const auto file = object.has("template") ? find(object, "template", "template") : std::nullopt;
  if (!file) {
    return object;
  }
  if (!templates_.contains(*file)) {
    templates_.emplace(*file, read_template(*file));
  }
  const std::optional<Element>& model = templates_.at(*file);
  if (!model) {
    return object;
  }
  // Of attributes and shapes the first counts, and of properties the last.
  std::ranges::copy(model->attributes, std::back_inserter(object.attributes));
  for (const Element& part : model->children) {
    const auto own = std::ranges::find(object.children, part.name, &Element::name);
    if (own == object.children.end()) {
      object.children.push_back(part);
    } else if (part.name == "properties") {
      own->children.insert(own->children.begin(), part.children.begin(), part.children.end());
    }
  }
  return object;
}

}  // namespace elsewhen::tiled
