#pragma once

#include <functional>

#include <QWidget>

#include "answer.h"

class QLabel;
class QScrollArea;

namespace elsewhen::ide {

class Bar;

/// Answers Cursor::why_wanted() and Cursor::why_not_wanted(), with a button for each link. It is
/// hidden until it has an answer, and again once another entity is selected.
class WhyView : public QWidget {
  Q_OBJECT

public:
  /// It takes its width from the parent.
  WhyView(Cursor& cursor, QWidget* parent);

  /// It is as tall as its words, up to this.
  void limit_height(int height);
  QString plain_text() const { return isHidden() ? QString() : plain_text_; }

private:
  void ask_why(const EntityId& entity, Key key);
  void ask_why_not(const Text& rule);
  /// The question runs as a job. Its answer stays for as long as that entity is selected.
  void ask(const EntityId& entity, std::function<Answer(Match&)> question);
  void show_answer(const Answer& answer);
  void fit();

  Cursor* cursor_;
  Bar* bar_;
  QLabel* question_;
  QScrollArea* scroller_;
  EntityId answered_for_;
  QString plain_text_;
  int tallest_ = 0;
};

}  // namespace elsewhen::ide
