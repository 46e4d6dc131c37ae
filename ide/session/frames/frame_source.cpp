#include "ide/frame_source.h"

#include <algorithm>
#include <utility>

#include <QRegularExpression>

#include "elsewhen/error.h"
#include "elsewhen/viewpoint.h"

#include "ide/game_host.h"
#include "ide/text.h"

#include "read_game.h"

namespace elsewhen::ide {
namespace {

/// The end of the turn before the damage that a failure names, which is as near as one can get.
Moment just_before(const std::exception& failure, const Document& document, const Moment& wanted) {
  const auto* error = dynamic_cast<const Error*>(&failure);
  const auto place = QRegularExpression(R"(@(\d+)(\.\d+)?$)")
                         .match(error != nullptr ? to_qt(error->where()) : QString());
  const Turn damaged = place.hasMatch() ? Turn(place.captured(1).toLongLong()) : wanted.turn;
  return document.end_of_turn(wanted.branch, damaged.previous());
}

}  // namespace

/// The part of a viewer that lives on its thread.
///
/// Copying a large world for each frame would cost more than the frame. So there are two or more
/// timelines: one lends its world to the frame on show while another walks to the next moment.
class FrameSource::Loader {
public:
  explicit Loader(std::filesystem::path file) : file_(std::move(file)) {}

  /// Any thread may call it.
  void give_up() { given_up_ = true; }

  /// A game that does not load adds to `problems`, and still gives a frame.
  FramePointer load(const Moment& moment, std::vector<Problem>& problems) {
    open();
    const std::shared_ptr<Buffer> buffer = free_buffer();
    buffer->timeline.seek(moment);
    buffer->lent = true;
    const std::shared_ptr<const World> world(
        &buffer->timeline.world(), [buffer](const World* /*world*/) { buffer->lent = false; });

    load_turn(moment);
    return std::make_shared<const Frame>(Frame{moment, world, turn_, game_of(*world, problems)});
  }

  /// A facade that fails adds to `problems`, and gives a frame in which nothing can be seen.
  FramePointer load_as(const Moment& moment, const EntityId& viewer,
                       std::vector<Problem>& problems) {
    open();
    Match& match = match_ ? *match_ : match_.emplace(Match::open(file_, Access::read, host()));
    load_turn(moment);
    Frame frame{moment, nullptr, nullptr, game_of(match.world_at(moment), problems), viewer};
    try {
      if (!seen_ || seen_as_ != viewer) {
        const Moment end{moment.branch, moment.turn, turn_->last_tick()};
        seen_ = std::make_shared<const SeenTurn>(turn_as(match, end, viewer));
        seen_as_ = viewer;
      }
      frame.world = std::make_shared<const World>(world_as(match, moment, viewer));
      frame.turn = {seen_, &seen_->record};
      frame.true_ticks = seen_->true_ticks;
    } catch (const Error& failure) {
      problems.push_back(problem_from(failure, moment));
      frame.world = std::make_shared<const World>();
      frame.turn = std::make_shared<const TurnRecord>(TurnRecord{.turn = moment.turn});
    }
    return std::make_shared<const Frame>(std::move(frame));
  }

  /// Loads the second world while nobody is waiting for it.
  void prepare_spare(const Moment& moment) {
    if (buffers_.size() == 1 && buffers_.front()->lent && !given_up_) {
      free_buffer()->timeline.seek(moment);
    }
  }

private:
  struct Buffer {
    explicit Buffer(std::shared_ptr<History> source)
        : history(std::move(source)), timeline(*history) {}

    std::shared_ptr<History> history;
    Timeline timeline;
    std::atomic<bool> lent = false;
  };

  void open() {
    if (!history_) {
      history_ = open_match_file(file_, Access::read);
    }
  }

  GameHost host() {
    return game_host([this] { return given_up_.load(); });
  }

