#include "tilesets.h"

#include <algorithm>
#include <span>

#include "map/lenient_values.h"

namespace elsewhen::ide {
namespace {

/// In a map's pictures and the tiles cut from them: a gigabyte. Further ones are not drawn.
constexpr std::int64_t most_pixels = std::int64_t{1} << 28U;

std::int64_t pixels_of(const QImage& image) {
  return std::int64_t{image.width()} * image.height();
}

int pixels_in(const Value& value) {
  constexpr double most = 1e6;
  return qRound(std::clamp(real_in(value), 0.0, most));
}

template <typename Change>
QImage with_each_pixel(const QImage& original, const Change& change) {
  QImage image = original.convertToFormat(QImage::Format_ARGB32);
  for (int y = 0; y < image.height(); ++y) {
    const std::span row(reinterpret_cast<QRgb*>(image.scanLine(y)),
                        static_cast<std::size_t>(image.width()));
    std::ranges::transform(row, row.begin(), change);
  }
  return image.convertToFormat(QImage::Format_ARGB32_Premultiplied);
}

/// With the pixels of that colour made clear, if it is valid.
QImage without_colour(const QImage& image, const QColor& colour) {
  if (!colour.isValid()) {
    return image.convertToFormat(QImage::Format_ARGB32_Premultiplied);
  }
  return with_each_pixel(
      image, [key = colour.rgb()](QRgb pixel) { return pixel == key ? QRgb{0} : pixel; });
}

}  // namespace

QImage tinted(const QImage& image, const Value& tints) {
  QImage result = image;
  for (const Value& name : items_in(tints)) {
    if (const QColor tint(text_in(name)); tint.isValid()) {
      result = with_each_pixel(result, [by = tint.rgba()](QRgb pixel) {
        const auto part = [&](int (*of)(QRgb)) { return (of(pixel) * of(by) + 127) / 255; };
        return qRgba(part(qRed), part(qGreen), part(qBlue), part(qAlpha));
      });
    }
  }
  return result;
}

QTransform TilePicture::placing(const QRectF& box, std::string_view flip, bool on_hexagons) const {
  const auto has = [flip](char flag) { return flip.find(flag) != std::string_view::npos; };
  QPointF scale(box.width() / image.width(), box.height() / image.height());
  if (tileset.at("fillmode") == Value("preserve-aspect-fit")) {
    scale = QPointF(1, 1) * std::min(scale.x(), scale.y());
  }
  const QPointF middle = box.center() + QPointF(real_in(tileset.at("x")) * scale.x(),
                                                real_in(tileset.at("y")) * scale.y());
  QTransform transform = QTransform::fromTranslate(middle.x(), middle.y());
  const bool is_transposed = has('d') && !on_hexagons;
  if (is_transposed) {
    // It keeps its lower left corner where it was.
    const double shift = (box.height() - box.width()) / 2;
    transform.translate(shift, shift);
  } else if (on_hexagons) {
    transform.rotate((has('d') ? 60 : 0) + (has('r') ? 120 : 0));
  }
  transform.scale(has('h') ? -1 : 1, has('v') ? -1 : 1);
  if (is_transposed) {
    transform = QTransform(0, 1, 1, 0, 0, 0) * transform;
  }
  return transform.scale(scale.x(), scale.y())
      .translate(-image.width() / 2.0, -image.height() / 2.0);
}

Tilesets::Tilesets(const Value& tiled, Art& art) : art_(&art) {
  for (const Value& tileset : items_in(tiled.at("tilesets"))) {
    by_first_tile_[qRound64(real_in(tileset.at("firstgid"), 1))] = tileset;
  }
}

const QImage& Tilesets::image_of(const Value& holder) {
  const auto [known, is_new] = images_.try_emplace({holder.at("art"), holder.at("trans")});
  if (is_new && holder.at("art").is(ValueType::text) && pixels_ < most_pixels) {
    const QImage image = art_->original(std::string(holder.at("art").view()));
    const QColor unseen("#" + text_in(holder.at("trans")).remove('#'));
    known->second = without_colour(image, unseen);
    pixels_ += pixels_of(image);
  }
  return known->second;
}

QImage Tilesets::cut(const Value& tileset, std::int64_t id) {
  if (const Value& own = tileset.at("tiles").at(id); !own.at("art").is_nil()) {
    const QRect part(pixels_in(own.at("x")), pixels_in(own.at("y")), pixels_in(own.at("width")),
                     pixels_in(own.at("height")));
    const QImage& whole = image_of(own);
    return part.intersects(whole.rect()) ? whole.copy(part & whole.rect()) : whole;
  }
  const QImage& sheet = image_of(tileset);
  const QSize size(pixels_in(tileset.at("tilewidth")), pixels_in(tileset.at("tileheight")));
  const int margin = pixels_in(tileset.at("margin"));
  const int spacing = pixels_in(tileset.at("spacing"));
  if (size.isEmpty()) {
    return {};
  }
  const QSize step = size + QSize(spacing, spacing);
  const int columns = (sheet.width() - margin + spacing) / step.width();
  const int rows = (sheet.height() - margin + spacing) / step.height();
  if (columns <= 0 || id < 0 || id / columns >= rows) {
    return {};
  }
  return sheet.copy({QPoint(margin + static_cast<int>(id % columns) * step.width(),
                            margin + static_cast<int>(id / columns) * step.height()),
                     size});
}

const TilePicture* Tilesets::find(std::int64_t tile) {
  const auto [known, is_new] = tiles_.try_emplace(tile);
  if (is_new && pixels_ < most_pixels) {
    if (const auto after = by_first_tile_.upper_bound(tile); after != by_first_tile_.begin()) {
      const auto& [first, tileset] = *std::prev(after);
      const Value& frame = tileset.at("tiles").at(tile - first).at("frame");
      const std::int64_t id = frame.is(ValueType::integer) ? frame.as_integer() : tile - first;
      known->second = {cut(tileset, id), tileset};
      pixels_ += pixels_of(known->second.image);
    }
  }
  return known->second.image.isNull() ? nullptr : &known->second;
}

}  // namespace elsewhen::ide
