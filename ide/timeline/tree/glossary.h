#pragma once

#include <atomic>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <utility>
#include <vector>

#include <QObject>
#include <QStringList>

#include "ide/cursor.h"

#include "outline.h"

namespace elsewhen::ide {

/// What a node says beyond its move's notation.
struct Gloss {
  enum class Mark : std::uint8_t { none, answer, sealed };

  QString text{};  ///< In place of the notation, unless it is empty.
  Mark mark = Mark::none;
  QStringList stage{};  ///< The round and the phase in which it happened.
  bool is_checkpoint = false;
};

/// Reads the glosses of the turns that are in view, as the cursor's viewer saw them, on a thread of
/// its own.
class Glossary : public QObject {
  Q_OBJECT

public:
  using Page = std::pair<BranchId, Turn>;

  Glossary(Cursor& cursor, QObject* parent);
  ~Glossary() override;

  QString name(const Moment& moment) const { return cursor_->name(moment); }
  const Reviews& reviews() const { return cursor_->reviews(); }
  /// None if its turn has not been read, or its game has nothing of the kind.
  std::optional<Gloss> of(BranchId branch, const TreeNode& node) const;
  /// Sends for those that it lacks, and no longer for those that were wanted before.
  void want(std::set<Page> pages);

Q_SIGNALS:
  void grew();

private:
  struct Entry {
    Time tip;                           ///< Of the branch, when it was read.
    std::map<Tick, Gloss> decisions{};  ///< By their true last ticks.
    Tick last_tick{};
    Gloss end{};
  };

  struct Harvest {
    std::map<Page, Entry> entries{};
    std::map<BranchId, Time> plain{};
  };

  static Entry read_turn(Match& match, const Page& page, const Look& look,
                         const std::optional<EntityId>& viewer);
  Harvest read(const std::filesystem::path& file, const std::map<Page, Time>& due, const Look& look,
               const std::optional<EntityId>& viewer);
  std::map<Page, Time> missing() const;
  void send();

  Cursor* cursor_;
  std::set<Page> wanted_;
  std::map<Page, Entry> entries_;
  /// The branches that had nothing to gloss up to that tip.
  std::map<BranchId, Time> plain_;
  bool reading_ = false;
  std::atomic<bool> stopped_ = false;
  std::optional<Match> match_;  ///< The lane's alone.
  std::unique_ptr<Lane> lane_;
};

}  // namespace elsewhen::ide
