#pragma once

#include <QMenu>
#include <QToolButton>

namespace elsewhen::ide {

/// A button that drops a menu down. Unlike QToolButton::setMenu(), it runs no event loop for that.
class MenuButton : public QToolButton {
public:
  /// The menu's object name is the button's with `_menu`.
  MenuButton(const QString& name, const QIcon& icon, const QString& text, const QString& tooltip)
      : list_(new QMenu(this)) {
    setObjectName(name);
    setIcon(icon);
    setText(text);
    setToolTip(tooltip);
    setAccessibleName(tooltip);
    setFocusPolicy(Qt::TabFocus);
    setToolButtonStyle(text.isEmpty() ? Qt::ToolButtonIconOnly : Qt::ToolButtonTextBesideIcon);
    list_->setObjectName(name + "_menu");
    connect(this, &QToolButton::clicked, this,
            [this] { list_->popup(mapToGlobal(rect().bottomLeft())); });
  }

  QMenu* list() const { return list_; }

private:
  QMenu* list_;
};

}  // namespace elsewhen::ide
