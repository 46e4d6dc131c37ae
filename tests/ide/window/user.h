#pragma once

#include <memory>
#include <string>

#include <QApplication>
#include <QDir>
#include <QSettings>
#include <QTest>
#include <gmock/gmock.h>

#include "ide/main_window.h"
#include "ide/text.h"

#include "support/desk.h"

namespace elsewhen::test {

/// Someone at a real main window, with a keyboard and a mouse and a home of their own.
class User : public testing::Test {
protected:
  User() {
    QSettings().clear();
    std::filesystem::remove_all(own_folder());
    launch();
  }

  static std::filesystem::path own_folder() {
    return ide::to_path(QDir::homePath()) / "Documents" / "Elsewhen";
  }

  /// Quits the program if it is running, and starts it again.
  void launch() {
    window.reset();
    window = std::make_unique<ide::MainWindow>();
    window->resize(1280, 720);
    window->show();
    activate();
  }

  void activate() {
    window->activateWindow();
    wait_until([this] { return window->isActiveWindow(); });
  }

  void settle() {
    test::settle({window.get()});
    if (const ide::Cursor* open = window->match_cursor()) {
      test::settle({window.get(), &open->document()});
    }
  }

  void open(const std::filesystem::path& path) {
    window->open(ide::to_qt(path));
    settle();
  }

  /// Goes to whichever widget has the keyboard, as a real key does.
  static void press_only(Qt::Key key, Qt::KeyboardModifiers modifiers = {}) {
    QTest::keyClick(static_cast<QWidget*>(nullptr), key, modifiers);
  }

  void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {}) {
    press_only(key, modifiers);
    settle();
  }

  static void type(const QString& text) { QTest::keyClicks(nullptr, text); }

  static void click_only(QWidget& widget, QPoint at = {}) {
    ASSERT_TRUE(widget.isVisibleTo(widget.window()) && widget.isEnabled())
        << widget.objectName().toStdString();
    QTest::mouseClick(&widget, Qt::LeftButton, {}, at);
  }

  void click(QWidget& widget, QPoint at = {}) {
    click_only(widget, at);
    settle();
  }

  void click(const char* name) { click(find<QWidget>(name)); }

  template <typename Widget>
  Widget& find(const char* name = "") const {
    return *name == '\0' ? *window->findChild<Widget*>() : child<Widget>(*window, name);
  }

  /// Through the finder, by name.
  void choose(const QString& name) {
    press(Qt::Key_K, Qt::ControlModifier);
    type(name);
    press(Qt::Key_Return);
    activate();
  }

  void go_to(const QString& moment) {
    press(Qt::Key_G, Qt::ControlModifier);
    type(moment);
    press(Qt::Key_Return);
  }

  void start_running(int turns) {
    click_only(find<QWidget>("turns"));
    press_only(Qt::Key_A, Qt::ControlModifier);
    type(QString::number(turns));
    press_only(Qt::Key_F5);
  }

  void run(int turns) {
    start_running(turns);
    settle();
  }

  ide::Cursor& cursor() const { return *window->match_cursor(); }
  std::string here() const {
    return cursor().document().name(cursor().frame()->moment).toStdString();
  }

  Value get(const std::string& entity, const char* key) const {
    return cursor().frame()->world->get(EntityId(entity), key);
  }

  std::vector<std::string> problems() const {
    std::vector<std::string> texts;
    for (const ide::Problem& problem : window->problems().all()) {
      texts.push_back(problem.text.toStdString());
    }
    return texts;
  }

  ScratchFolder folder;
  std::unique_ptr<ide::MainWindow> window;
};

}  // namespace elsewhen::test
