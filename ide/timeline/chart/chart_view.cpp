#include "ide/chart_view.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include <QMouseEvent>
#include <QPainter>

#include "ide/controls.h"
#include "ide/text.h"
#include "ide/theme.h"

#include "chart_loader.h"
#include "chart_plot.h"
#include "stat_names.h"

namespace elsewhen::ide {
namespace {

constexpr int key_width = 20;

const ChartLine* line_of(const std::vector<ChartLine>& lines, BranchId branch) {
  const auto found = std::ranges::find(lines, branch, &ChartLine::branch);
  return found == lines.end() ? nullptr : &*found;
}

void paint_dot(QPainter& painter, QPoint at, const QColor& colour, const Theme& theme) {
  painter.setPen(QPen(theme.panel, 1.5));
  painter.setBrush(colour);
  painter.drawEllipse(QPointF(at) + QPointF(0.5, 0.5), 4, 4);
}

}  // namespace

ChartView::ChartView(Cursor& cursor, QWidget* parent)
    : QWidget(parent), cursor_(&cursor), loader_(new ChartLoader(cursor.document(), this)) {
  setObjectName("chart");
  setAccessibleName(tr("Chart"));
  setAttribute(Qt::WA_OpaquePaintEvent);
  setMouseTracking(true);
  setMinimumSize(140, 60);
  connect(loader_, &ChartLoader::changed, this, [this] {
    fit();
    Q_EMIT changed();
  });
  connect(&cursor, &Cursor::moment_changed, this, &ChartView::catch_up);
  connect(&cursor.document(), &Document::history_changed, this, &ChartView::catch_up);
  // The very name of the stat may be a secret.
  connect(&cursor, &Cursor::viewer_changed, this, [this] {
    if (cursor_->viewer()) {
      stat_.reset();
    }
    loader_->view_as(cursor_->viewer());
    catch_up();
  });
  connect(&cursor, &Cursor::frame_changed, this, [this] {
    if (!stat_) {
      catch_up();
    }
  });
}

ChartView::~ChartView() = default;

void ChartView::set_stat(const StatName& stat) {
  stat_ = stat;
  catch_up();
  Q_EMIT changed();
}

const std::vector<ChartLine>& ChartView::lines() const {
  return loader_->lines();
}

std::size_t ChartView::candidates() const {
  return loader_->candidates();
}

QStringList ChartView::value_labels() const {
  return plot_ ? plot_->value_labels() : QStringList();
}

void ChartView::catch_up() {
  if (!isVisible()) {
    return;
  }
  if (!stat_ && cursor_->frame() && cursor_->frame()->viewer == cursor_->viewer()) {
    if (const auto stats = starting_stats(*cursor_->frame(), StatKinds::numbers); !stats.empty()) {
      stat_ = stats.front();
    }
  }
  if (stat_) {
    loader_->show(*stat_, cursor_->moment().branch);
  }
  update();
}

void ChartView::fit() {
  QFont bold = chart_font(font());
  bold.setBold(true);
  const QFontMetrics sizes(bold);
  Turn last(0);
  int widest = 0;
  for (const ChartLine& line : lines()) {
    const Branch& branch = cursor_->document().branch(line.branch);
    last = std::max(last, branch.tip.turn);
    widest = std::max(widest, sizes.horizontalAdvance(to_qt(branch.label.name)));
  }
  legend_width_ =
      std::min(key_width + widest + sizes.horizontalAdvance("  0.00000") + 8, width() * 3 / 10);
  const std::optional<ChartPlot> plot =
      ChartPlot::fit(lines(), last, rect().adjusted(0, 0, -legend_width_ - 24, 0),
                     QFontMetrics(chart_font(font())));
  plot_ = plot ? std::make_unique<ChartPlot>(*plot) : nullptr;
  drawing_ = {};
  update();
}

QRect ChartView::legend_row(std::size_t index) const {
  const int text = QFontMetrics(chart_font(font())).height();
  const int count = std::max(static_cast<int>(lines().size()), 1);
  const int tall = std::clamp((height() - 8) / count, text - 2, text + 5);
  return {width() - legend_width_, 4 + static_cast<int>(index) * tall, legend_width_ - 8, tall};
}

std::optional<QPoint> ChartView::position_of(BranchId branch, Turn turn) const {
  const ChartLine* line = line_of(lines(), branch);
  const std::optional<double> value = line != nullptr ? line->value_at(turn) : std::nullopt;
  if (!value || !plot_) {
    return std::nullopt;
  }
  return QPointF(plot_->x_of(turn), plot_->y_of(*value)).toPoint();
}

std::optional<ChartView::Spot> ChartView::spot_at(QPoint point) const {
  if (!plot_) {
    return std::nullopt;
  }
  const Turn turn = plot_->turn_at(point.x());
  const Moment& now = cursor_->moment();
  // The cursor's branch sees its ancestors' lines up to its fork, so it wins where lines coincide.
  const BranchId followed = cursor_->document().as_recorded({now.branch, turn, Tick(0)}).branch;
  Spot nearest{now.branch, std::min(turn, cursor_->document().branch(now.branch).tip.turn)};
  double least = std::numeric_limits<double>::max();
  for (const ChartLine& line : lines()) {
    if (const std::optional<QPoint> at = position_of(line.branch, turn)) {
      const double favour = line.branch == followed || line.branch == now.branch ? 0.5 : 0;
      if (const double distance = std::abs(at->y() - point.y()) - favour; distance < least) {
        least = distance;
        nearest = {line.branch, turn};
      }
    }
  }
  return nearest;
}

QString ChartView::readout() const {
  const bool is_over_plot = mouse_ && (is_dragging_ || mouse_->x() < width() - legend_width_);
  const std::optional<Spot> spot = is_over_plot ? spot_at(mouse_.value()) : std::nullopt;
  const ChartLine* line = spot ? line_of(lines(), spot->branch) : nullptr;
  if (!spot || line == nullptr) {
    return {};
  }
  const std::optional<double> value = line->value_at(spot->turn);
  return !value ? QString()
                : to_qt(cursor_->document().branch(spot->branch).label.name) +
                      QString("@%1: ").arg(spot->turn.number) + QString::number(*value, 'g', 6);
}

void ChartView::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  if (!plot_) {
    painter.fillRect(rect(), theme_of(palette()).panel);
    if (!stat_ && cursor_->frame()) {
      paint_hint(painter, rect(), palette(), tr("No stat to chart yet"),
                 tr("Select something that has a number among its stats, and choose that stat "
                    "above. Or type it there as entity.key."));
    } else if (stat_ && !loader_->is_loading()) {
      paint_hint(painter, rect(), palette(), tr("%1 is never a number here").arg(name_of(*stat_)),
                 tr("Choose another stat above, or run the game on."));
    }
    return;
  }
  if (drawing_.isNull() || emphasised_ != cursor_->moment().branch ||
      drawing_.devicePixelRatio() != devicePixelRatioF()) {
    paint_lines();
  }
  painter.drawPixmap(0, 0, drawing_);
  painter.setFont(chart_font(font()));
  painter.setRenderHint(QPainter::Antialiasing);
  paint_cursor(painter);
  paint_legend(painter);
  paint_readout(painter);
}

