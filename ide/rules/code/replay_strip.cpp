#include "replay_strip.h"

#include <QPushButton>

#include "elsewhen/replay.h"

#include "ide/text.h"

namespace elsewhen::ide {

ReplayStrip::ReplayStrip(Cursor& cursor)
    : Notice("replay_text"),
      cursor_(&cursor),
      from_start_(add_button("replay", tr("Replay from the start"),
                             tr("Make the same decisions and edits again on a new branch, with the "
                                "same dice and the new code"))),
      from_here_(add_button("replay_from_here", {},
                            tr("Keep all up to where the code changed, and replay the rest"))) {
  setObjectName("replay_strip");
  add_closer("dismiss_replay");
  from_start_->setProperty("role", "primary");
  connect(from_start_, &QPushButton::clicked, this, [this] { run(std::nullopt); });
  connect(from_here_, &QPushButton::clicked, this, [this] { run(source_.time()); });
}

void ReplayStrip::offer(const Outcome& adoption, const std::string& version, const QString& lead) {
  const Document& document = cursor_->document();
  if (adopted_ != adoption.start) {
    source_ = adoption.start;
    from_here_->setVisible(adoption.forked);
    from_here_->setText(tr("From turn %1").arg(source_.turn.number));
  }
  adopted_ = adoption.end;
  version_ = version;
  const QString branch = to_qt(document.branch(source_.branch).label.name);
  say(tr("%1 Replay %2 under the new code to see what changes.").arg(lead, branch));
  Q_EMIT cursor_->said(
      tr("%1 The Code panel offers to replay %2 under the new code.").arg(lead, branch));
}

void ReplayStrip::run(const std::optional<Time>& from) {
  if (!cursor_->document().doing().isEmpty()) {
    Q_EMIT cursor_->said(tr("Wait for the work in hand to end, or stop it."));
    return;
  }
  const auto report = std::make_shared<ReplayReport>();
  cursor_->act(
      tr("Replaying"),
      [report, from, source = source_.branch, version = version_](
          Match& match, const Moment& /*at*/, const Watch& watch) {
        *report = replay(match, {.source = source,
                                 .from = from,
                                 .rules = match.shelf().get(version),
                                 .keeps_edited_decks = true,
                                 .on_illegal = Replay::OnIllegal::skip,
                                 .watch = watch});
        return report->outcome;
      },
      this,
      [this, report, source = source_.branch](const Outcome& /*outcome*/) {
        conclude(*report, source);
      });
}

QString ReplayStrip::list_illegal(const ReplayReport& report) {
  constexpr std::size_t most_here = 3;
  constexpr std::size_t most_in_problems = 50;
  Document& document = cursor_->document();
  const std::size_t count = report.illegal.size();
  QString text;
  for (std::size_t index = 0; index < std::min(count, most_in_problems); ++index) {
    const IllegalInput& input = report.illegal[index];
    const QString line =
        tr("%1: %2 is now illegal, and was skipped: %3")
            .arg(document.name(input.moment), to_qt(input.notation), to_qt(input.reason));
    document.problems().add({.text = line, .moment = input.moment});
    if (index < most_here) {
      text += "\n" + line;
    }
  }
  return count > most_here ? text + tr("\n%1 more: see Problems.").arg(count - most_here) : text;
}

void ReplayStrip::conclude(const ReplayReport& report, BranchId source) {
  const Document& document = cursor_->document();
  const QString old_name = to_qt(document.branch(source).label.name);
  const QString new_name = to_qt(document.branch(report.outcome.end.branch).label.name);
  QString verdict =
      tr("Nothing differs: under the new code %1 plays just as %2 did.").arg(new_name, old_name);
  if (report.divergence) {
    verdict = tr("Under the new code, %1 first differs from %2 in turn %3.")
                  .arg(new_name, old_name, QString::number(report.divergence->source.turn.number));
  } else if (report.outcome.stopped) {
    verdict = tr("Nothing differs up to %1, where the replay was stopped.")
                  .arg(document.name(report.outcome.end));
  }
  say(verdict + list_illegal(report));
  if (report.divergence) {
    cursor_->go(report.divergence->replayed);
    Q_EMIT cursor_->comparison_wanted(report.divergence->source, report.divergence->replayed);
  }
  Q_EMIT cursor_->said(verdict);
}

}  // namespace elsewhen::ide
