#include "sprite_draft.h"

#include <QFileInfo>

#include "elsewhen/error.h"
#include "elsewhen/text_file.h"
#include "elsewhen/utf8.h"

#include "ide/text.h"

namespace elsewhen::ide {

SpriteDraft::SpriteDraft(const RuleSource& game) {
  for (const auto& [path, bytes] : game.files) {
    if (path.starts_with("art/") && !path.ends_with(".lua")) {
      game_->source.files[path] = bytes;
    }
  }
  art_.use(game_);
}

std::string SpriteDraft::take_in(const QString& file) {
  constexpr qint64 most_bytes = qint64{8} * 1024 * 1024;
  const QFileInfo info(file);
  const std::string name = "'" + info.fileName().toStdString() + "'";
  if (!info.isFile()) {
    throw Error(ErrorKind::bad_input, "there is no file " + name);
  }
  if (info.size() > most_bytes) {
    throw Error(ErrorKind::bad_input, name + " is larger than the 8 MiB that a picture may have",
                {.advice = "Scale it down."});
  }
  std::string bytes = read_bytes(to_path(file));
  if (art_size(QByteArray::fromStdString(bytes)).isEmpty() || extension_for(bytes).empty()) {
    throw Error(ErrorKind::bad_input, name + " is not an image that a game can use",
                {.advice = "Choose a PNG, a JPEG, or an SVG that refers to no other file."});
  }
  // As the game will keep an SVG, so that adding it again finds it there.
  if (is_utf8(bytes) && bytes.find('\0') == std::string::npos) {
    bytes = decode_text(bytes);
  }
  std::string path = art_path(info.fileName(), bytes, pictures(), std::nullopt);
  game_->source.files[path] = std::move(bytes);
  // A layer that was missing may have been drawn as nothing.
  art_.use(nullptr);
  art_.use(game_);
  return path;
}

QSize SpriteDraft::size_of(const std::string& picture) const {
  const auto found = pictures().find(picture);
  return found == pictures().end() ? QSize() : art_size(QByteArray::fromStdString(found->second));
}

QPixmap SpriteDraft::draw(const std::vector<SpriteLayer>& sprite, QSize size) {
  return art_.pixmap(sprite, size);
}

}  // namespace elsewhen::ide