  void load_turn(const Moment& moment) {
    if (!turn_ || turn_branch_ != moment.branch || turn_->turn != moment.turn ||
        turn_->moves != history_->moves(moment.branch, moment.turn)) {
      turn_ = std::make_shared<const TurnRecord>(history_->turn(moment.branch, moment.turn));
      turn_branch_ = moment.branch;
      seen_.reset();
    }
  }

  std::shared_ptr<const GameInfo> game_of(const World& world, std::vector<Problem>& problems) {
    // Early in the set-up the world does not name its rules yet.
    const Value& named = world.get(world_entity, keys::rules);
    const Value& version = named.is_nil() ? turn_->moves.front().choice.at("rules") : named;
    return game(to_label(version), problems);
  }

  /// The free one that was used last, which is likely to be the nearest.
  std::shared_ptr<Buffer> free_buffer() {
    auto free = std::ranges::find_if(buffers_, [](const auto& buffer) { return !buffer->lent; });
    if (free == buffers_.end()) {
      free = buffers_.insert(free, std::make_shared<Buffer>(history_));
    }
    std::rotate(buffers_.begin(), free, free + 1);
    return buffers_.front();
  }

  std::shared_ptr<const GameInfo> game(const std::string& version, std::vector<Problem>& problems) {
    if (const auto known = games_.find(version); known != games_.end()) {
      return known->second;
    }
    RuleShelf shelf(*history_, host());
    return games_[version] = std::make_shared<const GameInfo>(read_game(shelf, version, problems));
  }

  std::filesystem::path file_;
  std::atomic<bool> given_up_ = false;
  std::shared_ptr<History> history_;
  std::vector<std::shared_ptr<Buffer>> buffers_;
  std::shared_ptr<const TurnRecord> turn_;
  BranchId turn_branch_;
  /// It runs the facades, and is opened for the first viewer.
  std::optional<Match> match_;
  /// `turn_` as `seen_as_` saw it.
  std::shared_ptr<const SeenTurn> seen_;
  std::optional<EntityId> seen_as_;
  std::map<std::string, std::shared_ptr<const GameInfo>> games_;
};

FrameSource::FrameSource(Document& document, QObject* parent)
    : QObject(parent),
      document_(&document),
      loader_(std::make_unique<Loader>(document.file())),
      lane_(std::make_unique<Lane>(this)) {}

FrameSource::~FrameSource() {
  loader_->give_up();
}

void FrameSource::show(const Moment& moment, const std::optional<EntityId>& as) {
  wanted_ = moment;
  wanted_as_ = as;
  load_wanted();
}

void FrameSource::load_wanted() {
  if (loading_ || !wanted_) {
    return;
  }
  loading_ = true;
  const Moment moment = *wanted_;
  wanted_.reset();
  const auto deliver = [this, moment](FramePointer frame, const std::vector<Problem>& problems) {
    for (const Problem& problem : problems) {
      document_->problems().add(problem);
    }
    // Whoever hears of the frame lets go of the one before, which frees its world for the next.
    Q_EMIT arrived(std::exchange(frame, nullptr));
    loading_ = false;
    if (wanted_) {
      load_wanted();
    } else {
      lane_->post(
          this,
          [this, moment] {
            loader_->prepare_spare(moment);
            return Lane::Sequel();
          },
          [](const std::exception& /*reported with the frame that needs it*/) {});
    }
  };
  lane_->post(
      this,
      [this, moment, as = wanted_as_, deliver]() -> Lane::Sequel {
        std::vector<Problem> problems;
        FramePointer frame =
            as ? loader_->load_as(moment, *as, problems) : loader_->load(moment, problems);
        return [deliver, frame, problems]() mutable { deliver(std::move(frame), problems); };
      },
      [this, moment](const std::exception& failure) {
        document_->problems().add(problem_from(failure, just_before(failure, *document_, moment)));
        loading_ = false;
        if (wanted_) {
          load_wanted();
        } else {
          Q_EMIT failed();
        }
      });
}

}  // namespace elsewhen::ide