void ChartView::paint_lines() {
  const Theme& theme = theme_of(palette());
  emphasised_ = cursor_->moment().branch;
  drawing_ = QPixmap(size() * devicePixelRatioF());
  drawing_.setDevicePixelRatio(devicePixelRatioF());
  drawing_.fill(theme.panel);
  QPainter painter(&drawing_);
  painter.setFont(chart_font(font()));
  plot_->paint_values(painter, theme);
  painter.setRenderHint(QPainter::Antialiasing);
  for (const bool on_top : {false, true}) {
    for (const ChartLine& line : lines()) {
      if ((line.branch == emphasised_) == on_top) {
        plot_->paint_line(painter, line, theme.of_branch(cursor_->document().branch(line.branch)),
                          on_top ? 2.2 : 1.4);
      }
    }
  }
}

void ChartView::paint_cursor(QPainter& painter) const {
  const Theme& theme = theme_of(palette());
  const Turn turn = cursor_->moment().turn;
  plot_->paint_turns_and_cursor(painter, theme, qRound(plot_->x_of(turn)), turn);
  for (const ChartLine& line : lines()) {
    if (const std::optional<QPoint> at = position_of(line.branch, turn)) {
      paint_dot(painter, *at, theme.of_branch(cursor_->document().branch(line.branch)), theme);
    }
  }
}

