#include "picture_checks.h"

#include <algorithm>
#include <optional>
#include <vector>

#include <QBuffer>
#include <QHash>
#include <QImageReader>
#include <QXmlStreamReader>

namespace elsewhen::ide {
namespace {

/// In one picture, with all that it embeds. A few kilobytes of PNG can ask for gigabytes.
constexpr qint64 most_pixels_in_a_picture = qint64{8192} * 4096;

struct BitmapHeader {
  const char* format = nullptr;
  qint64 pixels = 0;
};

std::optional<BitmapHeader> header_of(QByteArray bytes) {
  for (const char* format : {"PNG", "JPEG", "GIF", "BMP"}) {
    QBuffer buffer(&bytes);
    QImageReader reader(&buffer, format);
    reader.setAutoDetectImageFormat(false);
    if (const QSize size = reader.canRead() ? reader.size() : QSize(); !size.isEmpty()) {
      return BitmapHeader{format, qint64{size.width()} * size.height()};
    }
  }
  return std::nullopt;
}

/// None unless it is a `data:` address with a bitmap. Qt would also take an SVG there, and follow
/// the paths in that.
std::optional<BitmapHeader> embedded_at(QStringView address) {
  const qsizetype comma = address.indexOf(u',');
  if (!address.startsWith(u"data:") || comma < 0 || comma != address.lastIndexOf(u',') ||
      !address.first(comma).endsWith(u"base64")) {
    return std::nullopt;
  }
  return header_of(QByteArray::fromBase64(address.sliced(comma + 1).toLatin1()));
}

/// What an SVG comes to once each reference is replaced by the elements of that id.
class Unfolding {
public:
  void open(const QXmlStreamAttributes& attributes) {
    constexpr qsizetype characters_an_element = 64;
    const std::size_t element = add_part(open_.back());
    open_.push_back(element);
    for (const QXmlStreamAttribute& attribute : attributes) {
      parts_[element].size += attribute.value().size() / characters_an_element;
      if (attribute.name() == u"id") {
        link(part_named(attribute.value()), element);
      } else if (attribute.name() == u"href" && attribute.value().startsWith(u'#')) {
        link(element, part_named(attribute.value().sliced(1)));
      }
    }
  }

  void close() { open_.pop_back(); }

  bool is_within_limits() { return measure(0, 0); }

private:
  /// An element, or an id, which holds all elements that have it.
  struct Part {
    std::vector<std::size_t> inner;
    qint64 size = 1;
    int height = 0;  ///< Above 0 once it has been measured, and then `size` has all within it.
  };

  void link(std::size_t outer, std::size_t inner) { parts_[outer].inner.push_back(inner); }

  std::size_t add_part(std::size_t outer) {
    parts_.emplace_back();
    link(outer, parts_.size() - 1);
    return parts_.size() - 1;
  }

  std::size_t part_named(QStringView id) {
    std::size_t& part = by_id_[id.trimmed().toString()];
    if (part == 0) {
      part = parts_.size();
      parts_.emplace_back();
    }
    return part;
  }

  /// A circle of references is too deep.
  bool measure(std::size_t index, int depth) {
    constexpr int deepest = 256;
    constexpr qint64 most_elements = 1'000'000;
    Part& part = parts_[index];
    if (part.height == 0 && depth < deepest) {
      int below = 0;
      for (const std::size_t inner : part.inner) {
        if (!measure(inner, depth + 1)) {
          return false;
        }
        part.size += parts_[inner].size;
        below = std::max(below, parts_[inner].height);
      }
      part.height = below + 1;
    }
    return part.height > 0 && depth + part.height <= deepest && part.size <= most_elements;
  }

  std::vector<Part> parts_{Part{}};  ///< The first is the document.
  std::vector<std::size_t> open_{0};
  QHash<QString, std::size_t> by_id_;
};

/// Adds the pixels of what the element embeds. False if it refers to anything else outside itself.
bool stays_inside(const QXmlStreamReader& element, qint64& pixels) {
  for (const QXmlStreamAttribute& attribute : element.attributes()) {
    const QStringView target = attribute.value();
    if (attribute.name() != u"href") {
      continue;
    }
    if (element.name() == u"image") {
      const std::optional<BitmapHeader> bitmap = embedded_at(target.trimmed());
      if (!bitmap) {
        return false;
      }
      pixels += bitmap->pixels;
    } else if (!target.startsWith(u'#') &&
               (element.name() != u"font-face-uri" || !target.startsWith(u"data:"))) {
      return false;
    }
  }
  return true;
}

}  // namespace

QImage bitmap_from(const QByteArray& bytes) {
  const std::optional<BitmapHeader> header = header_of(bytes);
  return header && header->pixels <= most_pixels_in_a_picture
             ? QImage::fromData(bytes, header->format)
             : QImage();
}

bool is_harmless_svg(const QByteArray& bytes) {
  QXmlStreamReader xml(bytes);
  Unfolding unfolding;
  qint64 pixels = 0;
  while (!xml.atEnd()) {
    xml.readNext();
    if (xml.isStartElement()) {
      if (!stays_inside(xml, pixels) || pixels > most_pixels_in_a_picture) {
        return false;
      }
      unfolding.open(xml.attributes());
    } else if (xml.isEndElement()) {
      unfolding.close();
    } else if (xml.isProcessingInstruction() &&
               xml.processingInstructionTarget() == u"xml-stylesheet") {
      return false;
    }
  }
  return !xml.hasError() && unfolding.is_within_limits();
}

}  // namespace elsewhen::ide
