#pragma once

#include <QListView>

#include "ide/problems.h"

namespace elsewhen::ide {

/// The problems, each as tall as its words need. The one that was reported last is made current.
class ProblemList : public QListView {
  Q_OBJECT

public:
  /// The problems must outlive it.
  explicit ProblemList(Problems& problems);

Q_SIGNALS:
  void chosen(const elsewhen::ide::Problem& problem);

protected:
  void resizeEvent(QResizeEvent* event) override;
  void paintEvent(QPaintEvent* event) override;

private:
  void show_latest();

  const Problems* problems_;
  /// The text of the problem that was reported last, until it has been shown.
  QString latest_;
};

}  // namespace elsewhen::ide
