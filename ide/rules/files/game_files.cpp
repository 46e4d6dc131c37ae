#include "game_files.h"

#include <vector>

#include <QRegularExpression>
#include <QSaveFile>
#include <QStringList>

#include "elsewhen/error.h"
#include "elsewhen/file_inside.h"
#include "elsewhen/saved_board.h"
#include "elsewhen/saved_decks.h"
#include "elsewhen/text_file.h"
#include "elsewhen/utf8.h"

#include "ide/text.h"

namespace elsewhen::ide {
namespace {

namespace fs = std::filesystem;

QString extension_of(const std::string& file) {
  return to_qt(file).section('.', -1).toLower();
}

bool is_code_or_data(const std::string& file) {
  return extension_of(file) == "lua" || is_data_file(file);
}

/// The files that the code names in a `require` or a `game.data`.
std::vector<std::string> files_needed_by(const QString& code) {
  static const QRegularExpression requirement(R"(\brequire[\s(]*["']([\w./-]+)["'])");
  static const QRegularExpression data(R"(\.data[\s(]*["'](?:\./)?([^"'\n]+)["'])");
  std::vector<std::string> needed;
  for (const auto& found : requirement.globalMatch(code)) {
    needed.push_back(found.captured(1).replace('.', '/').toStdString() + ".lua");
  }
  for (const auto& found : data.globalMatch(code)) {
    needed.push_back(found.captured(1).toStdString());
  }
  return needed;
}

}  // namespace

bool is_data_file(const std::string& file) {
  return file != decks_file && file != board_file &&
         QStringList{"csv", "tsv", "json"}.contains(extension_of(file));
}

bool is_editable(const RuleSource& source, const std::string& file) {
  return file == source.entry || is_code_or_data(file);
}

std::optional<std::string> read_game_file(const fs::path& folder, const std::string& file) {
  const std::optional<fs::path> path = file_inside(folder, file);
  return path ? std::optional(decode_text(read_bytes(*path))) : std::nullopt;
}

void rewrite_game_file(const fs::path& path, const std::string& text) {
  QByteArray bytes = QByteArray::fromStdString(text);
  const std::string old = read_bytes(path);
  if (old.find("\r\n") != std::string::npos) {
    bytes.replace("\n", "\r\n");
  }
  // Without the mark, a spreadsheet would take UTF-8 for the encoding that it had saved in.
  constexpr const char* mark = "\xEF\xBB\xBF";
  if (path.extension() != ".lua" && (old.starts_with(mark) || !is_utf8(old))) {
    bytes.prepend(mark);
  }
  QSaveFile out(to_qt(path));
  if (!out.open(QIODevice::WriteOnly) || out.write(bytes) != bytes.size() || !out.commit()) {
    throw Error(ErrorKind::storage,
                "the file cannot be written: " + out.errorString().toStdString(),
                {path.string(), "The match holds the new code all the same."});
  }
}

void add_required_modules(CodeFiles& files, const RuleSource& known, const fs::path& folder) {
  QStringList unread;
  for (const auto& [file, text] : files) {
    unread << to_qt(text);
  }
  while (!unread.isEmpty()) {
    for (const std::string& file : files_needed_by(unread.takeLast())) {
      if (!is_code_or_data(file) || known.files.contains(file) || files.contains(file)) {
        continue;
      }
      if (const std::optional<std::string> text = read_game_file(folder, file)) {
        files[file] = *text;
        unread << to_qt(*text);
      }
    }
  }
}

}  // namespace elsewhen::ide
