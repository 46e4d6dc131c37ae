#include "entity_picker.h"

#include <utility>

#include <QAbstractItemView>
#include <QCompleter>
#include <QKeyEvent>

#include "elsewhen/stats.h"

#include "ide/controls.h"
#include "ide/text.h"

namespace elsewhen::ide {
namespace {

/// Names that start with the text, then titles and names that hold it. Portals come last, as each
/// is named for two places.
QStringList best_matches(const World& world, const Look& look, const QString& typed) {
  constexpr qsizetype most = 50;
  QStringList starting;
  QStringList holding;
  QStringList portals;
  const auto holds_it = [&typed](const QString& text) {
    return text.contains(typed, Qt::CaseInsensitive);
  };
  for (const EntityId& entity : world.entities()) {
    const QString name = to_qt(entity);
    if (world.is(entity, kinds::portal)) {
      if (portals.size() < most && holds_it(name)) {
        portals += name;
      }
    } else if (name.startsWith(typed, Qt::CaseInsensitive)) {
      starting += name;
    } else if (holding.size() < most &&
               (holds_it(name) || holds_it(to_qt(look.title(world, entity))))) {
      holding += name;
    }
    if (starting.size() == most) {
      break;
    }
  }
  return (starting + holding + portals).mid(0, most);
}

}  // namespace

EntityPicker::EntityPicker(Cursor& cursor)
    : cursor_(&cursor),
      suggestions_(new QStringListModel(this)),
      completer_(new QCompleter(suggestions_, this)),
      lane_(new Lane(this)) {
  completer_->setWidget(this);
  completer_->setCompletionMode(QCompleter::UnfilteredPopupCompletion);
  connect(completer_, qOverload<const QString&>(&QCompleter::activated), this,
          [this](const QString& name) {
            setText(name);
            enter();
          });
  // The name in it may be a secret from the next viewer.
  connect(&cursor, &Cursor::viewer_changed, this, [this] {
    suggestions_->setStringList({});
    clear();
  });
  connect(this, &QLineEdit::textEdited, this, [this] {
    takes_first_ = false;
    search();
  });
}

void EntityPicker::search() {
  if (text().isEmpty()) {
    completer_->popup()->hide();
  }
  if (text().isEmpty() || searching_ || !cursor_->frame()) {
    return;
  }
  searching_ = true;
  lane_->post(
      this,
      [this, frame = cursor_->frame(), typed = text()]() mutable -> Lane::Sequel {
        // The frame is let go at once, as its world is only lent.
        const FramePointer searched = std::move(frame);
        return [this, typed, names = best_matches(*searched->world, searched->game->look, typed)] {
          take(typed, names);
        };
      },
      [this](const std::exception& failure) {
        searching_ = false;
        cursor_->document().problems().add(problem_from(failure));
      });
}

void EntityPicker::take(const QString& typed, const QStringList& names) {
  searching_ = false;
  if (typed != text()) {
    search();
    return;
  }
  suggestions_->setStringList(names);
  if (!std::exchange(takes_first_, false)) {
    if (isModified() && hasFocus()) {
      completer_->complete();
    }
  } else if (names.empty()) {
    Q_EMIT cursor_->said(tr("Nothing is called “%1” at this moment.").arg(typed));
  } else {
    setText(names.front());
    enter();
  }
}

void EntityPicker::enter() {
  completer_->popup()->hide();
  setModified(false);
  const EntityId entity(text().toStdString());
  if (text().isEmpty()) {
    Q_EMIT emptied();
  } else if (cursor_->frame() && cursor_->frame()->world->exists(entity)) {
    Q_EMIT picked(entity);
  } else {
    takes_first_ = true;
    search();
  }
}

void EntityPicker::keyPressEvent(QKeyEvent* event) {
  if (!is_return(event->key())) {
    QLineEdit::keyPressEvent(event);
    return;
  }
  const QAbstractItemView& list = *completer_->popup();
  if (list.isVisible() && list.selectionModel()->hasSelection()) {
    setText(list.currentIndex().data().toString());
  }
  event->accept();
  enter();
}

}  // namespace elsewhen::ide
