#include "ide/sprite_builder.h"

#include <utility>

#include <QDialogButtonBox>
#include <QDropEvent>
#include <QFileDialog>
#include <QGridLayout>
#include <QLabel>
#include <QListWidget>
#include <QMimeData>
#include <QPainter>
#include <QPushButton>
#include <QRadioButton>
#include <QShortcut>
#include <QToolButton>

#include "ide/controls.h"
#include "ide/icons.h"
#include "ide/text.h"

#include "sheet_cutter.h"
#include "sprite_preview.h"
#include "sprite_record.h"

namespace elsewhen::ide {
namespace {

constexpr QSize thumbnail(36, 36);

QWidget* titled(Bar* bar, QWidget* body) {
  auto* part = new QWidget;
  auto* column = new QVBoxLayout(part);
  column->setContentsMargins({});
  column->setSpacing(0);
  bar->setMinimumHeight(SheetCutter::bar_height);
  column->addWidget(bar);
  column->addWidget(body, 1);
  return part;
}

Bar* bar_called(const QString& title) {
  auto* bar = new Bar;
  bar->add(plain_label(title, "heading"), 1);
  return bar;
}

QString name_of(const std::string& picture) {
  return to_qt(picture.starts_with("art/") ? picture.substr(4) : picture);
}

void on_keys(QWidget* widget, const QList<QKeySequence>& keys, const std::function<void()>& act) {
  auto* shortcut = new QShortcut(widget);
  shortcut->setKeys(keys);
  shortcut->setContext(Qt::WidgetShortcut);
  QObject::connect(shortcut, &QShortcut::activated, widget, act);
}

}  // namespace

SpriteBuilder::SpriteBuilder(Cursor& cursor, EntityId entity, QWidget* parent)
    : QDialog(parent),
      cursor_(&cursor),
      entity_(std::move(entity)),
      draft_(std::make_unique<SpriteDraft>(cursor.frame() ? cursor.frame()->game->source
                                                          : RuleSource())),
      cutter_(new SheetCutter(*draft_)),
      preview_(new SpritePreview(*draft_)),
      message_(plain_label({}, "heading")) {
  setObjectName("sprite_builder");
  setWindowTitle(tr("Sprite of %1").arg(to_qt(entity_)));
  setAttribute(Qt::WA_DeleteOnClose);
  setAcceptDrops(true);
  if (const FramePointer& frame = cursor.frame()) {
    draft_->layers = frame->game->look.appearance(*frame->world, entity_).sprite;
  }
  preview_->setObjectName("sprite_preview");
  message_->setObjectName("sprite_message");
  message_->setWordWrap(true);

  auto* grid = new QGridLayout(this);
  grid->setSpacing(8);
  grid->addWidget(make_layer_side(), 0, 0);
  grid->addWidget(cutter_, 0, 1);
  grid->addWidget(titled(bar_called(tr("Preview")), preview_), 0, 2);
  grid->addWidget(make_gallery(), 1, 0, 1, 3);
  grid->addWidget(message_, 2, 0, 1, 3);
  grid->addLayout(make_footer(), 3, 0, 1, 3);
  grid->setRowStretch(0, 1);
  grid->setColumnStretch(0, 2);
  grid->setColumnStretch(1, 4);
  grid->setColumnStretch(2, 2);
  resize(860, 540);

  connect(cutter_, &SheetCutter::cut, this, [this](const SpriteLayer& layer) {
    layer_at(layers_->currentRow()) = layer;
    layers_->currentItem()->setIcon(icon_of(layer));
    preview_->update();
  });
  list_pictures();
  list_layers(0);
  say(obstacle());
}

SpriteBuilder::~SpriteBuilder() {
  // A list that is destroyed announces a new current row.
  layers_->disconnect(this);
}

QWidget* SpriteBuilder::make_layer_side() {
  layers_ = new QListWidget;
  layers_->setObjectName("sprite_layers");
  layers_->setAccessibleName(tr("Layers, the top one first"));
  layers_->setProperty("keeps_keys", true);
  layers_->setIconSize(thumbnail);
  layers_->setTextElideMode(Qt::ElideMiddle);
  layers_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  layers_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
  connect(layers_, &QListWidget::currentRowChanged, this, &SpriteBuilder::show_current_layer);
  on_keys(layers_, {QKeySequence::Delete}, [this] { remove_layer(); });

  Bar* bar = bar_called(tr("Layers"));
  const auto add_button = [this, bar](const char* name, const QIcon& icon, const QString& tooltip,
                                      const std::function<void()>& act) {
    QToolButton* button = tool_button(icon, {}, tooltip);
    button->setObjectName(name);
    connect(button, &QToolButton::clicked, this, act);
    bar->add(button);
    return button;
  };
  add_button("add_images", icons::add(), tr("Add images or sprite sheets…"),
             [this] { ask_for_images(); });
  raise_ = add_button("raise_layer", line_icon("M12 19V5M6 11L12 5L18 11"), tr("Raise the layer"),
                      [this] { move_layer(-1); });
  lower_ = add_button("lower_layer", line_icon("M12 5V19M6 13L12 19L18 13"), tr("Lower the layer"),
                      [this] { move_layer(1); });
  remove_ = add_button("remove_layer", icons::remove(), tr("Remove the layer (Delete)"),
                       [this] { remove_layer(); });
  return titled(bar, layers_);
}

QWidget* SpriteBuilder::make_gallery() {
  gallery_ = new QListWidget;
  gallery_->setObjectName("game_art");
  gallery_->setAccessibleName(tr("The game's art"));
  gallery_->setProperty("keeps_keys", true);
  gallery_->setViewMode(QListView::IconMode);
  gallery_->setMovement(QListView::Static);
  gallery_->setResizeMode(QListView::Adjust);
  gallery_->setIconSize(thumbnail);
  gallery_->setSpacing(4);
  gallery_->setFixedHeight(2 * thumbnail.height() + 24);
  const auto take = [this](const QListWidgetItem* item) {
    if (item != nullptr) {
      add_layer(item->data(Qt::UserRole).toString().toStdString());
    }
  };
  connect(gallery_, &QListWidget::itemClicked, this, take);
  on_keys(gallery_, {Qt::Key_Return, Qt::Key_Enter, Qt::Key_Space},
          [this, take] { take(gallery_->currentItem()); });

  auto* bar = new Bar;
  bar->add(plain_label(tr("The game's art"), "heading"));
  bar->add(plain_label(tr(" Click a picture to add it as a layer."), "muted"), 1);
  return titled(bar, gallery_);
}

QLayout* SpriteBuilder::make_footer() {
  const auto short_name = [this](std::string_view name) {
    return without_mnemonics(fontMetrics().elidedText(to_qt(name), Qt::ElideMiddle, 160));
  };
  auto* alone = new QRadioButton(tr("Only %1").arg(short_name(entity_.view())), this);
  alone->setObjectName("sprite_for_one");
  alone->setChecked(true);
  for_all_alike_ = new QRadioButton(this);
  for_all_alike_->setObjectName("sprite_for_type");
  const World* world = cursor_->frame() ? cursor_->frame()->world.get() : nullptr;
  if (const std::size_t count = world ? all_alike(*world, entity_).size() : 0; count > 1) {
    const Value& type = world->get(entity_, keys::type);
    const QString text = type.is(ValueType::text) ? tr("All %L1 of the type %2")
                                                  : tr("All %L1 %2s that have no type");
    const Value& group = type.is(ValueType::text) ? type : world->get(entity_, keys::kind);
    for_all_alike_->setText(text.arg(count).arg(short_name(group.view())));
  } else {
    alone->hide();
    for_all_alike_->hide();
  }

  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
  buttons->button(QDialogButtonBox::Cancel)->setIcon({});
  accept_ = buttons->addButton(QString(), QDialogButtonBox::AcceptRole);
  accept_->setObjectName("accept_sprite");
  accept_->setProperty("role", "primary");
  accept_->setEnabled(obstacle().isEmpty());
  connect(buttons, &QDialogButtonBox::accepted, this, &SpriteBuilder::accept);
  connect(buttons, &QDialogButtonBox::rejected, this, &SpriteBuilder::reject);

  auto* row = new QHBoxLayout;
  row->addWidget(alone);
  row->addWidget(for_all_alike_);
  row->addWidget(buttons, 1);
  return row;
}

QString SpriteBuilder::obstacle() const {
  const FramePointer& frame = cursor_->frame();
  if (cursor_->document().is_read_only()) {
    return cursor_->document().read_only_reason();
  }
  if (!frame || !frame->world->exists(entity_)) {
    return tr("%1 does not exist at this moment.").arg(to_qt(entity_));
  }
  return frame->game->playable ? QString()
                               : tr("This game cannot be played here, so it cannot be edited.");
}

void SpriteBuilder::say(const QString& message) {
  message_->setText(message);
  message_->setVisible(!message.isEmpty());
}

void SpriteBuilder::ask_for_images() {
  auto* dialog = new QFileDialog(this, tr("Add images or sprite sheets"), {},
                                 tr("Images (*.png *.jpg *.jpeg *.svg);;All files (*)"));
  dialog->setObjectName("images_dialog");
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setFileMode(QFileDialog::ExistingFiles);
  connect(dialog, &QFileDialog::filesSelected, this, &SpriteBuilder::add_images);
  dialog->open();
}

void SpriteBuilder::add_image(const QString& path) {
  add_images({path});
}

void SpriteBuilder::add_images(const QStringList& paths) {
  constexpr qsizetype most_told = 3;
  QStringList refusals;
  for (const QString& path : paths) {
    try {
      add_layer(draft_->take_in(path));
    } catch (const std::exception& refusal) {
      refusals << tr("Not added: %1").arg(refusal.what());
    }
  }
  if (refusals.size() > most_told) {
    const qsizetype more = refusals.size() - most_told;
    refusals = refusals.mid(0, most_told) << tr("And %1 more.").arg(more);
  }
  list_pictures();
  say(refusals.empty() ? obstacle() : refusals.join('\n'));
}

void SpriteBuilder::dragEnterEvent(QDragEnterEvent* event) {
  if (std::ranges::any_of(event->mimeData()->urls(), &QUrl::isLocalFile)) {
    event->setDropAction(Qt::CopyAction);
    event->accept();
  }
}

void SpriteBuilder::dropEvent(QDropEvent* event) {
  QStringList paths;
  for (const QUrl& url : event->mimeData()->urls()) {
    if (url.isLocalFile()) {
      paths << url.toLocalFile();
    }
  }
  add_images(paths);
  event->setDropAction(Qt::CopyAction);
  event->accept();
}

SpriteLayer& SpriteBuilder::layer_at(int row) {
  return draft_->layers.at(draft_->layers.size() - 1 - static_cast<std::size_t>(row));
}

void SpriteBuilder::add_layer(const std::string& picture) {
  draft_->layers.push_back(cutter_->first_layer(picture));
  list_layers(0);
}

void SpriteBuilder::move_layer(int by) {
  const int row = layers_->currentRow();
  std::swap(layer_at(row), layer_at(row + by));
  list_layers(row + by);
}

void SpriteBuilder::remove_layer() {
  if (const int row = layers_->currentRow(); row >= 0) {
    draft_->layers.erase(draft_->layers.end() - 1 - row);
    list_layers(row);
  }
}

QIcon SpriteBuilder::icon_of(const SpriteLayer& layer) {
  const QSize size = thumbnail * devicePixelRatio();
  // On a middle grey, as black and white art must show in both themes.
  QPixmap picture(size);
  picture.fill(QColor(0xAEB4BF));
  QPainter(&picture).drawPixmap(0, 0, draft_->draw({layer}, size));
  picture.setDevicePixelRatio(devicePixelRatio());
  QIcon icon(picture);
  icon.addPixmap(picture, QIcon::Selected);
  return icon;
}

void SpriteBuilder::list_layers(int current_row) {
  {
    const QSignalBlocker quiet(layers_);
    layers_->clear();
    for (int row = 0; std::cmp_less(row, draft_->layers.size()); ++row) {
      auto* item = new QListWidgetItem(icon_of(layer_at(row)), name_of(layer_at(row).art), layers_);
      item->setToolTip(as_typed(item->text()));
      item->setSizeHint(thumbnail + QSize(8, 8));
    }
    layers_->setCurrentRow(std::min(current_row, layers_->count() - 1));
  }
  show_current_layer();
  accept_->setText(draft_->layers.empty() ? tr("Use the game's look") : tr("Use this sprite"));
  preview_->update();
}

void SpriteBuilder::list_pictures() {
  gallery_->clear();
  for (const auto& [path, bytes] : draft_->pictures()) {
    auto* item = new QListWidgetItem(icon_of({path}), {}, gallery_);
    item->setData(Qt::UserRole, to_qt(path));
    item->setData(Qt::AccessibleTextRole, name_of(path));
    item->setToolTip(as_typed(name_of(path)));
    item->setSizeHint(thumbnail + QSize(4, 4));
  }
  gallery_->parentWidget()->setVisible(gallery_->count() > 0);
}

void SpriteBuilder::show_current_layer() {
  const int row = layers_->currentRow();
  cutter_->show_layer(row >= 0 ? layer_at(row) : SpriteLayer());
  raise_->setEnabled(row > 0);
  lower_->setEnabled(row >= 0 && row + 1 < layers_->count());
  remove_->setEnabled(row >= 0);
}

QRect SpriteBuilder::on_sheet(const QRect& part) const {
  return cutter_->view().on_screen(part).toRect();
}

void SpriteBuilder::accept() {
  if (const QString reason = obstacle(); !reason.isEmpty()) {
    say(reason);
    return;
  }
  SpriteOrder order{entity_, for_all_alike_->isChecked(), draft_->layers};
  for (const SpriteLayer& layer : order.layers) {
    if (const auto found = draft_->pictures().find(layer.art); found != draft_->pictures().end()) {
      order.pictures.insert(*found);
    }
  }
  record_sprite(*cursor_, std::move(order));
  QDialog::accept();
}

}  // namespace elsewhen::ide
