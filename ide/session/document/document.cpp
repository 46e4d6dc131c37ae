#include "ide/document.h"

#include <algorithm>
#include <utility>

#include <QDateTime>
#include <QFileInfo>
#include <QPointer>
#include <QScopeGuard>
#include <QTimer>

#include "elsewhen/branch_names.h"
#include "elsewhen/error.h"
#include "elsewhen/secrets.h"

#include "ide/debugging.h"
#include "ide/game_host.h"
#include "ide/text.h"

namespace elsewhen::ide {
namespace {

/// Changes whenever another process commits to the file.
QString stamp_of(const std::filesystem::path& file) {
  QString stamp;
  for (const char* suffix : {"", "-wal"}) {
    const QFileInfo info(to_qt(file) + suffix);
    stamp += QString("%1 %2 ").arg(info.size()).arg(info.lastModified().toMSecsSinceEpoch());
  }
  return stamp;
}

/// A quick read may come in the middle of painting, when no model may change.
void report_later(Problems& problems, const Error& damage) {
  QTimer::singleShot(0, &problems,
                     [&problems, problem = problem_from(damage)] { problems.add(problem); });
}

bool same_shape(const Branch& one, const Branch& other) {
  return one.tip == other.tip && one.label == other.label;
}

}  // namespace

Document::Document(const std::filesystem::path& file, std::shared_ptr<Problems> problems,
                   std::optional<std::filesystem::path> game_folder)
    : file_(std::filesystem::absolute(file)),
      game_folder_(std::move(game_folder)),
      problems_(std::move(problems)),
      reading_(std::make_unique<Lane>(this)),
      writing_(std::make_unique<Lane>(this)) {
  const auto* debugging = new Debugging(*this);
  connect(debugging, &Debugging::changed, this, &Document::activity_changed);
  try {
    GameHost host = host_for(stop_writing_, true);
    host.debugger = debugging->debugger();
    writer_ = Match::open(file_, Access::write, host);
  } catch (const Error& refusal) {
    if (refusal.kind() != ErrorKind::storage) {
      throw;
    }
    read_only_reason_ = tr("This match is read-only here: %1.").arg(to_qt(refusal.cause()));
  }
  reader_ = Match::open(file_, Access::read, host_for(stop_reading_, false));
  quick_ = open_match_file(file_, Access::read);
  file_stamp_ = stamp_of(file_);
  if (quick_->branches().empty()) {
    throw Error(ErrorKind::bad_input, "it holds no match", {.where = file_.string()});
  }
  refresh();
  if (quick_->last_change(branches_.front().tip_moment(), world_entity, copy_for_key)) {
    read_only_reason_ = tr("This is what you see of a hosted match. All of it opens at its end.");
  }

  connect(reading_.get(), &Lane::idle_changed, this, &Document::activity_changed);
  if (is_read_only()) {
    auto* timer = new QTimer(this);
    connect(timer, &QTimer::timeout, this, &Document::follow_other_writer);
    timer->start(std::chrono::milliseconds(250));
  }
}

Document::~Document() {
  stop();
  delete &Debugging::of(*this);  // It may have the file open, and the writer must close last.
}

GameHost Document::host_for(const std::atomic<bool>& stop, bool prints) {
  GameHost host = game_host([&stop] { return stop.load(); });
  if (prints) {
    // A card that prints in a loop must not bury the GUI thread in lines.
    host.print = [this, waiting = std::make_shared<std::atomic<int>>()](std::string_view line) {
      constexpr int most_waiting = 200;
      if (*waiting < most_waiting) {
        ++*waiting;
        writing_->tell([this, waiting, text = to_qt(line)] {
          --*waiting;
          Q_EMIT printed(text);
        });
      }
    };
  }
  return host;
}

void Document::set_game_folder(const std::filesystem::path& folder) {
  game_folder_ = folder;
  Q_EMIT game_folder_changed();
}

void Document::refresh() {
  std::vector<Branch> now;
  try {
    now = quick_->branches();
  } catch (const Error& damage) {
    problems_->add(problem_from(damage));
    return;
  }
  if (std::ranges::equal(now, branches_, same_shape)) {
    return;
  }
  branches_ = std::move(now);
  children_.assign(branches_.size(), {});
  for (const Branch& each : branches_) {
    if (each.fork) {
      children_.at(static_cast<std::size_t>(each.fork->parent.number) - 1).push_back(each.id);
    }
  }
  Q_EMIT history_changed();
}

void Document::look_again() {
  refresh();
  notes_.clear();
  Q_EMIT notes_changed();
}

void Document::follow_other_writer() {
  if (const QString stamp = stamp_of(file_); stamp != file_stamp_) {
    file_stamp_ = stamp;
    look_again();
    // The log is written just before its commit shows, so one more look follows the last change.
    QTimer::singleShot(std::chrono::milliseconds(200), this, &Document::look_again);
  }
}

const Branch& Document::branch(BranchId id) const {
  return branches_.at(static_cast<std::size_t>(id.number) - 1);
}

const std::vector<BranchId>& Document::children(BranchId id) const {
  return children_.at(static_cast<std::size_t>(id.number) - 1);
}

std::vector<Move> Document::moves(BranchId branch, Turn turn) const {
  if (turn < Turn(0) || turn > this->branch(branch).tip.turn) {
    return {};
  }
  try {
    return quick_->moves(branch, turn);
  } catch (const Error& damage) {
    report_later(*problems_, damage);
    return {};
  }
}

Moment Document::end_of_turn(BranchId branch, Turn turn) const {
  turn = std::clamp(turn, Turn(0), this->branch(branch).tip.turn);
  const std::vector<Move> made = moves(branch, turn);
  return {branch, turn, made.empty() ? Tick(0) : made.back().last_tick};
}

Moment Document::as_recorded(const Moment& moment) const {
  Moment recorded = moment;
  for (auto fork = branch(moment.branch).fork; fork && moment.time() <= fork->time();
       fork = branch(recorded.branch).fork) {
    recorded.branch = fork->parent;
  }
  return recorded;
}

const std::vector<Note>& Document::notes_on(BranchId branch) const {
  const auto [entry, is_new] = notes_.try_emplace(branch);
  if (is_new) {
    try {
      entry->second = quick_->notes(branch);
      std::erase_if(entry->second,
                    [](const Note& note) { return note.kind == note_kinds::sealed; });
    } catch (const Error& damage) {
      report_later(*problems_, damage);
    }
  }
  return entry->second;
}

std::vector<Note> Document::notes_at(const Moment& moment) const {
  const auto found =
      std::ranges::equal_range(notes_on(as_recorded(moment).branch), moment.time(), {},
                               [](const Note& note) { return note.moment.time(); });
  return {found.begin(), found.end()};
}

Lineup Document::lineup() const {
  try {
    return has_lineup(*quick_) ? lineup_of(*quick_) : Lineup{};
  } catch (const Error& damage) {
    report_later(*problems_, damage);
    return {};
  }
}

QString Document::name(const Moment& moment) const {
  const QString turn =
      to_qt(branch(moment.branch).label.name) + "@" + QString::number(moment.turn.number);
  return moment == end_of_turn(moment.branch, moment.turn)
             ? turn
             : turn + "." + QString::number(moment.tick.number);
}

Moment Document::find(const QString& moment) const {
  Moment found = parse_moment(*quick_, moment.toStdString());
  if (std::cmp_greater(found.branch.number, branches_.size())) {
    throw Error(ErrorKind::bad_request, "that branch is still being made");
  }
  return found;
}

Lane::Failure Document::or_report(Lane::Failure failed) {
  if (failed) {
    return failed;
  }
  return [this](const std::exception& failure) { problems_->add(problem_from(failure)); };
}

void Document::read(QObject* context, const QString& topic, std::function<Sequel(Match&)> job,
                    Lane::Failure failed) {
  auto outdated = std::make_shared<std::atomic<bool>>(false);
  if (!topic.isEmpty()) {
    std::erase_if(outdated_, [](const auto& entry) { return entry.second.use_count() == 1; });
    if (const auto earlier = std::exchange(outdated_[{context, topic}], outdated)) {
      *earlier = true;
    }
  }
  if (reading_->is_idle()) {
    stop_reading_ = false;
  }
  reading_->post(
      context,
      [this, outdated, job = std::move(job)] { return *outdated ? Sequel() : job(*reader_); },
      or_report(std::move(failed)));
}

void Document::write(QObject* context, const QString& doing,
                     std::function<Sequel(Match&, const Watch&)> job, Lane::Failure failed) {
  failed = or_report(std::move(failed));
  if (!writer_) {
    failed(Error(ErrorKind::storage, read_only_reason_.toStdString()));
    return;
  }
  if (doing_.empty()) {
    stop_writing_ = false;
  }
  doing_.push_back(doing);
  Q_EMIT activity_changed();

  const auto conclude = [this, alive = QPointer(context)](const Sequel& sequel) {
    doing_.erase(doing_.begin());
    Debugging::of(*this).end_work();
    refresh();
    Q_EMIT activity_changed();
    if (alive && sequel) {
      sequel();
    }
  };
  const Watch watch{.progress =
                        [this](const Moment& reached) {
                          writing_->tell([this, reached] {
                            refresh();
                            Q_EMIT progressed(reached);
                          });
                        },
                    .should_stop = [this] { return stop_writing_.load(); }};
  writing_->post(
      this,
      [match = &writer_.value(), debugger = Debugging::of(*this).debugger(), conclude, watch,
       job = std::move(job)]() -> Sequel {
        const auto end_step = qScopeGuard([&debugger] { debugger->end_step(); });
        return [conclude, sequel = job(*match, watch)] { conclude(sequel); };
      },
      [conclude, failed](const std::exception& failure) { conclude([&] { failed(failure); }); });
}

void Document::stop() {
  stop_writing_ = true;
  stop_reading_ = true;
  Debugging::of(*this).stop();
}

void Document::write_note(std::function<void(Match&)> change) {
  write(this, tr("Saving a note"), [this, change = std::move(change)](Match& match, const Watch&) {
    change(match);
    return [this] {
      notes_.clear();
      Q_EMIT notes_changed();
    };
  });
}

void Document::add_note(const Note& note) {
  write_note([note](Match& match) { match.add_note(note); });
}

void Document::rewrite_note(NoteId id, const QString& text) {
  write_note([id, text = text.toStdString()](Match& match) { match.rewrite_note(id, text); });
}

void Document::remove_note(NoteId id) {
  write_note([id](Match& match) { match.remove_note(id); });
}

void Document::relabel(BranchId branch, const BranchLabel& label) {
  write_note([branch, label](Match& match) { match.relabel(branch, label); });
}

}  // namespace elsewhen::ide
