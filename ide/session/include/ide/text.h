#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <string_view>

#include <QString>

#include "elsewhen/value.h"

/// The engine's text as Qt's. QString::toStdString() goes the other way.

namespace elsewhen::ide {

inline QString to_qt(std::string_view text) {
  return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}
inline QString to_qt(const std::string& text) {
  return QString::fromStdString(text);
}
inline QString to_qt(const Text& text) {
  return to_qt(text.view());
}
inline QString to_qt(const EntityId& entity) {
  return to_qt(entity.view());
}
inline QString to_qt(const std::filesystem::path& path) {
  return to_qt(path.string());
}

inline std::filesystem::path to_path(const QString& path) {
  return path.toStdString();
}

/// With its first letter as a capital.
QString capitalised(const QString& text);
/// A clause, such as an error's cause, with a capital and a full stop.
QString as_sentence(std::string_view clause);

/// "12,500".
QString with_commas(std::size_t count);
/// "1 turn", or "12,500 turns".
QString counted(std::int64_t count, const QString& one, const QString& many);

}  // namespace elsewhen::ide
