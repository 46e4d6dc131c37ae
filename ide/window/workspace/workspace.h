#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

#include <QWidget>

#include "ide/cursor.h"

class QSplitter;
class QTabWidget;

namespace elsewhen::ide {

class BoardPanel;
class CodePanel;

enum class Arrangement : std::uint8_t {
  review,  ///< For players: the timeline, the board, the action review and the chart.
  design,  ///< Everything.
};

/// All the panels of one window, around one cursor.
class Workspace : public QWidget {
  Q_OBJECT

public:
  /// The Review layout leaves out the panels that are for designers.
  enum class Audience : std::uint8_t { everyone, designers };

  struct Panel {
    QString title;
    QWidget* widget;
    QTabWidget* tabs;
    Audience audience;
  };

  /// It starts in the layout that was last chosen for that kind of match.
  Workspace(std::shared_ptr<Document> document, const Moment& start, QWidget* parent = nullptr);
  ~Workspace() override;

  Cursor& match_cursor() const { return *cursor_; }
  const std::shared_ptr<Document>& document() const { return document_; }
  const std::vector<Panel>& panels() const { return panels_; }
  bool has_unapplied_code() const;

  Arrangement arrangement() const { return arrangement_; }
  void arrange(Arrangement arrangement);
  /// Shows a panel, in the Design layout if the present one lacks it.
  void bring_forward(const QWidget* widget);
  /// Brings forward the panel with that title, if there is one, and gives it the keyboard.
  void show_panel(const QString& title);

Q_SIGNALS:
  void arranged();
  /// Another match file, for a window of its own.
  void match_wanted(const QString& file);
  /// The file of the hosted match that it shows, to take its place.
  void whole_match_wanted(const QString& file);

private:
  template <typename Widget>
  Widget* add(Widget* widget, const QString& title, QTabWidget* tabs, Audience audience);
  void add_panels();
  void lead_to(const Problem& problem);
  void count_problems();
  void save_sizes() const;
  void apply_arrangement();

  std::shared_ptr<Document> document_;
  std::unique_ptr<Cursor> cursor_;
  Arrangement arrangement_;
  /// A game with a hand, piles or resources gets more room for its board, and sizes of its own.
  bool has_table_ = false;
  std::vector<Panel> panels_;
  QSplitter* across_;
  QSplitter* centre_;
  QSplitter* right_;
  BoardPanel* board_ = nullptr;
  CodePanel* code_ = nullptr;
  QWidget* problems_ = nullptr;
  QWidget* sql_ = nullptr;
  QWidget* console_ = nullptr;
};

/// Calls `then` at once, unless the workspace has code that was typed and not applied. In that case
/// it asks first, in a dialog of the window's. The workspace may be null.
void unless_code_is_lost(const Workspace* workspace, QWidget* window,
                         const std::function<void()>& then);

}  // namespace elsewhen::ide
