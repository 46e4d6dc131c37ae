#pragma once

#include <filesystem>
#include <memory>

#include <QMainWindow>

#include "ide/cursor.h"

class QStackedWidget;

namespace elsewhen::ide {

class LibraryPage;
class Opener;
class StatusLine;
class Transport;
class Workspace;
struct Opened;

/// A window of the IDE: the start page, the library, or one cursor in one match.
class MainWindow : public QMainWindow {
  Q_OBJECT

public:
  explicit MainWindow(QWidget* parent = nullptr);
  /// Stops what is running at a whole turn, and closes the match unless another window shows it.
  ~MainWindow() override;

  /// Opens a match file, a game, a bundled example by name, a record, a map or an invite. It
  /// returns at once; what goes wrong is listed among the problems.
  void open(const QString& path);

  /// Null while no match is open. The window owns it.
  Cursor* match_cursor() const;
  Problems& problems() const { return *problems_; }

  /// Brings forward the panel with that title, and gives it the keyboard. It does nothing if there
  /// is no such panel, or no match.
  void show_panel(const QString& title);

protected:
  void closeEvent(QCloseEvent* event) override;
  void dragEnterEvent(QDragEnterEvent* event) override;
  void dropEvent(QDropEvent* event) override;

private:
  MainWindow(std::shared_ptr<Problems> problems, QWidget* parent);

  void add_file_menu();
  void add_view_menu();
  void add_help_menu();
  void add_view_commands();
  void enable_commands();
  void find();

  void add_start_page();
  void show_library();
  void show_branch(const QString& file, const QString& branch);
  void open_second_window();

  bool has_open(const std::filesystem::path& file) const;
  /// False while the library lies over it.
  bool shows_match() const;
  void show_opened(const Opened& opened);
  void show_file(const Opened& opened);
  void show_visit(const Opened& opened);
  void show_match(const std::shared_ptr<Document>& document, const Moment& start);
  void ask_to_close_match();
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
  std::unique_ptr<Opener> opener_;
};

/// Applies the theme that was last chosen, or else the one that suits the desktop.
void apply_remembered_theme();

}  // namespace elsewhen::ide
