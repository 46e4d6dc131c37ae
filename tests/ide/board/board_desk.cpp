#include "board_desk.h"

#include <QAbstractButton>
#include <QLabel>
#include <QLineEdit>
#include <QTest>

#include "elsewhen/game_on_map.h"
#include "elsewhen/read_map.h"

#include "support/games.h"

namespace elsewhen::test {

void BoardDesk::open_board() {
  panel = &show<ide::BoardPanel>(size_);
  view = &panel->view();
}

void BoardDesk::start_board(const std::shared_ptr<const Rulebook>& game, const Settings& settings) {
  start(game, 0, settings);
  open_board();
}

void BoardDesk::sit_down(const std::shared_ptr<const Rulebook>& game, const Settings& settings) {
  {
    Match match = Match::create(file, true);
    match.start(game, {.settings = settings});
  }
  document = std::make_unique<ide::Document>(file, problems);
  cursor = std::make_unique<ide::Cursor>(*document, document->branches().front().tip_moment());
  open_board();
}

void BoardDesk::start_on_map(const char* name, const QString& map, const std::string& script) {
  close();
  file = folder / (std::to_string(++maps_) + ".db");
  start_board(game_on_map(*lua_game(script), read_map(folder.write(name, map.toStdString()))));
}

QPoint BoardDesk::beside(const char* entity, QPointF offset) const {
  return at(entity) + (offset * view->tile_size()).toPoint();
}

std::string BoardDesk::place_at(QPoint point) const {
  return view->spot_at(point).place.value_or(id("none")).str();
}

QImage BoardDesk::picture() const {
  wait_until([this] { return !view->is_animating(); });
  return view->grab().toImage();
}

void BoardDesk::click(QPoint point) {
  QTest::mouseClick(view, Qt::LeftButton, {}, point);
  settle();
}

void BoardDesk::carry(QPoint from, QPoint to) {
  drag(*view, from, to);
  settle();
}

void BoardDesk::point_at(const char* entity) {
  hover(*view, at(entity));
  settle();
}

void BoardDesk::type_keys(std::initializer_list<Qt::Key> keys) {
  for (const Qt::Key key : keys) {
    QTest::keyClick(view, key);
    settle();
  }
}

bool BoardDesk::shows(const char* name) const {
  const auto* found = panel->findChild<QWidget*>(name);
  return found != nullptr && found->isVisible();
}

QString BoardDesk::label(const char* name) const {
  return child<QLabel>(*panel, name).text();
}

std::vector<QWidget*> BoardDesk::buttons(const QString& prefix) const {
  std::vector<QWidget*> found;
  for (QWidget* each : panel->findChildren<QAbstractButton*>()) {
    if (each->isVisible() && each->isEnabled() && each->objectName().startsWith(prefix)) {
      found.push_back(each);
    }
  }
  return found;
}

QStringList BoardDesk::cards() const {
  QStringList names;
  for (const QWidget* card : buttons("card_")) {
    names << card->objectName().section('_', 1);
  }
  return names;
}

QStringList BoardDesk::seats() const {
  return widget("scoreboard").accessibleDescription().split('\n');
}

void BoardDesk::press(QWidget& target, Qt::MouseButton button) {
  ASSERT_TRUE(target.isVisible()) << target.objectName().toStdString();
  QTest::mouseClick(&target, button);
  settle();
}

void BoardDesk::enter(const char* field, const QString& text) {
  auto& line = child<QLineEdit>(*panel, field);
  QTest::keyClicks(&line, text);
  QTest::keyClick(&line, Qt::Key_Return);
  settle();
}

void BoardDesk::lift_curtain_for(const QString& name) {
  ASSERT_EQ(widget("curtain").accessibleName(), "Pass the screen to " + name);
  press("curtain");
  ASSERT_FALSE(shows("curtain"));
}

std::string BoardDesk::last_move() const {
  std::string notation;
  for (const Move& move : cursor->frame()->turn->moves) {
    if (move.kind == MoveKind::decision) {
      notation = move.notation;
    }
  }
  return notation;
}

}  // namespace elsewhen::test
