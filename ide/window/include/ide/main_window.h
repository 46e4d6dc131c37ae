#pragma once

#include <atomic>
#include <functional>
#include <memory>

#include <QMainWindow>

#include "ide/cursor.h"

class QStackedWidget;

namespace elsewhen::ide {

class LibraryPage;
class StatusLine;
class Transport;
class Workspace;
struct Opened;

/// A window of the IDE: the start page, the library, or one cursor in one match.
class MainWindow : public QMainWindow {
  Q_OBJECT

public:
  explicit MainWindow(QWidget* parent = nullptr);
  ~MainWindow() override;

  /// Opens a match file, a game, a bundled example by name, a record, a map or an invite. It
  /// returns at once; what goes wrong is listed among the problems.
  void open(const QString& path);

  /// Null while the start page shows.
  Cursor* match_cursor() const;
  Problems& problems() const { return *problems_; }

  /// Brings forward the panel with that title, and gives it the keyboard.
  void show_panel(const QString& title);

protected:
  void closeEvent(QCloseEvent* event) override;
  void dragEnterEvent(QDragEnterEvent* event) override;
  void dropEvent(QDropEvent* event) override;

private:
  using Preparation = std::function<Opened(const std::function<bool()>& should_stop)>;

  MainWindow(std::shared_ptr<Problems> problems, QWidget* parent);

  void add_file_menu();
  void add_view_menu();
  void add_help_menu();
  void add_view_commands();
  void choose_path(bool folder);
  void choose_import();
  void choose_damaged_match();
  void make_game();
  void make_match();
  void open_second_window();
  void find();

  void add_company_commands(QMenu& menu);
  /// Says so if not.
  bool has_players();
  void play_for_the_record();
  void host();
  void ask_to_join();
  void join(const QString& invite);
  void show_visit(const Opened& opened);
  void show_library();

  void prepare_and_show(const QString& doing, Preparation preparation);
  void show_opened(const Opened& opened);
  void show_match(const std::shared_ptr<Document>& document, const Moment& start);
  void unless_code_is_lost(const std::function<void()>& then);
  void close_match();
  void show_activity();

  std::shared_ptr<Problems> problems_;
  QStackedWidget* pages_;
  StatusLine* status_;
  LibraryPage* library_ = nullptr;
  QMenu* go_menu_ = nullptr;
  QMenu* play_menu_ = nullptr;
  QMenu* view_menu_ = nullptr;
  QList<QAction*> needing_a_match_;
  std::unique_ptr<Workspace> workspace_;
  std::unique_ptr<Transport> transport_;
  QString opening_;
  std::atomic<bool> stop_opening_ = false;
  std::unique_ptr<Lane> opener_;
};

/// Applies the theme that was last chosen, or else the one that suits the desktop.
void apply_remembered_theme();

}  // namespace elsewhen::ide
