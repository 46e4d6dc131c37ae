#pragma once

#include <vector>

#include <QWidget>

#include "ide/cursor.h"

class QAbstractButton;
class QLabel;

namespace elsewhen::ide {

class Visit;

/// The strip above a hosted match: whose move it is, who is there, their clocks, and the way to the
/// whole match at its end.
class VisitBar : public QWidget {
  Q_OBJECT

public:
  VisitBar(Cursor& cursor, Visit& visit);

Q_SIGNALS:
  /// The file with the whole match, once that has ended.
  void match_wanted(const QString& file);

protected:
  void paintEvent(QPaintEvent* event) override;

private:
  void ask_to_forfeit();
  QString situation() const;
  QString title_of(const EntityId& player) const;
  QColor colour_of(const EntityId& player) const;
  void refresh();
  void refresh_seats();

  Cursor* cursor_;
  Visit* visit_;
  QLabel* heading_;
  QLabel* situation_;
  std::vector<QLabel*> seats_;
  QAbstractButton* present_;
  QAbstractButton* forfeit_;
  QAbstractButton* whole_;
};

}  // namespace elsewhen::ide
