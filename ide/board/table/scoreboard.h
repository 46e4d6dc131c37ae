#pragma once

#include <QWidget>

#include "ide/art.h"

namespace elsewhen::ide {

/// Every player's resources and team, whose turn it is, and who is out.
class Scoreboard : public QWidget {
public:
  explicit Scoreboard(Art& art);

  /// `deciding` are the players who may decide now.
  void show_frame(const Frame& frame, const std::vector<EntityId>& deciding);
  /// As a banner, each player takes one line and not two.
  void set_flat(bool flat);

protected:
  bool event(QEvent* event) override;
  void paintEvent(QPaintEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;

private:
  struct Amount {
    QString title;
    QString text;
    std::string art;
  };

  struct Seat {
    QString name;
    QString team;
    QColor colour;
    bool is_to_move = false;
    bool is_out = false;
    QString state{};  ///< Such as "to move".
    std::vector<Amount> amounts{};

    QString in_words() const;
  };

  int amounts() const;
  /// Whether amounts lie beside the names.
  bool is_one_line() const;
  int columns() const;
  QRect area_of(int seat) const;
  void fit_height();
  void paint_seat(QPainter& painter, const QRectF& area, const Seat& seat);
  /// With the state or the team in the room that the name leaves.
  void paint_name(QPainter& painter, QRectF line, const Seat& seat);
  void paint_amounts(QPainter& painter, const QRectF& line, const Seat& seat);

  Art* art_;
  std::vector<Seat> seats_;
  bool is_flat_ = false;
};

}  // namespace elsewhen::ide
