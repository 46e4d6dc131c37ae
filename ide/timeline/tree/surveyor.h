#pragma once

#include <functional>
#include <memory>
#include <optional>

#include <QObject>

#include "ide/document.h"

#include "outline.h"

namespace elsewhen::ide {

class Survey;

/// Keeps a document's outline up to date, on a thread of its own. The nodes come first, and the
/// results and meetings follow.
class Surveyor : public QObject {
  Q_OBJECT

public:
  Surveyor(Document& document, QObject* parent);
  ~Surveyor() override;

  const std::shared_ptr<const Outline>& outline() const { return outline_; }
  /// Reads what the history has gained, if anything, and looks for meetings under that root.
  void catch_up(BranchId root);

Q_SIGNALS:
  void outline_changed();

private:
  void work();
  void post(std::function<bool(Survey&)> job);

  Document* document_;
  std::shared_ptr<const Outline> outline_ = std::make_shared<const Outline>();
  BranchId root_;
  bool moves_due_ = true;
  bool marks_due_ = false;
  bool working_ = false;
  std::unique_ptr<Survey> survey_;
  std::unique_ptr<Lane> lane_;
};

}  // namespace elsewhen::ide