void ChartView::paint_legend(QPainter& painter) const {
  const Theme& theme = theme_of(palette());
  for (std::size_t index = 0; index < lines().size(); ++index) {
    const ChartLine& line = lines()[index];
    const Branch& branch = cursor_->document().branch(line.branch);
    QRect row = legend_row(index);
    if (row.bottom() > height()) {
      break;
    }
    const bool is_followed = line.branch == emphasised_;
    const int middle = row.center().y() + 1;
    painter.setPen(QPen(theme.of_branch(branch), is_followed ? 4 : 2, Qt::SolidLine, Qt::RoundCap));
    painter.drawLine(row.left() + 2, middle, row.left() + key_width - 8, middle);
    row.setLeft(row.left() + key_width);

    painter.setFont(chart_font(font()));
    const std::optional<double> value = line.value_at(cursor_->moment().turn);
    if (value && row.width() > 76) {
      const QString number = short_number(*value);
      painter.setPen(theme.muted);
      painter.drawText(row, int{Qt::AlignRight} | int{Qt::AlignVCenter}, number);
      row.setRight(row.right() - painter.fontMetrics().horizontalAdvance(number) - 5);
    }
    QFont name_font = chart_font(font());
    name_font.setBold(is_followed);
    painter.setFont(name_font);
    painter.setPen(theme.text);
    painter.drawText(
        row, Qt::AlignVCenter,
        painter.fontMetrics().elidedText(to_qt(branch.label.name), Qt::ElideMiddle, row.width()));
  }
  painter.setFont(chart_font(font()));
}

void ChartView::paint_readout(QPainter& painter) const {
  const QString text = painter.fontMetrics().elidedText(readout(), Qt::ElideLeft, width() - 20);
  if (text.isEmpty()) {
    return;
  }
  const Theme& theme = theme_of(palette());
  const Spot spot = spot_at(mouse_.value()).value();
  const QPoint at = position_of(spot.branch, spot.turn).value();
  const QColor colour = theme.of_branch(cursor_->document().branch(spot.branch));
  paint_dot(painter, at, colour, theme);

  QRect box(QPoint(), painter.fontMetrics().size(Qt::TextSingleLine, text) + QSize(14, 7));
  box.moveLeft(
      std::max(2, std::min(at.x() - box.width() / 2, plot_->area().right() - box.width())));
  box.moveTop(at.y() > box.height() + 12 ? at.y() - box.height() - 10 : at.y() + 12);
  paint_readout_box(painter, theme, box, text, colour);
}

void ChartView::resizeEvent(QResizeEvent* /*event*/) {
  fit();
}

void ChartView::showEvent(QShowEvent* /*event*/) {
  catch_up();
}

void ChartView::changeEvent(QEvent* event) {
  if (event->type() == QEvent::PaletteChange || event->type() == QEvent::FontChange) {
    fit();
  }
  QWidget::changeEvent(event);
}

void ChartView::leaveEvent(QEvent* /*event*/) {
  mouse_.reset();
  update();
}

void ChartView::mousePressEvent(QMouseEvent* event) {
  if (event->button() != Qt::LeftButton || !plot_) {
    return;
  }
  const Document& document = cursor_->document();
  if (event->pos().x() >= width() - legend_width_) {
    for (std::size_t index = 0; index < lines().size(); ++index) {
      if (legend_row(index).contains(event->pos())) {
        cursor_->go(document.end_of_turn(lines()[index].branch, cursor_->moment().turn));
        return;
      }
    }
  } else if (const std::optional<Spot> spot = spot_at(event->pos())) {
    is_dragging_ = true;
    cursor_->go(moment_at(*spot));
  }
}

void ChartView::mouseMoveEvent(QMouseEvent* event) {
  mouse_ = event->pos();
  if (const std::optional<Spot> spot = is_dragging_ ? spot_at(event->pos()) : std::nullopt) {
    cursor_->step_to(moment_at(*spot));
  }
  update();
}

void ChartView::mouseReleaseEvent(QMouseEvent* /*event*/) {
  is_dragging_ = false;
}

/// On the cursor's branch, if that sees the spot.
Moment ChartView::moment_at(const Spot& spot) const {
  const Document& document = cursor_->document();
  const Moment there = document.end_of_turn(spot.branch, spot.turn);
  const Moment followed = document.end_of_turn(cursor_->moment().branch, spot.turn);
  const bool is_shared = document.as_recorded(followed) == document.as_recorded(there);
  return is_shared ? followed : there;
}

}  // namespace elsewhen::ide
