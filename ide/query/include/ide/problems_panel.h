#pragma once

#include <QWidget>

#include "ide/problems.h"

namespace elsewhen::ide {

/// Lists what went wrong. It needs no open match.
class ProblemsPanel : public QWidget {
  Q_OBJECT

public:
  /// The problems must outlive it.
  explicit ProblemsPanel(Problems& problems, QWidget* parent = nullptr);

Q_SIGNALS:
  /// By a click or Return. The problem is a copy, so whoever answers may change the list.
  void chosen(const elsewhen::ide::Problem& problem);
};

}  // namespace elsewhen::ide
