#include "ide/debugging.h"

#include <utility>

#include <QCryptographicHash>
#include <QSettings>

#include "elsewhen/debug_move.h"
#include "elsewhen/error.h"

#include "ide/game_host.h"
#include "ide/text.h"

namespace elsewhen::ide {
namespace {

constexpr const char* failure_key = "pause_on_failure";

}  // namespace

Debugging& Debugging::of(const Document& document) {
  return *document.findChild<Debugging*>({}, Qt::FindDirectChildrenOnly);
}

Debugging::Debugging(Document& document)
    : QObject(&document),
      document_(&document),
      pauses_on_failure_(QSettings().value(failure_key).toBool()) {
  debugger_->pause_on_failure(pauses_on_failure_);
  debugger_->listen([this] { lane_.tell([this] { look(); }); });
  unsaved_.setSingleShot(true);
  unsaved_.setInterval(std::chrono::seconds(1));
  connect(&unsaved_, &QTimer::timeout, this, &Debugging::remember);
  connect(&document, &Document::game_folder_changed, this, &Debugging::remember);
  gone_quiet_.setSingleShot(true);
  gone_quiet_.setInterval(std::chrono::milliseconds(400));
  connect(&gone_quiet_, &QTimer::timeout, this, [this] {
    if (document_->doing().isEmpty()) {
      end_work();
    }
  });
  recall();
}

Debugging::~Debugging() {
  debugger_->listen({});
  stop();
  if (unsaved_.isActive()) {
    remember();
  }
}

QString Debugging::settings_key() const {
  const QString game = to_qt(document_->game_folder().value_or(document_->file()));
  return "breakpoints/" + QCryptographicHash::hash(game.toUtf8(), QCryptographicHash::Sha1).toHex();
}

void Debugging::recall() {
  for (const QVariant& entry : QSettings().value(settings_key()).toList()) {
    const QVariantMap fields = entry.toMap();
    Breakpoints breakpoints{.text = qUncompress(fields["text"].toByteArray()).toStdString()};
    for (const QVariant& line : fields["lines"].toList()) {
      breakpoints.lines.insert(line.toInt());
    }
    debugger_->set_breakpoints(fields["file"].toString().toStdString(), std::move(breakpoints));
  }
}

void Debugging::remember() const {
  QVariantList entries;
  for (const auto& [file, breakpoints] : debugger_->breakpoints()) {
    // With their text, they find their code again if it is edited while the IDE is closed.
    entries.append(
        QVariantMap{{"file", to_qt(file)},
                    {"lines", QVariantList(breakpoints.lines.begin(), breakpoints.lines.end())},
                    {"text", qCompress(QByteArray::fromStdString(breakpoints.text))}});
  }
  if (entries.isEmpty()) {
    QSettings().remove(settings_key());
  } else {
    QSettings().setValue(settings_key(), entries);
  }
}

std::set<int> Debugging::breakpoints(const QString& file, const QString& text) const {
  const std::map<std::string, Breakpoints> all = debugger_->breakpoints();
  const auto found = all.find(file.toStdString());
  return found != all.end() ? found->second.lines_in(text.toStdString()) : std::set<int>{};
}

void Debugging::set_breakpoints(const QString& file, const QString& text, std::set<int> lines) {
  debugger_->set_breakpoints(file.toStdString(), {std::move(lines), text.toStdString()});
  unsaved_.start();
  Q_EMIT breakpoints_changed(file);
}

QStringList Debugging::files_with_breakpoints() const {
  QStringList files;
  for (const auto& entry : debugger_->breakpoints()) {
    files << to_qt(entry.first);
  }
  return files;
}

void Debugging::clear_breakpoints() {
  for (const QString& file : files_with_breakpoints()) {
    set_breakpoints(file, {}, {});
  }
}

void Debugging::pause_on_failure(bool pauses) {
  pauses_on_failure_ = pauses;
  debugger_->pause_on_failure(pauses);
  QSettings().setValue(failure_key, pauses);
  Q_EMIT changed();
}

void Debugging::request_pause(bool wanted) {
  debugger_->request_pause(wanted);
  Q_EMIT changed();
}

void Debugging::look() {
  std::optional<Pause> now = debugger_->pause();
  const bool is_new = now && (!pause_ || pause_->number != now->number);
  pause_ = std::move(now);
  is_active_ = is_active_ || pause_;
  if (is_active_ && !pause_) {
    gone_quiet_.start();
  }
  Q_EMIT changed();
  if (is_new) {
    Q_EMIT paused();
  }
}

void Debugging::resume(Debugger::Step step) {
  if (pause_) {
    pause_.reset();
    debugger_->resume(step);
    Q_EMIT changed();
  }
}

void Debugging::stop() {
  stop_trying_ = true;
  debugger_->stop();
  lane_.tell([this] { look(); });
}

void Debugging::end_work() {
  if (is_active_ && !is_trying_out_ && !debugger_->pause()) {
    is_active_ = false;
    look();
  }
}

void Debugging::try_out(std::function<QString(Match&)> work) {
  if (is_active_ || !document_->doing().isEmpty()) {
    Q_EMIT said(tr("Wait for the work in hand to end, or stop it."));
    return;
  }
  is_active_ = true;
  is_trying_out_ = true;
  stop_trying_ = false;
  Q_EMIT changed();

  GameHost host = game_host([this] { return stop_trying_.load(); });
  host.debugger = debugger_;
  host.print = [this, left = std::make_shared<int>(1'000)](std::string_view line) {
    if (*left > 0) {  // A card that prints in a loop must not bury the GUI thread in lines.
      --*left;
      lane_.tell([this, text = to_qt(line)] { Q_EMIT document_->printed(text); });
    }
  };
  const auto conclude = [this](const QString& words) {
    debugger_->end_step();
    is_trying_out_ = false;
    end_work();
    Q_EMIT said(words);
  };
  lane_.post(
      this,
      [host, conclude, file = document_->file(), work = std::move(work)]() -> Lane::Sequel {
        Match match = Match::open(file, Access::read, host);
        return [conclude, words = work(match)] { conclude(words); };
      },
      [this, conclude](const std::exception& failure) {
        const auto* error = dynamic_cast<const Error*>(&failure);
        if (error != nullptr && error->kind() == ErrorKind::stopped) {
          conclude(tr("Stopped."));
        } else if (error != nullptr && error->kind() == ErrorKind::bad_request) {
          conclude(tr("There is nothing to debug: %1.").arg(to_qt(error->cause())));
        } else {
          conclude({});
          document_->problems().add(problem_from(failure));
        }
      });
}

void Debugging::debug_move(const Moment& at, std::size_t effect) {
  try_out([at, effect](Match& match) {
    elsewhen::debug_move(match, at, effect);
    return tr("The move has run again to its end. Nothing was recorded.");
  });
}

void Debugging::debug_legal_moves(const Moment& at) {
  try_out([at, debugger = debugger_](Match& match) {
    debugger->resume(Debugger::Step::into);
    const std::size_t count = match.moves(at).moves.size();
    return count == 1 ? tr("There is 1 legal move.") : tr("There are %1 legal moves.").arg(count);
  });
}

}  // namespace elsewhen::ide
