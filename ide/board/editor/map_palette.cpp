#include "map_palette.h"

#include <algorithm>

#include <QLabel>
#include <QLineEdit>
#include <QMouseEvent>
#include <QPainter>
#include <QScrollArea>
#include <QToolButton>
#include <QVBoxLayout>

#include "elsewhen/stats.h"

#include "ide/colours.h"
#include "ide/controls.h"
#include "ide/discard.h"
#include "ide/icons.h"
#include "ide/text.h"

#include "view/stage.h"

namespace elsewhen::ide {
namespace {

constexpr int palette_width = 150;
constexpr int icon_size = 22;

/// Its owner and its type, as far as it has them.
QStringList words_for(const Piece& piece) {
  QStringList words;
  for (const Value* word : {&piece.owner, &piece.type}) {
    if (!word->is_nil()) {
      words << to_qt(to_label(*word));
    }
  }
  return words;
}

}  // namespace

MapPalette::MapPalette(BoardView& view, QWidget* parent)
    : QWidget(parent), view_(&view), column_(new QVBoxLayout), new_type_(new QLineEdit) {
  setObjectName("palette");
  setAttribute(Qt::WA_StyledBackground);
  setFixedWidth(palette_width);
  setStyleSheet(
      "#palette { background: palette(base); border-right: 1px solid palette(mid); }"
      "QScrollArea, #pieces { background: transparent; }");
  auto* pieces = new QWidget;
  pieces->setObjectName("pieces");
  pieces->setLayout(column_);
  column_->setContentsMargins(6, 0, 4, 4);
  column_->setSpacing(0);
  column_->setAlignment(Qt::AlignTop);
  auto* scroll = new QScrollArea;
  scroll->setWidget(pieces);
  scroll->setWidgetResizable(true);
  scroll->setFocusPolicy(Qt::NoFocus);
  scroll->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);

  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(0, 0, 1, 0);
  layout->setSpacing(0);
  layout->addWidget(scroll, 1);
  layout->addWidget(make_new_type());
}

QWidget* MapPalette::make_new_type() {
  auto* box = new QWidget;
  auto* grid = new QGridLayout(box);
  grid->setContentsMargins(5, 4, 5, 4);
  grid->setSpacing(2);
  new_type_->setObjectName("new_type");
  new_type_->setAccessibleName(tr("Name of a new type"));
  new_type_->setPlaceholderText(tr("New type"));
  grid->addWidget(new_type_, 0, 0, 1, 2);
  const auto add_button = [&](const Text& kind, const QString& text, const QString& tip,
                              int column) {
    QToolButton* button = tool_button(icons::add(), text, tip);
    button->setObjectName("new_" + to_qt(kind) + "_type");
    connect(button, &QToolButton::clicked, this, [this, kind] { add_type(kind); });
    grid->addWidget(button, 1, column);
  };
  add_button(kinds::thing, tr("Thing"), tr("List a new type of thing with the name above"), 0);
  add_button(kinds::place, tr("Place"), tr("List a new type of place with the name above"), 1);
  connect(new_type_, &QLineEdit::returnPressed, this, [this] { add_type(kinds::thing); });
  return box;
}

void MapPalette::add_type(const Text& kind) {
  const QByteArray name = new_type_->text().trimmed().toUtf8();
  if (name.isEmpty()) {
    new_type_->setFocus();
    return;
  }
  named_.push_back({kind, name.toStdString()});
  new_type_->clear();
  refresh();
}

void MapPalette::refresh() {
  if (const FramePointer& frame = view_->frame()) {
    std::vector<Piece> pieces = pieces_of(*frame->world);
    for (const Piece& piece : named_) {
      if (std::ranges::none_of(pieces,
                               [&](const Piece& one) { return is_same_sort(one, piece); })) {
        pieces.push_back(piece);
      }
    }
    std::ranges::stable_sort(
        pieces, {}, [](const Piece& one) { return std::tie(one.kind, one.owner, one.type); });
    list(std::move(pieces));
  }
}

void MapPalette::list(std::vector<Piece> pieces) {
  const std::optional<Piece> held = brush();
  if (std::ranges::equal(std::exchange(pieces_, std::move(pieces)), pieces_, is_same_sort)) {
    for (std::size_t i = 0; i < pieces_.size(); ++i) {
      buttons_[i]->setIcon(icon_of(pieces_[i]));
    }
    return;
  }
  buttons_.clear();
  discard_contents(*column_);
  QWidget* before = nullptr;
  for (const Piece& piece : pieces_) {
    if (piece.type.is_nil()) {
      QLabel* heading =
          plain_label(piece.kind == kinds::place ? tr("Places") : tr("Things"), "muted");
      heading->setContentsMargins(2, 7, 0, 3);
      column_->addWidget(heading);
    }
    QToolButton* button = buttons_.emplace_back(button_for(piece));
    button->setChecked(held && is_same_sort(*held, piece));
    column_->addWidget(button);
    setTabOrder(before != nullptr ? before : view_, button);
    before = button;
  }
}

