#pragma once

#include <memory>
#include <optional>

#include <QObject>

#include "ide/document.h"
#include "ide/frame.h"

namespace elsewhen::ide {

/// Turns moments into frames on a thread of its own. While it is at work, only the last moment that
/// it is asked for counts, so dragging through time never builds a backlog.
class FrameSource : public QObject {
  Q_OBJECT

public:
  /// The document must outlive it.
  FrameSource(Document& document, QObject* parent);
  ~FrameSource() override;

  /// Asking for the same moment again picks up what its turn has gained since.
  /// With `as`, the frame holds only what that entity sees.
  void show(const Moment& moment, const std::optional<EntityId>& as = std::nullopt);

Q_SIGNALS:
  void arrived(const elsewhen::ide::FramePointer& frame);
  /// The moment cannot be read. The document's problems say why.
  void failed();

private:
  class Loader;

  void load_wanted();

  Document* document_;
  std::optional<Moment> wanted_;
  std::optional<EntityId> wanted_as_;
  bool loading_ = false;
  std::unique_ptr<Loader> loader_;
  std::unique_ptr<Lane> lane_;
};

}  // namespace elsewhen::ide
