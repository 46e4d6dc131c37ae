#include "workspace.h"

#include <algorithm>
#include <utility>

#include <QFormLayout>
#include <QLabel>
#include <QSettings>
#include <QSplitter>
#include <QTabBar>
#include <QTabWidget>
#include <QVBoxLayout>

#include "ide/advantage_panel.h"
#include "ide/balance_panel.h"
#include "ide/board_panel.h"
#include "ide/calendar_panel.h"
#include "ide/chart_panel.h"
#include "ide/code_panel.h"
#include "ide/compare_panel.h"
#include "ide/console_panel.h"
#include "ide/controls.h"
#include "ide/inspector_panel.h"
#include "ide/problems_panel.h"
#include "ide/review_panel.h"
#include "ide/rules_panel.h"
#include "ide/sql_panel.h"
#include "ide/table_game.h"
#include "ide/timeline_panel.h"
#include "ide/visit.h"

#include "forms/form.h"
#include "panel_screen.h"
#include "view_banner.h"
#include "visit_bar.h"

namespace elsewhen::ide {
namespace {

QSplitter* make_splitter(Qt::Orientation orientation, const char* name) {
  auto* splitter = new QSplitter(orientation);
  splitter->setObjectName(name);
  splitter->setHandleWidth(5);
  splitter->setChildrenCollapsible(false);
  return splitter;
}

QTabWidget* add_area(QSplitter& splitter) {
  auto* tabs = new QTabWidget;
  tabs->setFocusPolicy(Qt::TabFocus);
  // What an area gets is up to its splitter, not to the largest panel that hides in it.
  tabs->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
  tabs->setMinimumSize(160, 110);
  splitter.addWidget(tabs);
  return tabs;
}

/// The panel's own choice, or else the largest part of it that takes the keyboard.
QWidget* main_part_of(QWidget* panel) {
  QList<QWidget*> parts = panel->findChildren<QWidget*>();
  parts.removeIf(
      [](const QWidget* part) { return !part->isVisible() || part->focusPolicy() == Qt::NoFocus; });
  if (panel->focusProxy() != nullptr || parts.isEmpty()) {
    return panel;
  }
  return std::ranges::max(parts, {},
                          [](const QWidget* part) { return part->width() * part->height(); });
}

/// A record or a hosted match is played or studied, where a game of one's own is designed.
bool is_for_players(const Document& document) {
  return Visit::of(document) != nullptr || document.branches().front().made_by == MadeBy::import;
}

QString name_in_settings(Arrangement arrangement) {
  return arrangement == Arrangement::review ? "review" : "design";
}

/// The two kinds of work each have a remembered layout of their own.
QString arrangement_key(const Document& document) {
  return is_for_players(document) ? "layout/records" : "layout/games";
}

Arrangement remembered_arrangement(const Document& document) {
  const QVariant remembered = QSettings().value(arrangement_key(document));
  const bool is_review = remembered.isValid()
                             ? remembered.toString() == name_in_settings(Arrangement::review)
                             : is_for_players(document);
  return is_review ? Arrangement::review : Arrangement::design;
}

QString sizes_key(Arrangement arrangement, bool has_table, const QSplitter& splitter) {
  return name_in_settings(arrangement) + '/' + splitter.objectName() + (has_table ? "-table" : "");
}

}  // namespace

Workspace::Workspace(std::shared_ptr<Document> document, const Moment& start, QWidget* parent)
    : QWidget(parent),
      document_(std::move(document)),
      cursor_(std::make_unique<Cursor>(*document_, start, this)),
      arrangement_(remembered_arrangement(*document_)),
      across_(make_splitter(Qt::Horizontal, "across")),
      centre_(make_splitter(Qt::Vertical, "centre")),
      right_(make_splitter(Qt::Vertical, "right")) {
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(5, 0, 5, 0);
  layout->setSpacing(3);
  if (Visit* visit = Visit::of(*document_)) {
    auto* bar = new VisitBar(*cursor_, *visit);
    connect(bar, &VisitBar::match_wanted, this, &Workspace::whole_match_wanted);
    layout->addWidget(bar);
  } else {
    layout->addWidget(new ViewBanner(*cursor_));
  }
  layout->addWidget(across_, 1);
  add_panels();
  across_->addWidget(centre_);
  across_->addWidget(right_);
  apply_arrangement();
  connect(cursor_.get(), &Cursor::frame_changed, this, [this] {
    const Frame& frame = *cursor_->frame();
    if (!has_table_ && (is_played_at_a_table(*frame.game) || frame.world->has_piles())) {
      has_table_ = true;
      apply_arrangement();
    }
  });

  connect(cursor_.get(), &Cursor::problem_wanted, this, &Workspace::lead_to);
  Problems& problems = document_->problems();
  connect(&problems, &Problems::changed, this, &Workspace::count_problems);
  connect(&problems, &Problems::reported, this, [this](const Problem& problem) {
    // The SQL panel and the console share this area, and show their own errors.
    if (arrangement_ == Arrangement::design && problem.spot != Problem::Spot::query &&
        problem.spot != Problem::Spot::console) {
      bring_forward(problems_);
    }
  });
  count_problems();
}

Workspace::~Workspace() {
  save_sizes();
  delete across_;  // The panels go before the cursor and the document that they use.
}

template <typename Widget>
Widget* Workspace::add(Widget* widget, const QString& title, QTabWidget* tabs, Audience audience) {
  tabs->addTab(widget, title);
  panels_.push_back({title, widget, tabs, audience});
  return widget;
}

void Workspace::add_panels() {
  using enum Audience;
  QTabWidget* left = add_area(*across_);
  QTabWidget* middle = add_area(*centre_);
  QTabWidget* upper_right = add_area(*right_);
  QTabWidget* lower_right = add_area(*right_);
  QTabWidget* bottom = add_area(*centre_);
  Cursor& cursor = *cursor_;
  const auto raise_on = [this](auto signal, const QWidget* panel) {
    connect(cursor_.get(), signal, this, [this, panel] { bring_forward(panel); });
  };
  board_ = add(new BoardPanel(cursor), tr("Board"), middle, everyone);
  raise_on(&Cursor::card_wanted, add(new RulesPanel(cursor), tr("Rules"), middle, designers));
  const auto add_screened = [&](QWidget* panel, const QString& title, QTabWidget* tabs,
                                const QString& reason) {
    return add(new PanelScreen(cursor, panel, reason), title, tabs, designers);
  };
  code_ = new CodePanel(cursor);
  raise_on(&Cursor::source_wanted,
           add_screened(code_, tr("Code"), middle,
                        tr("The code and its data may hold what this view hides.")));
  raise_on(&Cursor::comparison_wanted,
           add_screened(new ComparePanel(cursor), tr("Compare"), middle,
                        tr("Compare lists every difference, also those that this view hides.")));
  raise_on(&Cursor::chart_wanted, add(new ChartPanel(cursor), tr("Chart"), bottom, everyone));
  const QWidget* calendar = add(new CalendarPanel(cursor), tr("Calendar"), bottom, designers);
  raise_on(&Cursor::calendar_wanted, calendar);
  sql_ = add_screened(new SqlPanel(cursor), tr("SQL"), bottom,
                      tr("SQL reads the whole match file, with all that this view hides."));
  console_ = add_screened(new ConsolePanel(cursor), tr("Console"), bottom,
                          tr("The console reaches the true world, with all that this view hides."));
  auto* problems = new ProblemsPanel(document_->problems());
  connect(problems, &ProblemsPanel::chosen, &cursor, &Cursor::problem_wanted);
  problems_ = add_screened(problems, tr("Problems"), bottom,
                           tr("The text of a problem may tell what this view hides."));
  add(new TimelinePanel(cursor), tr("Timeline"), left, everyone);
  add(new ReviewPanel(cursor), tr("Action review"), upper_right, everyone);
  const QWidget* inspector =
      add(new InspectorPanel(cursor), tr("Inspector"), lower_right, designers);
  raise_on(&Cursor::why_wanted, inspector);
  raise_on(&Cursor::why_not_wanted, inspector);
  // Panels get their number keys in this order, so a new one goes last, wherever its tab lies.
  auto* balance = new BalancePanel(cursor);
  connect(balance, &BalancePanel::match_wanted, this, &Workspace::match_wanted);
  add_screened(balance, tr("Balance"), middle,
               tr("Balance plays on from the true world, with all that this view hides."));
  const QWidget* advantage = add(new AdvantagePanel(cursor), tr("Advantage"), bottom, everyone);
  raise_on(&Cursor::advantage_wanted, advantage);
  bottom->tabBar()->moveTab(bottom->count() - 1, 1);
  connect(bottom, &QTabWidget::currentChanged, this, [this, bottom, calendar, advantage] {
    // The area may be too low to show what lies ahead, or how a chance swings.
    constexpr int least = 205;
    const QWidget* shown = bottom->currentWidget();
    if ((shown == calendar || shown == advantage) && bottom->height() < least && isVisible()) {
      centre_->setSizes({centre_->height() - centre_->handleWidth() - least, least});
    }
  });
}

bool Workspace::has_unapplied_code() const {
  return code_->has_unapplied_text();
}

void Workspace::arrange(Arrangement arrangement) {
  if (arrangement != arrangement_) {
    save_sizes();
    arrangement_ = arrangement;
    QSettings().setValue(arrangement_key(*document_), name_in_settings(arrangement));
    apply_arrangement();
    Q_EMIT arranged();
  }
}

void Workspace::apply_arrangement() {
  const bool design = arrangement_ == Arrangement::design;
  for (const Panel& panel : panels_) {
    const bool shown = design || panel.audience == Audience::everyone;
    if (!shown && panel.tabs->currentWidget() == panel.widget) {
      panel.tabs->setCurrentIndex(0);
    }
    panel.tabs->setTabVisible(panel.tabs->indexOf(panel.widget), shown);
  }
  right_->widget(1)->setVisible(design);
  board_->set_design(design);

  // These are shares: a splitter scales them to the room that it has.
  across_->setSizes(design ? QList{1900, 5500, 2600} : QList{2200, 4900, 2900});
  centre_->setSizes(design ? QList{6900, 3100} : QList{7900, 2100});
  if (has_table_) {
    across_->setSizes({1350, 6300, 2350});
    // The lower panels keep their height, and the board gets all that the window gains.
    constexpr int lower = 132;
    centre_->setStretchFactor(0, 1);
    centre_->setSizes({std::max(height() - lower, 3 * lower), lower});
  }
  right_->setSizes({5200, 4800});
  for (QSplitter* splitter : {across_, centre_, right_}) {
    splitter->restoreState(
        QSettings().value(sizes_key(arrangement_, has_table_, *splitter)).toByteArray());
  }
}

void Workspace::save_sizes() const {
  for (const QSplitter* splitter : {across_, centre_, right_}) {
    QSettings().setValue(sizes_key(arrangement_, has_table_, *splitter), splitter->saveState());
  }
}

void Workspace::bring_forward(const QWidget* widget) {
  const Panel& panel = *std::ranges::find(panels_, widget, &Panel::widget);
  if (panel.audience == Audience::designers) {
    arrange(Arrangement::design);
  }
  panel.tabs->setCurrentWidget(panel.widget);
}

void Workspace::show_panel(const QString& title) {
  if (const auto panel = std::ranges::find(panels_, title, &Panel::title); panel != panels_.end()) {
    bring_forward(panel->widget);
    main_part_of(panel->widget)->setFocus();
  }
}

void Workspace::lead_to(const Problem& problem) {
  // A second window may since have opened another match, and shares this list.
  if (problem.moment &&
      std::cmp_less_equal(problem.moment->branch.number, document_->branches().size())) {
    cursor_->go(*problem.moment);
  }
  if (problem.spot == Problem::Spot::source) {
    Q_EMIT cursor_->source_wanted(problem.file, problem.line);
  } else if (problem.spot != Problem::Spot::none) {
    bring_forward(problem.spot == Problem::Spot::query ? sql_ : console_);
  }
}

void Workspace::count_problems() {
  const Panel& panel = *std::ranges::find(panels_, problems_, &Panel::widget);
  const std::size_t count = document_->problems().all().size();
  panel.tabs->setTabText(panel.tabs->indexOf(problems_),
                         count == 0 ? panel.title : tr("%1 (%2)").arg(panel.title).arg(count));
}

void unless_code_is_lost(const Workspace* workspace, QWidget* window,
                         const std::function<void()>& then) {
  if (workspace == nullptr || !workspace->has_unapplied_code()) {
    then();
    return;
  }
  const Form form("discard_code", Workspace::tr("Code not applied"), Workspace::tr("Discard it"),
                  window);
  form.rows()->addRow(plain_label(
      Workspace::tr("The Code panel has text that you have not applied. It would be lost.")));
  form.ask(then, Qt::QueuedConnection);  // It may close the window.
}

}  // namespace elsewhen::ide
