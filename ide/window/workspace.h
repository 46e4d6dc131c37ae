#pragma once

#include <array>
#include <cstdint>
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
  struct Panel {
    QString title;
    QWidget* widget;
    QTabWidget* tabs;
    bool for_players;
  };

  Workspace(std::shared_ptr<Document> document, const Moment& start, Arrangement arrangement,
            QWidget* parent = nullptr);
  ~Workspace() override;

  Cursor& match_cursor() const { return *cursor_; }
  const std::shared_ptr<Document>& document() const { return document_; }
  const std::vector<Panel>& panels() const { return panels_; }
  bool has_unapplied_code() const;

  Arrangement arrangement() const { return arrangement_; }
  void arrange(Arrangement arrangement);
  /// Shows a panel, in the Design layout if the present one lacks it.
  void bring_forward(const QWidget* widget);
  void show_problems();

Q_SIGNALS:
  void arranged();
  /// Another match file, for a window of its own.
  void match_wanted(const QString& file);
  /// The file of the hosted match that it shows, to take its place.
  void whole_match_wanted(const QString& file);

private:
  template <typename Widget>
  Widget* add(Widget* widget, const QString& title, QTabWidget* tabs, bool for_players);
  void add_panels(const std::array<QTabWidget*, 5>& areas);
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

}  // namespace elsewhen::ide
