#include "prompt_bar.h"

#include <algorithm>

#include <QComboBox>
#include <QHBoxLayout>
#include <QPushButton>
#include <QStandardItemModel>
#include <QStyle>

#include "elsewhen/standings.h"

#include "ide/elided_label.h"
#include "ide/icons.h"
#include "ide/text.h"

#include "moves/picks.h"
#include "moves/playability.h"
#include "paint/fixed_colours.h"
#include "turn_clock.h"
#include "words/entity_text.h"
#include "words/verdict_text.h"

namespace elsewhen::ide {
namespace {

constexpr std::size_t most_value_buttons = 6;

void set_role(QWidget& widget, const char* role) {
  if (widget.property("role").toString() != role) {
    widget.setProperty("role", role);
    widget.style()->unpolish(&widget);
    widget.style()->polish(&widget);
  }
}

}  // namespace

PromptBar::PromptBar(Cursor& cursor, MovePicker& moves, BoardView& view)
    : cursor_(&cursor),
      moves_(&moves),
      steps_(&moves.steps()),
      view_(&view),
      prompt_(new ElidedLabel("prompt", "muted")),
      row_(new QHBoxLayout),
      list_(new QComboBox),
      back_(tool_button(icons::back(), {}, tr("Back one step (Esc or Backspace)"))),
      clock_(new TurnClock(cursor)),
      end_turn_(new QPushButton) {
  setObjectName("prompt_bar");
  setFixedHeight(42);
  setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  auto* choices = new QWidget;
  choices->setLayout(row_);
  row_->setContentsMargins(0, 0, 6, 0);
  row_->setSpacing(5);
  back_->setObjectName("step_back");
  list_->setObjectName("pick_list");
  list_->setAccessibleName(tr("Choices"));
  list_->setPlaceholderText(tr("Choose…"));
  end_turn_->setObjectName("end_turn");
  end_turn_->setFocusPolicy(Qt::TabFocus);
  end_turn_->setStyleSheet("QPushButton { font-weight: bold; padding: 6px 16px }");
  prompt_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  add(back_);
  add(prompt_, 1);
  for (QWidget* widget : std::initializer_list<QWidget*>{list_, choices, clock_, end_turn_}) {
    add(widget);
  }
  connect(back_, &QToolButton::clicked, steps_, &StepPicker::back);
  connect(end_turn_, &QPushButton::clicked, this, &PromptBar::end_turn);
  connect(list_, &QComboBox::activated, this, [this](int index) {
    view_->setFocus();
    Button(listed_.at(static_cast<std::size_t>(index))).press();
  });
}

const Frame& PromptBar::frame() const {
  return *view_->frame();
}

void PromptBar::refresh() {
  buttons_ = steps_->is_busy() ? held_moves() : openings();
  listed_ = values();
  const auto is_short = [](const Button& one) {
    return one.title.size() <= 2 && one.verdict.cost.empty();
  };
  if (listed_.size() <= most_value_buttons * (std::ranges::all_of(listed_, is_short) ? 2 : 1)) {
    std::ranges::move(std::exchange(listed_, {}), std::back_inserter(buttons_));
  }
  if (const StepPicker::Level* level = steps_->level(); level != nullptr && level->step.count) {
    buttons_.push_back({.name = "confirm",
                        .title = tr("Confirm"),
                        .verdict = steps_->together().verdict,
                        .press = [this] { steps_->confirm(); },
                        .is_main = true});
  }
  back_->setVisible(steps_->is_busy());
  clock_->setVisible(frame().game->clock.has_value());
  show_prompt();
  show_buttons();
  show_list();
  show_end_turn();
}

void PromptBar::show_prompt() {
  const QString text = prompt();
  prompt_->setText(text);
  prompt_->setToolTip(as_typed(text));
  set_role(*prompt_, steps_->is_busy() ? "heading" : "muted");
}

QString PromptBar::prompt() const {
  if (const StepPicker::Level* level = steps_->level()) {
    return prompt_for(level->step);
  }
  if (steps_->is_busy()) {
    return tr("Choose what it does.");
  }
  const World& world = *frame().world;
  if (has_finished(world)) {
    return tr("The match is over.");
  }
  const std::optional<Offer>& offer = cursor_->offer();
  if (offer && offer->player && !offer->may_decide) {
    return tr("Waiting for %1.").arg(title_of(frame(), *offer->player));
  }
  if (offer && offer->question) {
    return tr("Choose an answer: click it, or press its number.");
  }
  if (offer && is_sealing(world)) {
    return tr("Your choice stays sealed until all have chosen.");
  }
  return !steps_->openings().empty() || (offer && world.has_piles()) ? invitation() : QString();
}

QString PromptBar::prompt_for(const StepOffer& step) const {
  if (const Verdict& verdict = steps_->together().verdict; !verdict.prereq.empty()) {
    return why_not(frame(), verdict).section('\n', -1);
  }
  QString text = step.text.empty() ? tr("Choose: %1").arg(to_qt(step.step)) : to_qt(step.text);
  if (step.count) {
    const auto [least, most] = *step.count;
    const std::size_t chosen = steps_->toggled().size();
    text += least == most ? tr(" (%1 of %2 chosen)").arg(chosen).arg(most)
                          : tr(" (%1 chosen; take %2 to %3)").arg(chosen).arg(least).arg(most);
  }
  return text;
}

QString PromptBar::invitation() const {
  bool has_card = false;
  bool has_piece = false;
  bool has_move = false;
  for (const auto& [move, step, verdict] : steps_->openings()) {
    for (const Pick& pick : step.picks) {
      if (step.count ? verdict.decision : pick.verdict.decision) {
        has_card = has_card || card_of(frame(), pick.value);
        has_piece = has_piece || is_on_board(*frame().world, pick.value);
      }
    }
    has_move = has_move || verdict.decision;
  }
  if (has_card) {
    return has_piece ? tr("Choose a card, or act on the board.") : tr("Choose a card.");
  }
  const auto& offer = cursor_->offer();
  const auto plays_on = [this](const LegalMove& move) {
    return move.decision.move != frame().game->look.end_turn();
  };
  return has_move || (offer && std::ranges::any_of(offer->moves, plays_on))
             ? tr("Make a move.")
             : tr("Nothing more can be played.");
}

std::vector<PromptBar::Button> PromptBar::openings() const {
  std::vector<Button> buttons;
  for (const Offer::Opening& opening : steps_->openings()) {
    const std::vector<Pick>& picks = opening.step.picks;
    const auto is_card = [this](const Pick& pick) {
      return card_of(frame(), pick.value).has_value();
    };
    if (std::ranges::all_of(picks, is_card) && !(opening.step.count && opening.verdict.decision)) {
      continue;  // It is begun from the hand, or there is nothing to begin it with.
    }
    Verdict verdict =
        opening.verdict.decision || opening.step.count ? opening.verdict : picks.front().verdict;
    if (verdict.prereq != forbidden_by_cost) {
      verdict.cost.clear();  // It depends on the picks.
    }
    buttons.push_back({.name = "begin_" + to_qt(opening.move),
                       .title = to_qt(frame().game->look.move(opening.move).title),
                       .verdict = verdict,
                       .press = [this, opening] { steps_->begin(opening); },
                       .is_main = is_sealing(*frame().world)});
  }
  return buttons;
}

std::vector<PromptBar::Button> PromptBar::held_moves() const {
  std::vector<Button> buttons;
  const StepPicker::Level* level = steps_->level();
  if (steps_->held().size() == 1 && level != nullptr) {
    return buttons;
  }
  for (const StepPicker::Start& start : steps_->held()) {
    const Verdict& verdict = start.pick.verdict;
    if (verdict.decision || verdict.prereq == forbidden_by_cost) {
      buttons.push_back({.name = "do_" + to_qt(start.move),
                         .title = to_qt(frame().game->look.move(start.move).title),
                         .verdict = verdict,
                         .press = [this, start] { steps_->follow(start); },
                         .is_on = level != nullptr && level->begun.move == start.move});
    }
  }
  return buttons;
}

std::vector<PromptBar::Button> PromptBar::values() const {
  std::vector<Button> buttons;
  if (moves_->prompts_for_moves() && !steps_->is_busy()) {
    const QString refusal = why_unplayable(*cursor_);
    for (const LegalMove& move : moves_->moves_without_gesture()) {
      const Verdict verdict = refusal.isEmpty()
                                  ? Verdict{.decision = move.decision, .cost = move.cost}
                                  : Verdict{.reason = refusal.toStdString()};
      buttons.push_back({.name = "play_" + to_qt(move.notation),
                         .title = title_of(frame(), move),
                         .verdict = verdict,
                         .press = [this, move] { play(move); },
                         .is_main = frame().game->look.end_turn().empty()});
    }
  }
  const StepPicker::Level* level = steps_->level();
  for (std::size_t i = 0; level != nullptr && i < level->step.picks.size(); ++i) {
    const Pick& pick = level->step.picks[i];
    if (!is_on_board(*frame().world, pick.value) && !card_of(frame(), pick.value)) {
      buttons.push_back({.name = "pick_" + to_qt(pick.label),
                         .title = to_qt(pick.label),
                         .verdict = level->verdict_on(i),
                         .press = [this, i] { steps_->choose(i); },
                         .is_on = steps_->toggled().contains(i)});
    }
  }
  return buttons;
}

void PromptBar::dress(QPushButton& control, const Button& button) const {
  const Verdict& verdict = button.verdict;
  const QString price = price_of(frame(), verdict.cost);
  // An amount that is its own price is said once.
  const bool is_its_price = price.startsWith(button.title + " ");
  control.setObjectName(button.name);
  control.setText(
      without_mnemonics(is_its_price ? price : with_price(frame(), button.title, verdict.cost)));
  control.setEnabled(verdict.decision.has_value());
  control.setCheckable(button.is_on);
  control.setChecked(button.is_on);
  control.setToolTip(as_typed(why_not(frame(), verdict)));
  const char* role = button.is_main ? "primary" : "";
  set_role(control, verdict.prereq == forbidden_by_cost ? "too_dear" : role);
}

void PromptBar::show_buttons() {
  for (std::size_t i = controls_.size(); i < buttons_.size(); ++i) {
    controls_.push_back(new QPushButton);
    controls_[i]->setFocusPolicy(Qt::TabFocus);
    controls_[i]->setMinimumWidth(28);
    row_->addWidget(controls_[i]);
    connect(controls_[i], &QPushButton::clicked, this, [this, i] {
      view_->setFocus();
      if (cursor_->offer()) {
        Button(buttons_.at(i)).press();
      }
    });
  }
  for (std::size_t i = 0; i < controls_.size(); ++i) {
    controls_[i]->setVisible(i < buttons_.size());
    if (i < buttons_.size()) {
      dress(*controls_[i], buttons_[i]);
    } else {
      controls_[i]->setObjectName({});
    }
  }
}

void PromptBar::show_list() {
  list_->clear();
  list_->setVisible(!listed_.empty());
  auto* model = qobject_cast<QStandardItemModel*>(list_->model());
  for (const Button& button : listed_) {
    auto* item = new QStandardItem((button.is_on ? "✓ " : "") +
                                   with_price(frame(), button.title, button.verdict.cost));
    item->setEnabled(button.verdict.decision.has_value());
    item->setToolTip(as_typed(why_not(frame(), button.verdict)));
    if (button.verdict.prereq == forbidden_by_cost) {
      item->setForeground(too_dear_colour);
    }
    model->appendRow(item);
  }
  list_->setCurrentIndex(-1);
}

const LegalMove* PromptBar::ending_move() const {
  const auto& offer = cursor_->offer();
  if (!offer || !why_unplayable(*cursor_).isEmpty()) {
    return nullptr;
  }
  const auto move = std::ranges::find(offer->moves, frame().game->look.end_turn(),
                                      [](const LegalMove& each) { return each.decision.move; });
  return move == offer->moves.end() ? nullptr : &*move;
}

void PromptBar::show_end_turn() {
  const Look& look = frame().game->look;
  end_turn_->setVisible(!look.end_turn().empty());
  Button button{.name = "end_turn",
                .title = to_qt(look.move(look.end_turn()).title),
                .is_main = !steps_->is_busy()};
  if (const LegalMove* move = ending_move()) {
    button.verdict = {.decision = move->decision, .cost = move->cost};
  } else if (const auto& offer = cursor_->offer()) {
    const auto refusal = std::ranges::find(offer->refusals, look.end_turn(), &Offer::Refusal::move);
    button.verdict = refusal != offer->refusals.end()
                         ? refusal->verdict
                         : Verdict{.reason = why_unplayable(*cursor_).toStdString()};
  }
  dress(*end_turn_, button);
}

void PromptBar::end_turn() {
  view_->setFocus();
  if (const LegalMove* move = ending_move()) {
    play(LegalMove(*move));
  }
}

void PromptBar::play(const LegalMove& move) const {
  // A second click must not move for the next player as well.
  if (cursor_->document().doing().isEmpty() && cursor_->moment() == frame().moment) {
    steps_->cancel();
    cursor_->play(move.notation);
  }
}

}  // namespace elsewhen::ide
