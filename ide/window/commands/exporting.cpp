#include "exporting.h"

#include <algorithm>

#include <QFileDialog>

#include "elsewhen/export.h"

#include "ide/save_export.h"
#include "ide/text.h"

namespace elsewhen::ide {
namespace {

struct Format {
  std::string name;
  QString meaning;
  QString suffix;
  bool is_record = false;  ///< Whether it holds every branch.
  bool has_views = false;  ///< Whether it can hold just what a viewer knows.

  QString filter() const { return QString("%1 (*.%2)").arg(meaning, suffix); }
};

/// Of those that are named, the most wanted first.
std::vector<Format> formats_of(const std::vector<std::string>& names, bool for_viewer) {
  constexpr bool every_branch = true;
  constexpr bool one_moment = false;
  constexpr bool also_views = true;
  std::vector<Format> formats{
      {"sgf", QObject::tr("SGF: every branch"), "sgf", every_branch},
      {"pgn", QObject::tr("PGN: every branch"), "pgn", every_branch},
      {"html", QObject::tr("Web page: every branch, to step through"), "html", every_branch,
       also_views},
      {"graphml", QObject::tr("GraphML: the board at this moment"), "graphml", one_moment,
       also_views},
      {"dot", QObject::tr("DOT: the board at this moment"), "dot", one_moment, also_views},
      {"json", QObject::tr("JSON: the line to this moment"), "json", one_moment, also_views},
      {"text", QObject::tr("Text: the line to this moment"), "txt", one_moment, also_views}};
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

void write(Cursor& cursor, const Format& format, const QString& path) {
  const auto job = [&cursor, format, path, at = cursor.moment(),
                    viewer = cursor.viewer()](Match& match) -> Document::Sequel {
    const std::optional<Moment> until = format.is_record ? std::nullopt : std::optional(at);
    save_export(to_path(path), viewer ? export_view(Outlook(match, viewer), format.name, at)
                                      : export_text(match, format.name, until));
    return [&cursor, path] { Q_EMIT cursor.said(QObject::tr("Exported to %1").arg(path)); };
  };
  cursor.document().read(&cursor, {}, job);
}

void ask_where_to_export(Cursor& cursor, const std::vector<Format>& formats, QWidget* parent) {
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
          ask_where_to_export(cursor, formats_of(names, cursor.viewer().has_value()), parent);
        };
      });
}

}  // namespace elsewhen::ide
