#pragma once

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
class ConsolePanel : public QWidget {
  Q_OBJECT

public:
  explicit ConsolePanel(Cursor& cursor, QWidget* parent = nullptr);
  ~ConsolePanel() override;

private:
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
  enum class Stage : std::uint8_t { idle, reading, writing } stage_ = Stage::idle;
  /// Edits that wait for other work, such as a long run. They hold up no later entry.
  int edits_put_off_ = 0;
};

}  // namespace elsewhen::ide
