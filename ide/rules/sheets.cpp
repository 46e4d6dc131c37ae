#include "sheets.h"

#include <algorithm>

#include <QStringList>

#include "elsewhen/saved_board.h"
#include "elsewhen/saved_decks.h"

#include "ide/text.h"

namespace elsewhen::ide {

bool is_code_or_data(const std::string& file) {
  const QString extension = to_qt(file).section('.', -1).toLower();
  return file != decks_file && file != board_file &&
         QStringList{"lua", "csv", "tsv", "json"}.contains(extension);
}

void Sheets::rebase(const RuleSource& source) {
  std::erase_if(sheets_, [](const auto& entry) { return !entry.second.is_typed_in(); });
  for (auto& [file, sheet] : sheets_) {
    sheet.in_rules.reset();
  }
  for (const auto& [file, content] : source.files) {
    if (is_code_or_data(file) || file == source.entry) {
      const QString text = to_qt(content);
      Sheet& sheet = sheets_.try_emplace(to_qt(file), Sheet{text, text, {}}).first->second;
      sheet.in_rules = text;
    }
  }
}

Sheet* Sheets::find(const QString& file) {
  const auto found = sheets_.find(file);
  return found == sheets_.end() ? nullptr : &found->second;
}

void Sheets::borrow(const QString& file, const QString& text) {
  if (Sheet& sheet = sheets_[file]; !sheet.is_typed_in() || sheet.text == text) {
    sheet.text = text;
    sheet.base = text;
  }
}

bool Sheets::has_typing() const {
  return std::ranges::any_of(sheets_, [](const auto& entry) { return entry.second.is_typed_in(); });
}

CodeFiles Sheets::changes() const {
  CodeFiles files;
  for (const auto& [file, sheet] : sheets_) {
    if (sheet.is_typed_in() || sheet.text != sheet.in_rules) {
      files[file.toStdString()] = sheet.text.toStdString();
    }
  }
  return files;
}

}  // namespace elsewhen::ide
