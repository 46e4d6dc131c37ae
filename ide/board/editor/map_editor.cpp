#include "map_editor.h"

#include <algorithm>
#include <cmath>

#include <QComboBox>
#include <QKeyEvent>
#include <QToolButton>

#include "elsewhen/stats.h"
#include "elsewhen/workbench.h"

#include "ide/game_folder.h"
#include "ide/icons.h"
#include "ide/sprite_builder.h"
#include "ide/text.h"

#include "grid_dialog.h"
#include "map/board_map.h"
#include "map/containers.h"
#include "map/graph_layout.h"
#include "map_palette.h"
#include "view/stage.h"

namespace elsewhen::ide {
namespace {

bool is_on_map(const World& world, const std::optional<EntityId>& entity) {
  return entity && (world.is(*entity, kinds::place) || world.is(*entity, kinds::thing) ||
                    world.is(*entity, kinds::portal));
}

bool touches_grid(const BoardMap& map, QPoint cell) {
  return !map.cells.isNull() && map.cells.adjusted(-1, -1, 1, 1).contains(cell);
}

QComboBox* make_layer_box() {
  auto* box = new QComboBox;
  box->setObjectName("layer");
  box->setEditable(true);
  box->setCompleter(nullptr);
  box->addItem(to_qt(default_layer));
  box->setAccessibleName(QObject::tr("Layer"));
  box->setToolTip(QObject::tr("The layer of new portals. Type a name to start another."));
  box->setMinimumWidth(50);
  box->setMaximumWidth(130);
  box->setMinimumContentsLength(6);
  return box;
}

}  // namespace

MapEditor::MapEditor(Cursor& cursor, BoardView& view, QWidget* panel)
    : QObject(panel),
      cursor_(&cursor),
      view_(&view),
      bar_(new Bar(panel)),
      palette_(new MapPalette(view, panel)) {
  fill_bar();
  view.installEventFilter(this);
  connect(palette_, &MapPalette::dropped, this, &MapEditor::add);
  connect(palette_, &MapPalette::wanted, this, &MapEditor::add_somewhere);
  connect(palette_, &MapPalette::brush_taken, this, [this] {
    move_->setChecked(true);
    view_->set_aim({});
    view_->setFocus();
  });
  connect(&cursor, &Cursor::selection_changed, this, &MapEditor::allow_actions);
}

QWidget* MapEditor::palette() const {
  return palette_;
}

void MapEditor::fill_bar() {
  const auto add_button = [this](const char* name, const QIcon& icon, const QString& text,
                                 const QString& tip, auto action) {
    QToolButton* button = tool_button(icon, text, tip);
    button->setObjectName(name);
    button->setMinimumWidth(26);
    connect(button, &QToolButton::clicked, this, action);
    bar_->add(button);
    return button;
  };
  const auto add_tool = [&](const char* name, const char* icon, const QString& text,
                            const QString& tip) {
    QToolButton* tool = add_button(name, line_icon(icon), text, tip, [this] {
      palette_->put_brush_down();
      view_->set_aim({});
    });
    tool->setCheckable(true);
    tool->setAutoExclusive(true);
    tool->setProperty("keeps_keys", true);
    return tool;
  };
  move_ =
      add_tool("move_tool", "M6 4L18 13L12 14L9 20Z", {}, tr("Select and move things and places"));
  move_->setChecked(true);
  two_way_ = add_tool("two_way_tool", "M4 12H20M8 8L4 12L8 16M16 8L20 12L16 16", tr("Two-way"),
                      tr("Join places both ways: drag from one to the other, or click each"));
  add_tool("one_way_tool", "M4 12H20M16 8L20 12L16 16", tr("One-way"),
           tr("Join places one way: drag from one to the other, or click each"));

  layer_ = make_layer_box();
  bar_->add(layer_);

  add_button("make_grid", line_icon("M4 4H20V20H4ZM4 12H20M12 4V20"), tr("Grid…"),
             tr("Make a grid of places"), &MapEditor::make_grid);
  sprite_ = add_button("sprite", line_icon("M4 5H20V19H4ZM4 16L9 11L14 16M12 14L15 11L20 16"),
                       tr("Sprite…"), tr("Build a picture for the selected thing or place"),
                       &MapEditor::build_sprite);
  delete_ = add_button("delete", icons::remove(), {}, tr("Delete what is selected (Del)"),
                       &MapEditor::delete_selection);
  bar_->add_space();
  add_button("save_board", icons::folder(), tr("Save board to game"),
             tr("Let new matches of this game start with this board"), &MapEditor::save);
}

void MapEditor::set_active(bool active) {
  is_active_ = active;
  bar_->setVisible(active);
  palette_->setVisible(active);
  view_->stage().set_editing(active);
  view_->update();
  refresh();
}

void MapEditor::refresh() {
  if (!is_active_) {
    return;
  }
  palette_->refresh();
  for (const Text& layer : view_->stage().map().layers) {
    if (layer_->findText(to_qt(layer)) < 0) {
      layer_->addItem(to_qt(layer));
    }
  }
  if (std::exchange(fits_next_frame_, false)) {
    view_->fit();
  }
  allow_actions();
}

void MapEditor::allow_actions() {
  if (is_active_ && cursor_->frame()) {
    const World& world = *cursor_->frame()->world;
    const std::optional<EntityId>& entity = cursor_->selection().entity;
    delete_->setEnabled(is_on_map(world, entity));
    sprite_->setEnabled(entity && is_on_map(world, entity) && !world.is(*entity, kinds::portal));
  }
}

bool MapEditor::draws_portals() const {
  return !move_->isChecked();
}

Text MapEditor::layer() const {
  const QString typed = layer_->currentText().trimmed();
  return typed.isEmpty() ? default_layer : Text(typed.toStdString());
}

void MapEditor::record(std::function<Edit(const World&)> make, const QString& if_nothing) {
  const auto first = std::make_shared<std::optional<Assignment>>();
  cursor_->act(
      tr("Editing"),
      [make = std::move(make), first](Match& match, const Moment& at, const Watch& /*watch*/) {
        const Edit edit = make(match.world_at(at));
        if (edit.empty()) {
          return Outcome{.start = at, .end = at};
        }
        *first = edit.front();
        return match.edit(at, edit);
      },
      this,
      [this, first, if_nothing](const Outcome& /*outcome*/) {
        const std::optional<Assignment>& part = *first;
        if (!part) {
          Q_EMIT cursor_->said(if_nothing);
        } else if (part->key == keys::kind) {
          cursor_->select_entity(part->value.is_nil() ? std::nullopt : std::optional(part->entity));
        }
      });
}

void MapEditor::add(const Piece& piece, const BoardSpot& spot) {
  const BoardMap& map = view_->stage().map();
  if (piece.kind == kinds::thing && (spot.place || spot.in_tray)) {
    const Value location = spot.place ? Value(*spot.place) : nil;
    record([=](const World& world) { return add_thing(world, piece, location); });
  } else if (piece.kind == kinds::thing) {
    Q_EMIT cursor_->said(tr("Put the thing on a place."));
  } else if (spot.place || spot.in_tray) {
    Q_EMIT cursor_->said(tr("Put the place where there is free room."));
  } else if (const QPoint cell = map.cell_at(spot.at); touches_grid(map, cell)) {
    record([=](const World& world) { return add_tile(world, piece, cell); });
  } else {
    record([=](const World& world) { return add_free_place(world, piece, spot.at); });
  }
}

void MapEditor::add_somewhere(const Piece& piece) {
  const BoardMap& map = view_->stage().map();
  const std::optional<EntityId>& selected = cursor_->selection().entity;
  BoardSpot spot{.at = map.bounds.center()};
  if (piece.kind == kinds::place) {
    spot.at.setX(map.bounds.right() + place_spacing);
    fits_next_frame_ = true;
  } else if (selected) {
    const EntityId place = outermost_of(*cursor_->frame()->world, *selected);
    spot.place = map.find(place) != nullptr ? std::optional(place) : std::nullopt;
  }
  add(piece, spot);
}

void MapEditor::join(const EntityId& from, const EntityId& to) {
  record([from, to, layer = layer(), both_ways = two_way_->isChecked()](
             const World& world) { return add_portals(world, from, to, layer, both_ways); },
         tr("Those places are joined already."));
}

bool MapEditor::click(const BoardSpot& spot) {
  if (const std::optional<Piece> brush = palette_->brush()) {
    add(*brush, spot);
    return true;
  }
  if (!draws_portals()) {
    return false;
  }
  const std::optional<EntityId> from = view_->aim().picked;
  if (from && spot.place && from != spot.place) {
    join(*from, *spot.place);
  }
  view_->set_aim({.picked = from ? std::nullopt : spot.place});
  return spot.place.has_value();
}

void MapEditor::hover(const BoardSpot& spot) {
  BoardAim aim{.picked = view_->aim().picked};
  if (spot.place && (draws_portals() || palette_->brush() || view_->stage().pointer.thing)) {
    aim.under_pointer = {*spot.place};
  }
  if (aim.under_pointer != view_->aim().under_pointer) {
    view_->set_aim(std::move(aim));
  }
}

BoardTool::Grip MapEditor::grip(BoardSpot& spot) {
  if (draws_portals() && spot.place) {
    return Grip::line;
  }
  return spot.thing ? Grip::thing : Grip::board;
}

void MapEditor::drop(Grip grip, const BoardSpot& from, const BoardSpot& to) {
  view_->set_aim({});
  if (grip == Grip::line && to.place && to.place != from.place) {
    join(from.place.value(), *to.place);
  } else if (grip == Grip::thing) {
    move_thing(from.thing.value(), to);
  } else if (grip == Grip::place) {
    record_positions();
    cursor_->select_entity(from.place);
  }
}

void MapEditor::move_thing(const EntityId& thing, const BoardSpot& to) {
  const Value location = to.place ? Value(*to.place) : nil;
  if ((to.place || to.in_tray) && location != cursor_->frame()->world->get(thing, keys::location)) {
    view_->stage().skip_glide(thing);
    cursor_->edit({{thing, keys::location, location}});
  }
  cursor_->select_entity(thing);
}

void MapEditor::record_positions() {
  // A small map is pinned down as a whole, so that it looks the same when it is opened again.
  constexpr std::size_t small = 200;
  const BoardMap& map = view_->stage().map();
  const auto dragged = std::exchange(view_->stage().memory().dragged, {});
  const auto is_news = [this](const Assignment& part) {
    return cursor_->frame()->world->get(part.entity, part.key) != part.value;
  };
  Edit edit;
  for (const BoardMap::Place& place : map.places) {
    if (!place.cell && (map.places.size() <= small || dragged.contains(place.id))) {
      std::ranges::copy_if(put_place(place.id, place.centre), std::back_inserter(edit), is_news);
    }
  }
  if (!edit.empty()) {
    cursor_->edit(edit);
  }
}

bool MapEditor::cancel() {
  const bool was_busy = view_->aim().picked || palette_->brush();
  palette_->put_brush_down();
  view_->set_aim({});
  return was_busy;
}

void MapEditor::make_grid() {
  ask_for_grid(view_, [this](QSize size, Grid::Portals portals) {
    const BoardMap& map = view_->stage().map();
    const int left = map.places.empty() ? 1 : static_cast<int>(std::ceil(map.bounds.right())) + 1;
    const QRect cells(QPoint(left, map.cells.isNull() ? 1 : map.cells.top()), size);
    fits_next_frame_ = true;
    record([=, layer = layer()](const World& world) {
      return add_grid(world, cells, portals, layer);
    });
  });
}

void MapEditor::delete_selection() {
  const std::optional<EntityId>& entity = cursor_->selection().entity;
  if (!entity || !delete_->isEnabled()) {
    return;
  }
  Edit edit{{*entity, keys::kind, nil}};
  // Two portals that are drawn as one line go together.
  for (const BoardMap::Way& way : view_->stage().map().ways) {
    if (way.back && way.stands_for(*entity)) {
      edit.push_back({way.portal == entity ? *way.back : way.portal, keys::kind, nil});
    }
  }
  record([edit](const World& world) { return world.exists(edit.front().entity) ? edit : Edit(); },
         tr("It is gone already."));
}

void MapEditor::build_sprite() {
  if (const std::optional<EntityId>& entity = cursor_->selection().entity) {
    (new SpriteBuilder(*cursor_, *entity, view_))->open();
  }
}

void MapEditor::save() {
  with_game_folder(*cursor_, view_, [this](const std::filesystem::path& folder) {
    // As an act it waits for the edits before it.
    cursor_->act(
        tr("Saving the board"),
        [folder](Match& match, const Moment& at, const Watch& /*watch*/) {
          save_board(match.world_at(at), folder);
          return Outcome{.start = at, .end = at};
        },
        this,
        [this, folder](const Outcome& /*outcome*/) {
          Q_EMIT cursor_->said(tr("Saved the board to %1.").arg(to_qt(folder)));
        });
  });
}

bool MapEditor::eventFilter(QObject* /*watched*/, QEvent* event) {
  const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
  if (is_active_ && (key == Qt::Key_Delete || key == Qt::Key_Backspace)) {
    delete_selection();
    return true;
  }
  return false;
}

}  // namespace elsewhen::ide
