#include "result_view.h"

#include <algorithm>

#include <QHeaderView>
#include <QLabel>
#include <QTableWidget>
#include <QVBoxLayout>

#include "elsewhen/figures.h"
#include "elsewhen/result_name.h"
#include "elsewhen/standings.h"
#include "elsewhen/stats.h"

#include "ide/controls.h"
#include "ide/text.h"

#include "paint/player_colour.h"
#include "words/entity_text.h"

namespace elsewhen::ide {

QString result_of(const Frame& frame) {
  const World& world = *frame.world;
  const Value& result = world.get(world_entity, keys::result);
  const EntityId winner(to_label(result));
  if (result.is_nil() || players_of(world).empty()) {
    return QObject::tr("Finished");
  }
  if (!names_a_winner(winner.view())) {
    return result == Value(drawn_result) ? QObject::tr("Draw") : QObject::tr("Lost");
  }
  return capitalised(QObject::tr("%1 wins").arg(title_of(frame, winner)));
}

ResultView::ResultView() : headline_(plain_label()), table_(new QTableWidget) {
  setObjectName("result");
  headline_->setObjectName("headline");
  headline_->setAlignment(Qt::AlignCenter);
  headline_->setWordWrap(true);
  headline_->setStyleSheet("font-size: 22px; font-weight: bold; padding: 8px");
  table_->setObjectName("standings");
  table_->setAccessibleName(tr("Ranks and figures"));
  table_->setEditTriggers(QAbstractItemView::NoEditTriggers);
  table_->setSelectionMode(QAbstractItemView::NoSelection);
  table_->setFocusPolicy(Qt::NoFocus);
  table_->setShowGrid(false);
  table_->setAlternatingRowColors(true);
  table_->setHorizontalScrollMode(QAbstractItemView::ScrollPerPixel);
  table_->verticalHeader()->setDefaultSectionSize(26);
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins(3, 0, 3, 3);
  column->addWidget(headline_);
  column->addWidget(table_, 1);
}

void ResultView::show_frame(const Frame& frame) {
  const World& world = *frame.world;
  const std::vector<Figure>& figures = frame.game->figures;
  headline_->setText(result_of(frame));
  std::vector<Standing> standings = standings_of(world);
  std::ranges::stable_sort(standings, {}, &Standing::rank);

  // A few players fit side by side. More go down, so that every rank is in view.
  const bool side_by_side = standings.size() <= 3;
  const int players = static_cast<int>(standings.size());
  const int facts = static_cast<int>(figures.size()) + 1;
  table_->clear();
  table_->horizontalHeader()->setDefaultAlignment(side_by_side ? Qt::AlignLeft | Qt::AlignVCenter
                                                               : Qt::AlignCenter);
  table_->setRowCount(side_by_side ? facts : players);
  table_->setColumnCount(side_by_side ? players : facts);
  table_->horizontalHeader()->setSectionResizeMode(side_by_side ? QHeaderView::Stretch
                                                                : QHeaderView::ResizeToContents);
  const auto head = [this](bool across, int index, const QString& text) {
    auto* item = new QTableWidgetItem(text);
    if (across) {
      table_->setHorizontalHeaderItem(index, item);
    } else {
      table_->setVerticalHeaderItem(index, item);
    }
    return item;
  };
  const auto put = [&](int player, int fact, const Value& value) {
    auto* item = new QTableWidgetItem(to_qt(to_label(value.is_nil() ? Value(0) : value)));
    item->setTextAlignment(side_by_side ? Qt::AlignLeft | Qt::AlignVCenter : Qt::AlignCenter);
    table_->setItem(side_by_side ? fact : player, side_by_side ? player : fact, item);
  };
  head(!side_by_side, 0, tr("Rank"));
  for (int fact = 1; const Figure& figure : figures) {
    head(!side_by_side, fact++,
         capitalised(to_qt(figure.name).replace('_', side_by_side ? ' ' : '\n')))
        ->setToolTip(as_typed(to_qt(figure.description)));
  }
  for (int seat = 0; const Standing& standing : standings) {
    head(side_by_side, seat, name_of(frame, standing.player))
        ->setIcon(player_dot(frame, standing.player, devicePixelRatioF()));
    put(seat, 0, standing.rank.value_or(0));
    for (int fact = 1; const Figure& figure : figures) {
      put(seat, fact++, world.get(standing.player, figure_key(figure.name)));
    }
    ++seat;
  }
}

}  // namespace elsewhen::ide
