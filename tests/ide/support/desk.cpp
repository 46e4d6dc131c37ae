#include "support/desk.h"

#include <algorithm>

#include <QApplication>
#include <QDeadlineTimer>
#include <QMouseEvent>
#include <QThread>

#include "elsewhen/import.h"
#include "elsewhen/players.h"

namespace elsewhen::test {
namespace {

void handle_events() {
  QApplication::processEvents();
  QApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
}

void send_mouse(QWidget& widget, QEvent::Type type, QPoint at, Qt::MouseButton button,
                Qt::MouseButtons held) {
  QMouseEvent event(type, at, widget.mapToGlobal(at), button, held, Qt::NoModifier);
  QApplication::sendEvent(&widget, &event);
}

}  // namespace

void wait_until(const std::function<bool()>& condition) {
  const QDeadlineTimer deadline(std::chrono::minutes(1));
  for (handle_events(); !condition(); handle_events()) {
    if (deadline.hasExpired()) {
      throw std::runtime_error("what was waited for never happened");
    }
    QThread::usleep(500);
  }
}

void settle(const std::vector<const QObject*>& roots) {
  int quiet_rounds = 0;
  wait_until([&] {
    const bool idle =
        std::ranges::all_of(roots, [](const QObject* root) { return ide::Lane::all_idle(*root); });
    quiet_rounds = idle ? quiet_rounds + 1 : 0;
    return quiet_rounds > 3;
  });
}

void drag(QWidget& widget, QPoint from, QPoint to) {
  constexpr int steps = 8;
  send_mouse(widget, QEvent::MouseButtonPress, from, Qt::LeftButton, Qt::LeftButton);
  for (int step = 1; step <= steps; ++step) {
    send_mouse(widget, QEvent::MouseMove, from + (to - from) * step / steps, Qt::NoButton,
               Qt::LeftButton);
  }
  send_mouse(widget, QEvent::MouseButtonRelease, to, Qt::LeftButton, Qt::NoButton);
}

void hover(QWidget& widget, QPoint at) {
  send_mouse(widget, QEvent::MouseMove, at, Qt::NoButton, Qt::NoButton);
}

void Desk::start(const std::shared_ptr<const Rulebook>& game, std::int64_t turns,
                 const Settings& settings) {
  close();
  {
    Match match = Match::create(file, true);
    match.run(match.start(game, {.settings = settings}), {turns, random_player()});
  }
  open();
}

void Desk::import_pgn(std::string_view pgn) {
  close();
  {
    Match match = Match::create(file, true);
    import_record(match, pgn, load_game("chess"), {});
  }
  open();
}

void Desk::open() {
  close();
  document = std::make_unique<ide::Document>(file, problems, game_folder);
  cursor = std::make_unique<ide::Cursor>(*document, document->branches().front().tip_moment());
  settle();
}

void Desk::close() {
  panels_.clear();
  cursor.reset();
  document.reset();
}

QWidget& Desk::adopt(std::unique_ptr<QWidget> panel, QSize size) {
  panel->resize(size);
  panel->show();
  panel->activateWindow();
  QWidget& shown = *panels_.emplace_back(std::move(panel));
  settle();
  return shown;
}

void Desk::settle() {
  std::vector<const QObject*> roots{document.get(), cursor.get()};
  for (const auto& panel : panels_) {
    roots.push_back(panel.get());
  }
  test::settle(roots);
}

void Desk::go(const char* moment) {
  cursor->go(document->find(moment));
  settle();
}

}  // namespace elsewhen::test
