#include "ide/visit.h"

#include <algorithm>
#include <utility>

#include <QStringList>

#include "ide/text.h"

#include "admission.h"

namespace elsewhen::ide {

Visit::Visit(Document& document, std::shared_ptr<Admission> admission)
    : QObject(&document),
      document_(&document),
      admission_(std::move(admission)),
      welcome_(admission_->guest().welcome()),
      invitations_(admission_->invitations()),
      status_(admission_->guest().status()),
      news_(new Lane(this)),
      thread_([this] { attend(); }) {}

Visit::~Visit() {
  admission_->stop();
  thread_.join();
}

Visit* Visit::of(const Document& document) {
  return document.findChild<Visit*>({}, Qt::FindDirectChildrenOnly);
}

std::optional<double> Visit::seconds_left(const net::Status::Seat& seat) const {
  const std::chrono::duration<double> since = std::chrono::steady_clock::now() - status_came_;
  return seat.seconds && is_connected_ ? std::optional(std::max(*seat.seconds - since.count(), 0.0))
                                       : std::nullopt;
}

void Visit::play(const std::string& notation) {
  if (!may_move() || !status_.number) {
    Q_EMIT said(seat() ? tr("It is not your move.") : tr("A spectator has no moves."));
    return;
  }
  is_moving_ = true;
  admission_->order({*status_.number, notation});
  Q_EMIT turn_changed();
  Q_EMIT changed();
}

void Visit::attend() {
  try {
    net::Guest& guest = admission_->guest();
    while (!guest.status().is_over) {
      if (const std::optional<Admission::Order> order = admission_->take_order()) {
        if (const std::optional<net::Refusal> refusal =
                guest.play(order->number, order->notation)) {
          news_->tell([this, why = to_qt(refusal->reason)] {
            Q_EMIT said(tr("The host refused that move: %1.").arg(why));
          });
        }
        report(/*has_moved=*/true);
      } else if (guest.wait(std::chrono::seconds(1))) {
        report(/*has_moved=*/false);
      } else {
        admission_->check_host();
      }
    }
    finish();
  } catch (const std::exception& failure) {
    news_->tell([this, problem = problem_from(failure)] {
      is_connected_ = false;
      trouble_ = problem.text;
      document_->problems().add({problem.text});
      Q_EMIT turn_changed();
      Q_EMIT changed();
    });
  }
}

void Visit::report(bool has_moved) {
  admission_->copy().catch_up();
  const net::Guest& guest = admission_->guest();
  news_->tell([this, has_moved, status = guest.status(), is_connected = guest.is_connected(),
               came = guest.status_came()] {
    const auto turn = [this] { return std::tuple(may_move(), status_.number, status_.deciding()); };
    const auto before = turn();
    status_ = status;
    status_came_ = came;
    is_connected_ = is_connected;
    is_moving_ = is_moving_ && !has_moved;
    document_->look_again();
    if (turn() != before) {
      Q_EMIT turn_changed();
    }
    Q_EMIT changed();
  });
}

void Visit::finish() {
  const std::filesystem::path file = admission_->fetch_whole_match();
  QStringList lines;
  for (const std::string& line : admission_->take_lines()) {
    lines << to_qt(line);
  }
  news_->tell([this, file, lines] {
    whole_match_ = file;
    Q_EMIT said(lines.join(' '));
    Q_EMIT changed();
  });
}

}  // namespace elsewhen::ide
