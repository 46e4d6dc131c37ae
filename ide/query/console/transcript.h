#pragma once

#include <cstdint>
#include <deque>

#include <QPlainTextEdit>
#include <QTimer>

namespace elsewhen::ide {

/// What the console has been asked and has answered: the last two thousand lines of it.
class Transcript : public QPlainTextEdit {
public:
  enum class Kind : std::uint8_t { code, result, print, remark, error };

  Transcript();

  void add(Kind kind, const QString& text);
  /// For lines that may come by the thousand. They are shown in batches, and only while visible.
  void add_later(Kind kind, const QString& text);
  /// Shows those lines now, and scrolls to the last.
  void catch_up();
  void forget();

protected:
  void showEvent(QShowEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;
  void changeEvent(QEvent* event) override;
  void paintEvent(QPaintEvent* event) override;

private:
  struct Line {
    Kind kind;
    QString text;
  };

  void show_waiting(std::size_t most);
  bool is_at_end() const;
  void scroll_to_end();
  QTextCharFormat format_of(Kind kind) const;

  std::deque<Line> waiting_;
  QTimer batch_;
};

}  // namespace elsewhen::ide