QToolButton* MapPalette::button_for(const Piece& piece) {
  const QStringList words = words_for(piece);
  const QString plain = piece.kind == kinds::place ? tr("Place") : tr("Thing");
  const QString name = words.empty() ? plain : words.join(' ');
  QToolButton* button = tool_button(
      icon_of(piece),
      without_mnemonics(fontMetrics().elidedText(name, Qt::ElideMiddle, palette_width - 62)),
      as_typed(tr("%1: drag it onto the board, or choose it and then click there").arg(name)));
  button->setObjectName((QStringList{"palette", to_qt(piece.kind)} + words).join('_'));
  button->setIconSize({icon_size, icon_size});
  button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  button->setCheckable(true);
  button->setCursor(Qt::OpenHandCursor);
  button->installEventFilter(this);
  connect(button, &QToolButton::clicked, this, [this, button](bool checked) {
    put_brush_down();
    button->setChecked(checked);
    Q_EMIT brush_taken();
  });
  return button;
}

QIcon MapPalette::icon_of(const Piece& piece) const {
  QPixmap picture = picture_of(piece, icon_size);
  if (const Theme& theme = theme_of(palette()); theme.dark) {
    // Black pieces need a ground to show on.
    QPainter painter(&picture);
    painter.setCompositionMode(QPainter::CompositionMode_DestinationOver);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme.line.lighter(170));
    painter.drawRoundedRect(QRectF(0, 0, icon_size, icon_size), 4, 4);
  }
  return picture;
}

QPixmap MapPalette::picture_of(const Piece& piece, double size) const {
  Stage& stage = view_->stage();
  const double ratio = devicePixelRatioF();
  Appearance look;
  if (piece.model && stage.frame()) {
    look = stage.frame()->game->look.appearance(*stage.frame()->world, *piece.model);
  }
  if (piece.kind == kinds::thing || !look.sprite.empty()) {
    // A type gets its number, and with it its shape, only once the board has one of it.
    const std::vector<Value>& types = stage.memory().types;
    const auto type =
        static_cast<std::size_t>(std::ranges::find(types, piece.type) - types.begin());
    return stage.picture_of({.look = look, .type = type}, palette(), size, ratio);
  }
  const Theme& theme = theme_of(palette());
  QPixmap picture((QSizeF(size, size) * ratio).toSize());
  picture.setDevicePixelRatio(ratio);
  picture.fill(Qt::transparent);
  QPainter painter(&picture);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(QPen(theme.muted, 1.5));
  painter.setBrush(colour_or(look.colour, theme.raised));
  painter.drawEllipse(QRectF(1.5, 1.5, size - 3, size - 3));
  return picture;
}

std::optional<Piece> MapPalette::brush() const {
  const auto checked = std::ranges::find_if(buttons_, &QToolButton::isChecked);
  return checked == buttons_.end()
             ? std::nullopt
             : std::optional(pieces_[static_cast<std::size_t>(checked - buttons_.begin())]);
}

void MapPalette::put_brush_down() {
  for (QToolButton* button : buttons_) {
    button->setChecked(false);
  }
}

bool MapPalette::follow_drag(QToolButton& button, const Piece& piece, const QMouseEvent& event) {
  if (event.type() == QEvent::MouseButtonPress && event.button() == Qt::LeftButton) {
    pressed_at_ = event.pos();
    is_dragging_ = false;
  }
  if (!pressed_at_) {
    return false;
  }
  constexpr int slack = 6;
  Pointer& pointer = view_->stage().pointer;
  const QPoint on_board = view_->mapFromGlobal(button.mapToGlobal(event.pos()));
  if (!is_dragging_ && (event.pos() - *pressed_at_).manhattanLength() >= slack) {
    is_dragging_ = true;
    button.setDown(false);
    pointer.picture = picture_of(piece, std::clamp(view_->tile_size() * 0.9, 20.0, 96.0));
  }
  pointer.at = on_board;
  view_->update();
  if (event.type() == QEvent::MouseButtonRelease) {
    pressed_at_.reset();
    pointer.picture = {};
    if (is_dragging_ && view_->rect().contains(on_board)) {
      Q_EMIT dropped(piece, view_->spot_at(on_board));
    }
    // The button must hear of it too. It is not down any more after a drag, so it does not click.
    return false;
  }
  return is_dragging_;
}

bool MapPalette::eventFilter(QObject* watched, QEvent* event) {
  const auto button = std::ranges::find(buttons_, watched);
  if (button == buttons_.end()) {
    return false;
  }
  const auto index = static_cast<std::size_t>(button - buttons_.begin());
  const QEvent::Type type = event->type();
  if (type == QEvent::MouseButtonPress || type == QEvent::MouseMove ||
      type == QEvent::MouseButtonRelease) {
    return follow_drag(**button, Piece(pieces_[index]), *static_cast<QMouseEvent*>(event));
  }
  const int key = type == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
  if (is_return(key)) {
    Q_EMIT wanted(Piece(pieces_[index]));
    return true;
  }
  return false;
}

void MapPalette::changeEvent(QEvent* event) {
  if (event->type() == QEvent::PaletteChange && isVisible()) {
    refresh();
  }
}

}  // namespace elsewhen::ide
