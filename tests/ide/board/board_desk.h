#pragma once

#include <initializer_list>
#include <memory>
#include <string>
#include <vector>

#include <QImage>

#include "ide/board_panel.h"

#include "support/desk.h"

namespace elsewhen::test {

inline EntityId id(const char* name) {
  return EntityId(name);
}

/// A board panel on a real match, and a user's hands. Each act waits for all that follows from it.
class BoardDesk : public Desk {
protected:
  explicit BoardDesk(QSize size = {720, 440}) : size_(size) {}

  /// Shows another panel on the match that is open.
  void open_board();
  void start_board(const std::shared_ptr<const Rulebook>& game, const Settings& settings = {});
  /// The same, but the panel is there before the first frame, as it is in a window.
  void sit_down(const std::shared_ptr<const Rulebook>& game, const Settings& settings = {});
  /// Starts a new match of the script on the map, which is written to a file of that name.
  void start_on_map(const char* name, const QString& map, const std::string& script = "");

  // The board.

  QPoint at(const char* entity) const { return view->position_of(id(entity)); }
  /// `offset` is in tiles.
  QPoint beside(const char* entity, QPointF offset) const;
  /// "none" if there is no place.
  std::string place_at(QPoint point) const;
  /// Once things have come to rest.
  QImage picture() const;
  QColor colour_at(QPoint point) const { return picture().pixelColor(point); }
  void click(QPoint point);
  void carry(QPoint from, QPoint to);
  void point_at(const char* entity);
  void type_keys(std::initializer_list<Qt::Key> keys);

  // The panel's other parts, by their object names.

  QWidget& widget(const char* name) const { return child<QWidget>(*panel, name); }
  bool shows(const char* name) const;
  QString label(const char* name) const;
  /// The visible, enabled buttons whose names start so.
  std::vector<QWidget*> buttons(const QString& prefix) const;
  /// The names of the cards that can be seen.
  QStringList cards() const;
  /// The scoreboard's line for each player.
  QStringList seats() const;
  /// It must be visible.
  void press(QWidget& target, Qt::MouseButton button = Qt::LeftButton);
  void press(const char* name) { press(widget(name)); }
  /// Types into a field, and presses Enter.
  void enter(const char* field, const QString& text);
  /// The curtain must be down for that player.
  void lift_curtain_for(const QString& name);

  // The match.

  const World& world() const { return *cursor->frame()->world; }
  /// The notation of the last decision in the cursor's turn. Empty if there is none.
  std::string last_move() const;

  ide::BoardPanel* panel = nullptr;
  ide::BoardView* view = nullptr;

private:
  QSize size_;
  int maps_ = 0;
};

/// Whether a card shows that a click would play it.
inline bool is_lit(const QWidget& card) {
  return card.cursor() == Qt::PointingHandCursor;
}

}  // namespace elsewhen::test
