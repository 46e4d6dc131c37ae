#pragma once

#include <cstdint>
#include <memory>

#include <QStringList>
#include <QWidget>

#include "ide/cursor.h"

class QToolButton;

namespace elsewhen::ide {

struct ConsoleAnswer;
class ConsoleInput;
class ConsoleReader;
class Transcript;

/// Lua against the cursor's moment. What it changes is recorded as an edit.
///
/// Code is first tried on a thread and a connection of its own, so questions are answered during a
/// run. The panel also shows what cards print. A failure goes to the problems, and the panel
/// answers the Cursor::problem_wanted() that leads back to it.
class ConsolePanel : public QWidget {
  Q_OBJECT

public:
  /// The cursor must outlive it.
  explicit ConsolePanel(Cursor& cursor, QWidget* parent = nullptr);
  /// Stops the code that is being tried.
  ~ConsolePanel() override;

private:
  enum class Stage : std::uint8_t { idle, reading, writing };

  void lay_out();
  void run_next();
  void record(const QString& code);
  void show_answer(const ConsoleAnswer& answer);
  void notice_dropped_edits();
  void finish();
  void stop();

  Cursor* cursor_;
  Lane* lane_;
  std::shared_ptr<ConsoleReader> reader_;
  Transcript* transcript_;
  ConsoleInput* input_;
  QToolButton* stop_;
  /// Entries run one at a time, so that each sees the edit of the one before.
  QStringList waiting_;
  Stage stage_ = Stage::idle;
  /// Edits that wait for other work, such as a long run. They hold up no later entry.
  int edits_put_off_ = 0;
};

}  // namespace elsewhen::ide
