#include "exporting.h"

#include <algorithm>

#include <QFileDialog>
#include <QSaveFile>

#include "elsewhen/error.h"
#include "elsewhen/export.h"

#include "ide/text.h"

namespace elsewhen::ide {
namespace {

namespace fs = std::filesystem;

struct Format {
  std::string name;
  QString meaning;
  QString suffix;
  bool is_record = false;
  bool has_views = false;

  QString filter() const { return QString("%1 (*.%2)").arg(meaning, suffix); }
};

/// Of those that are named, the most wanted first.
std::vector<Format> formats_of(const std::vector<std::string>& names, bool for_viewer) {
  std::vector<Format> formats{
      {"sgf", QObject::tr("SGF: every branch"), "sgf", true},
      {"pgn", QObject::tr("PGN: every branch"), "pgn", true},
      {"html", QObject::tr("Web page: every branch, to step through"), "html", true, true},
      {"graphml", QObject::tr("GraphML: the board at this moment"), "graphml", false, true},
      {"dot", QObject::tr("DOT: the board at this moment"), "dot", false, true},
      {"json", QObject::tr("JSON: the line to this moment"), "json", false, true},
      {"text", QObject::tr("Text: the line to this moment"), "txt", false, true}};
  for (const std::string& name : names) {
    if (std::ranges::count(formats, name, &Format::name) == 0) {
      formats.push_back(
          {name, QObject::tr("%1: this moment").arg(to_qt(name).toUpper()), to_qt(name)});
    }
  }
  std::erase_if(formats, [&](const Format& format) {
    return std::ranges::count(names, format.name) == 0 || (for_viewer && !format.has_views);
  });
  return formats;
}

/// What was there stays whole until the new text is.
void save(const fs::path& path, const std::string& text) {
  if (std::error_code missing; fs::is_regular_file(path, missing) && looks_like_database(path)) {
    throw Error(ErrorKind::bad_request, "this is a match, and is not to be overwritten",
                {path.string(), "Export to another file."});
  }
  QSaveFile out(to_qt(path));
  if (!out.open(QIODevice::WriteOnly) || out.write(text.data(), std::ssize(text)) < 0 ||
      !out.commit()) {
    throw Error(ErrorKind::storage,
                "the file cannot be written: " + out.errorString().toStdString(), {path.string()});
  }
}

void write(Cursor& cursor, const Format& format, const QString& path) {
  cursor.document().read(
      &cursor, {},
      [&cursor, format, path, at = cursor.moment(),
       viewer = cursor.viewer()](Match& match) -> Document::Sequel {
        save(to_path(path), viewer
                                ? export_view(Outlook(match, viewer), format.name, at)
                                : export_text(match, format.name,
                                              format.is_record ? std::nullopt : std::optional(at)));
        return [&cursor, path] { Q_EMIT cursor.said(QObject::tr("Exported to %1").arg(path)); };
      });
}

void ask_for_file(Cursor& cursor, const std::vector<Format>& formats, QWidget* parent) {
  auto* dialog = new QFileDialog(parent, QObject::tr("Export"));
  dialog->setObjectName("export");
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setAcceptMode(QFileDialog::AcceptSave);
  QStringList filters;
  std::ranges::transform(formats, std::back_inserter(filters), &Format::filter);
  dialog->setNameFilters(filters);
  dialog->setDefaultSuffix(formats.front().suffix);
  dialog->selectFile(to_qt(cursor.document().file().stem()) + '.' + formats.front().suffix);
  const auto chosen = [dialog, formats] {
    const auto found = std::ranges::find(formats, dialog->selectedNameFilter(), &Format::filter);
    return found == formats.end() ? formats.front() : *found;
  };
  QObject::connect(dialog, &QFileDialog::filterSelected, dialog,
                   [dialog, chosen] { dialog->setDefaultSuffix(chosen().suffix); });
  QObject::connect(
      dialog, &QFileDialog::fileSelected, &cursor, [&cursor, formats, chosen](const QString& path) {
        // An extension that was typed counts for more than the list.
        const auto typed =
            std::ranges::find(formats, QFileInfo(path).suffix().toLower(), &Format::suffix);
        write(cursor, typed == formats.end() ? chosen() : *typed, path);
      });
  dialog->open();
}

}  // namespace

void export_match(Cursor& cursor, QWidget* parent) {
  cursor.document().read(
      &cursor, "export", [&cursor, parent, at = cursor.moment()](Match& match) -> Document::Sequel {
        return [&cursor, parent, names = export_formats(*match.rules_at(at))] {
          ask_for_file(cursor, formats_of(names, cursor.viewer().has_value()), parent);
        };
      });
}

}  // namespace elsewhen::ide
