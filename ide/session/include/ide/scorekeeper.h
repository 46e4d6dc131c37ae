#pragma once

#include <vector>

#include "ide/document.h"

namespace elsewhen::ide {

/// Adds each line that is played to its end in a document to the library, if the match has a
/// lineup.
class Scorekeeper : public QObject {
  Q_OBJECT

public:
  /// It lasts as long as the document.
  explicit Scorekeeper(Document& document);

Q_SIGNALS:
  /// A line of plain text for the status bar.
  void said(const QString& text);

private:
  void look_for_results();

  Document* document_;
  std::vector<Branch> known_;
};

}  // namespace elsewhen::ide
