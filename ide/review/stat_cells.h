#pragma once

#include <QRect>

class QAbstractItemDelegate;

/// How the cells of the stats are painted.

namespace elsewhen::ide {

class StatsView;

/// Of the link at the right end of a stat that holds an entity.
inline constexpr int link_arrow_width = 26;

/// Where a boolean's toggle lies in its cell.
QRect toggle_in(const QRect& cell);

/// The view owns it.
QAbstractItemDelegate* new_stat_cells(StatsView& view);

}  // namespace elsewhen::ide
