#include "alternatives_bar.h"

#include <algorithm>

#include <QEvent>
#include <QLabel>
#include <QMenu>
#include <QPainter>

#include "ide/reviews.h"
#include "ide/text.h"
#include "ide/theme.h"

namespace elsewhen::ide {
namespace {

constexpr int dot_size = 8;

QIcon dot(const QColor& colour) {
  QPixmap pixmap(4 * dot_size, 4 * dot_size);
  pixmap.fill(Qt::transparent);
  QPainter painter(&pixmap);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(Qt::NoPen);
  painter.setBrush(colour);
  painter.drawEllipse(pixmap.rect());
  painter.end();
  return pixmap;
}

}  // namespace

AlternativesBar::AlternativesBar(Cursor& cursor, QWidget* parent)
    : Bar(parent), cursor_(&cursor), more_(tool_button({}, "…", tr("The other lines"))) {
  setObjectName("alternatives");
  setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  add(plain_label(tr("Next"), "muted"));
  for (std::size_t index = 0; index < buttons_.size(); ++index) {
    QToolButton* button = tool_button({}, {}, {});
    button->setObjectName(QString("alternative_%1").arg(index + 1));
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    button->setIconSize({dot_size, dot_size});
    connect(button, &QToolButton::clicked, this,
            [this, index] { cursor_->go(alternative(branches_.at(index)).leads_to); });
    add(button);
    buttons_.at(index) = button;
  }
  more_->setObjectName("more_alternatives");
  connect(more_, &QToolButton::clicked, this, &AlternativesBar::offer_the_rest);
  add(more_);
  add_space();
  connect(&cursor.document(), &Document::history_changed, this,
          [this] { partings_branch_.reset(); });
  connect(&cursor.reviews(), &Reviews::changed, this, [this] { partings_branch_.reset(); });
  hide();
}

std::vector<BranchId> AlternativesBar::branches_at(const Moment& moment) {
  const Document& document = cursor_->document();
  const auto forks_here = [&](BranchId child) {
    return document.branch(child).fork.value().time() == moment.time();
  };
  if (std::ranges::none_of(document.children(document.as_recorded(moment).branch), forks_here)) {
    return {};
  }
  if (std::exchange(partings_branch_, moment.branch) != moment.branch) {
    partings_ = partings(*cursor_, moment.branch);
  }
  const auto found = std::ranges::find(partings_, moment.time(), &Parting::time);
  if (found == partings_.end()) {
    return {};
  }
  // The cursor's own branch may leave the line that is taken here further on.
  std::vector<BranchId> branches = found->branches;
  std::ranges::replace(branches, found->taken, moment.branch);
  return branches;
}

AlternativesBar::Alternative AlternativesBar::alternative(BranchId branch) const {
  const Document& document = cursor_->document();
  Alternative way{to_qt(document.branch(branch).label.name), {branch, moment_.turn, moment_.tick}};
  for (const Turn turn : {moment_.turn, moment_.turn.next()}) {
    for (const Move& move : document.moves(branch, turn)) {
      if (Time{turn, move.last_tick} <= moment_.time()) {
        continue;
      }
      way.leads_to = {branch, turn, move.last_tick};
      const std::optional<EntityId>& viewer = cursor_->viewer();
      if (move.kind == MoveKind::decision && (!viewer || move.player == viewer)) {
        way.label = to_qt(move.notation);
      }
      if (move.kind != MoveKind::world) {
        return way;
      }
    }
  }
  return way;
}

void AlternativesBar::refresh() {
  if (cursor_->frame()) {
    moment_ = cursor_->frame()->moment;
    branches_ = branches_at(moment_);
  }
  label_buttons();
  setHidden(branches_.empty());
}

void AlternativesBar::label_buttons() {
  if (branches_.empty()) {
    return;
  }
  constexpr int other_controls = 70;
  constexpr int button_frame = 28;
  const auto count = static_cast<int>(std::min(branches_.size(), buttons_.size()));
  const int room = std::max(24, (parentWidget()->width() - other_controls) / count - button_frame);
  for (std::size_t index = 0; index < buttons_.size(); ++index) {
    QToolButton& button = *buttons_.at(index);
    button.setVisible(index < branches_.size());
    if (index < branches_.size()) {
      const Branch& branch = cursor_->document().branch(branches_[index]);
      const QString label = alternative(branch.id).label;
      button.setText(without_mnemonics(fontMetrics().elidedText(label, Qt::ElideRight, room)));
      button.setIcon(dot(theme_of(palette()).of_branch(branch)));
      button.setAccessibleName(label);
      button.setToolTip(
          as_typed((branch.id == moment_.branch ? tr("%1: stay on %2") : tr("%1: go into %2"))
                       .arg(label, to_qt(branch.label.name))));
    }
  }
  more_->setVisible(branches_.size() > buttons_.size());
}

void AlternativesBar::offer_the_rest() {
  auto* menu = new QMenu(this);
  menu->setAttribute(Qt::WA_DeleteOnClose);
  for (std::size_t index = buttons_.size(); index < branches_.size(); ++index) {
    const Alternative way = alternative(branches_[index]);
    menu->addAction(
        dot(theme_of(palette()).of_branch(cursor_->document().branch(branches_[index]))),
        without_mnemonics(way.label), this, [this, way] { cursor_->go(way.leads_to); });
  }
  menu->popup(more_->mapToGlobal(more_->rect().bottomLeft()));
}

void AlternativesBar::resizeEvent(QResizeEvent* /*event*/) {
  label_buttons();
}

void AlternativesBar::changeEvent(QEvent* event) {
  if (event->type() == QEvent::PaletteChange) {
    label_buttons();
  }
  Bar::changeEvent(event);
}

}  // namespace elsewhen::ide
