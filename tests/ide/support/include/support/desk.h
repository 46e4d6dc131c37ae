#pragma once

#include <functional>
#include <memory>
#include <ostream>
#include <stdexcept>

#include <QWidget>
#include <gtest/gtest.h>

#include "ide/cursor.h"

#include "support/files.h"

inline void PrintTo(const QString& text, std::ostream* out) {
  *out << '"' << text.toStdString() << '"';
}

namespace elsewhen::test {

/// Handles events until the condition holds. Throws if it has not within a minute.
void wait_until(const std::function<bool()>& condition);

/// Handles events until all lanes under the roots are idle, and nothing more follows from that.
void settle(const std::vector<const QObject*>& roots);

/// The descendant with that object name. Throws if there is none.
template <typename Child>
Child& child(const QObject& parent, const char* name) {
  auto* found = parent.findChild<Child*>(name);
  if (found == nullptr) {
    throw std::runtime_error(std::string("there is no widget called ") + name);
  }
  return *found;
}

/// Presses the left button at one point of a widget, moves in steps, and lets go at another. The
/// second may lie outside the widget, as it can for a mouse.
void drag(QWidget& widget, QPoint from, QPoint to);

/// Moves the mouse to a point of a widget, with no button held.
void hover(QWidget& widget, QPoint at);

/// A real match file, open as a window would have it, for trying one panel at a time.
class Desk : public testing::Test {
protected:
  ~Desk() override { close(); }

  /// Starts a match, runs it with random players, and opens it at its tip.
  void start(const std::shared_ptr<const Rulebook>& game, std::int64_t turns = 0,
             const Settings& settings = {});
  void import_pgn(std::string_view pgn);
  /// Opens `file`, at the tip of its first branch.
  void open();
  void close();

  /// Shows a new panel on the cursor. It lives until close().
  template <typename Panel>
  Panel& show(QSize size = {800, 600}) {
    auto panel = std::make_unique<Panel>(*cursor);
    return static_cast<Panel&>(adopt(std::move(panel), size));
  }

  void settle();
  void go(const char* moment);
  /// The name of the moment on show.
  QString here() const { return document->name(cursor->frame()->moment); }
  Value get(const char* entity, const char* key) const {
    return cursor->frame()->world->get(EntityId(entity), key);
  }

  ScratchFolder folder;
  std::filesystem::path file = folder / "match.db";
  std::optional<std::filesystem::path> game_folder;
  std::shared_ptr<ide::Problems> problems = std::make_shared<ide::Problems>();
  std::unique_ptr<ide::Document> document;
  std::unique_ptr<ide::Cursor> cursor;

private:
  QWidget& adopt(std::unique_ptr<QWidget> panel, QSize size);

  std::vector<std::unique_ptr<QWidget>> panels_;
};

}  // namespace elsewhen::test
