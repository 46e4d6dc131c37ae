#include "notice.h"

#include <QLabel>
#include <QPushButton>
#include <QToolButton>

#include "ide/icons.h"

namespace elsewhen::ide {

Notice::Notice(const char* name) : label_(plain_label()) {
  label_->setObjectName(name);
  label_->setWordWrap(true);
  label_->setMinimumWidth(60);
  label_->setTextInteractionFlags(Qt::TextSelectableByMouse);
  QSizePolicy policy(QSizePolicy::Preferred, QSizePolicy::Preferred);
  policy.setHeightForWidth(true);
  setSizePolicy(policy);
  add(label_, 1);
  hide();
}

void Notice::say(const QString& text) {
  constexpr int longest = 600;
  label_->setText(text.size() > longest ? text.left(longest) + "…" : text);
  setVisible(!text.isEmpty());
}

QPushButton* Notice::add_button(const char* name, const QString& text, const QString& tooltip) {
  auto* button = new QPushButton(text);
  button->setObjectName(name);
  button->setToolTip(tooltip);
  add(button);
  return button;
}

void Notice::add_closer(const char* name) {
  QToolButton* closer = tool_button(icons::close(), {}, tr("Dismiss"));
  closer->setObjectName(name);
  connect(closer, &QToolButton::clicked, this, &QWidget::hide);
  add(closer);
}

}  // namespace elsewhen::ide
