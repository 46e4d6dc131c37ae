#include "ide/art.h"

#include <algorithm>
#include <span>

#include <QPainter>
#include <QSvgRenderer>
#include <QTimer>

#include "ide/text.h"

#include "picture_checks.h"

namespace elsewhen::ide {
namespace {

/// Small pixel art stays crisp when it is blown up.
QImage fitted(const QImage& image, QSize size) {
  const bool blown_up = size.width() >= 2 * image.width() && size.height() >= 2 * image.height();
  return image.scaled(size, Qt::KeepAspectRatio,
                      blown_up ? Qt::FastTransformation : Qt::SmoothTransformation);
}

bool load_svg(QSvgRenderer& svg, const QByteArray& bytes) {
  return is_harmless_svg(bytes) && svg.load(bytes) && !svg.defaultSize().isEmpty();
}

QImage bitmap_part(const QImage& bitmap, const QRect& crop, QSize size) {
  if (!crop.isNull() && !crop.intersects(bitmap.rect())) {
    return {};
  }
  const QImage part = crop.isNull() ? bitmap : bitmap.copy(crop & bitmap.rect());
  return size.isValid() ? fitted(part, size) : part;
}

QImage svg_part(QSvgRenderer& svg, const QRect& crop, QSize size) {
  const QRect whole(QPoint(), svg.defaultSize());
  const QRect part = crop.isNull() ? whole : crop;
  if (!part.intersects(whole)) {
    return {};
  }
  constexpr QSize largest(4096, 4096);
  size = size.isValid() ? size : part.size().boundedTo(largest);
  QImage image(part.size().scaled(size, Qt::KeepAspectRatio).expandedTo({1, 1}),
               QImage::Format_ARGB32_Premultiplied);
  image.fill(Qt::transparent);
  QPainter painter(&image);
  painter.scale(static_cast<double>(image.width()) / part.width(),
                static_cast<double>(image.height()) / part.height());
  svg.render(&painter, QRectF(-part.topLeft(), svg.defaultSize()));
  return image;
}

/// `crop` is in the image's own units. If it is null, the whole image is drawn, and if it lies
/// beside the image, the result is null. Without a valid `size`, it keeps its own.
QImage render_part(const QByteArray& bytes, const QRect& crop, QSize size) {
  if (const QImage bitmap = bitmap_from(bytes); !bitmap.isNull()) {
    return bitmap_part(bitmap, crop, size);
  }
  QSvgRenderer svg;
  return load_svg(svg, bytes) ? svg_part(svg, crop, size) : QImage();
}

/// Makes the problem lead to the first line of Lua that has the words. Returns whether one has.
bool lead_to(Problem& problem, const RuleSource& source, std::string_view words) {
  for (const auto& [name, text] : source.files) {
    const std::size_t at = name.ends_with(".lua") ? text.find(words) : std::string::npos;
    if (at != std::string::npos) {
      const std::string_view before = std::string_view(text).substr(0, at);
      problem.spot = Problem::Spot::source;
      problem.file = to_qt(name);
      problem.line = 1 + static_cast<int>(std::ranges::count(before, '\n'));
      return true;
    }
  }
  return false;
}

}  // namespace

QImage render_art(const QByteArray& bytes, QSize size) {
  return render_part(bytes, {}, size);
}

QSize art_size(const QByteArray& bytes) {
  if (const QImage bitmap = bitmap_from(bytes); !bitmap.isNull()) {
    return bitmap.size();
  }
  QSvgRenderer svg;
  return load_svg(svg, bytes) ? svg.defaultSize() : QSize();
}

QRect crop_of(const SpriteLayer& layer) {
  const std::optional<SpriteLayer::Crop>& crop = layer.crop;
  const QRect part = crop ? QRect(crop->x, crop->y, crop->width, crop->height) : QRect();
  return part.isValid() ? part : QRect();
}

void Art::use(const std::shared_ptr<const GameInfo>& game) {
  if (game != game_) {
    game_ = game;
    drawn_.clear();
    drawn_pixels_ = 0;
    proportions_.clear();
    reported_.clear();
  }
}

QPixmap Art::pixmap(const std::vector<SpriteLayer>& layers, QSize size, const std::string& colour) {
  if (!game_ || layers.empty() || size.isEmpty()) {
    return {};
  }
  const QString key = QString("%1 %2 ").arg(size.width()).arg(size.height()) +
                      to_qt(colour + to_string(sprite_value(layers)));
  if (const auto known = drawn_.constFind(key); known != drawn_.constEnd()) {
    return *known;
  }
  constexpr qint64 most_pixels = 32'000'000;
  drawn_pixels_ += qint64{size.width()} * size.height();
  if (drawn_pixels_ > most_pixels) {
    drawn_.clear();
    drawn_pixels_ = 0;
  }

  QImage canvas(size, QImage::Format_ARGB32_Premultiplied);
  canvas.fill(Qt::transparent);
  bool any = false;
  constexpr std::size_t most_layers = 64;
  for (const SpriteLayer& layer : std::span(layers).first(std::min(layers.size(), most_layers))) {
    if (const QImage image = layer_image(layer, size, colour); !image.isNull()) {
      QPainter(&canvas).drawImage((size.width() - image.width()) / 2,
                                  (size.height() - image.height()) / 2, image);
      any = true;
    }
  }
  return drawn_[key] = any ? QPixmap::fromImage(canvas) : QPixmap();
}

QPixmap Art::picture(const Appearance& look, QSize size) {
  std::vector<SpriteLayer> layers = look.sprite;
  layers.insert(layers.end(), look.overlays.begin(), look.overlays.end());
  return pixmap(layers, size, look.colour);
}

QSizeF Art::proportions(const std::vector<SpriteLayer>& layers) {
  if (!game_ || layers.empty()) {
    return {0, 0};
  }
  const QString key = to_qt(to_string(sprite_value({layers.front()})));
  if (!proportions_.contains(key)) {
    constexpr QSize sample(420, 420);
    proportions_[key] = layer_image(layers.front(), sample, {}).size();
  }
  return proportions_[key];
}

QImage Art::original(const std::string& path) {
  return game_ ? layer_image({path}, {}, {}) : QImage();
}

QImage Art::layer_image(const SpriteLayer& layer, QSize size, const std::string& colour) {
  const auto file = game_->source.files.find(layer.art);
  if (file == game_->source.files.end()) {
    report(layer.art, QObject::tr("is missing. Put it in the game's art folder."));
    return {};
  }
  QByteArray bytes = QByteArray::fromStdString(file->second);
  if (!colour.empty() && layer.art.ends_with(".svg")) {
    bytes.replace("currentColor", QByteArray::fromStdString(colour));
  }
  QImage image = render_part(bytes, crop_of(layer), size);
  if (image.isNull() && !art_size(bytes).isEmpty()) {
    report(layer.art, QObject::tr("has no part where its crop lies."));
  } else if (image.isNull()) {
    report(layer.art, QObject::tr("is not a PNG, a JPEG or a self-contained SVG, or is too large "
                                  "or too involved to draw."));
  }
  return image;
}

void Art::report(const std::string& path, const QString& cause) {
  if (std::ranges::count(reported_, path) > 0) {
    return;
  }
  reported_.push_back(path);
  Problem problem{.text = QObject::tr("The art '%1' %2").arg(to_qt(path), cause)};
  // It leads to the line that names the file, or else to the look, where a pattern may.
  if (!lead_to(problem, game_->source, path)) {
    lead_to(problem, game_->source, "game.look");
  }
  QTimer::singleShot(0, problems_, [problems = problems_, problem] { problems->add(problem); });
}

}  // namespace elsewhen::ide
