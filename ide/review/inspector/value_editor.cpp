#include "value_editor.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>

#include <QHBoxLayout>
#include <QKeyEvent>
#include <QSlider>

#include "elsewhen/error.h"
#include "elsewhen/value_json.h"

#include "ide/controls.h"
#include "ide/text.h"

#include "entity_picker.h"

namespace elsewhen::ide {
namespace {

/// Tells of every release of the mouse, also after a click beside the handle.
class ReleaseSlider final : public QSlider {
public:
  explicit ReleaseSlider(std::function<void()> released)
      : QSlider(Qt::Horizontal), released_(std::move(released)) {}

protected:
  void mouseReleaseEvent(QMouseEvent* event) override {
    QSlider::mouseReleaseEvent(event);
    released_();
  }

private:
  std::function<void()> released_;
};

QString text_of(const Value& value) {
  if (value.is(ValueType::list) || value.is(ValueType::map)) {
    return to_qt(to_json(value));
  }
  return to_qt(to_label(value));
}

/// Throws an Error if the text is no value of that type.
Value read_as(ValueType type, const QString& text) {
  if (type == ValueType::text) {
    return text.toStdString();
  }
  bool fits = false;
  if (type == ValueType::integer) {
    const std::int64_t number = text.toLongLong(&fits);
    if (!fits) {
      throw Error(ErrorKind::bad_request, "it takes a whole number");
    }
    return number;
  }
  if (type == ValueType::real) {
    const double number = text.toDouble(&fits);
    if (!fits || !std::isfinite(number)) {
      throw Error(ErrorKind::bad_request, "it takes a number, such as 0.5");
    }
    return number;
  }
  Value value = from_json(text.toStdString());
  if (!value.is(type)) {
    throw Error(ErrorKind::bad_request, type == ValueType::list
                                            ? "it takes a list, such as [1, 2]"
                                            : R"(it takes a map, such as {"hp": 3})");
  }
  return value;
}

/// The first power of ten that holds the number. A whole number also gets room to grow by half.
double slider_reach(const Value& number) {
  const bool whole = number.is(ValueType::integer);
  const double needed = std::abs(number.as_real()) * (whole ? 1.5 : 1);
  const double greatest = whole ? 1e18 : 1e300;
  double reach = whole ? 10 : 1;
  while (reach < needed && reach < greatest) {
    reach *= 10;
  }
  return reach;
}

}  // namespace

ValueEditor::ValueEditor(Cursor& cursor, Value value, QWidget* parent)
    : QWidget(parent),
      cursor_(&cursor),
      value_(std::move(value)),
      field_(value_.is(ValueType::entity) ? new EntityPicker(cursor) : new QLineEdit) {
  setObjectName("stat_editor");
  setAutoFillBackground(true);
  setAttribute(Qt::WA_NoMousePropagation);
  field_->setObjectName("stat_field");
  field_->setAccessibleName(tr("Value"));
  field_->setToolTip(tr("Enter records the edit, and Escape drops it"));
  field_->setMaxLength(std::numeric_limits<int>::max());
  field_->setText(text_of(value_));
  field_->selectAll();
  setFocusProxy(field_);

  auto* row = new QHBoxLayout(this);
  row->setContentsMargins({});
  row->setSpacing(6);
  row->addWidget(field_, 2);
  if (value_.is_number()) {
    row->addWidget(make_slider(), 3);
    row->addSpacing(4);
  } else if (auto* picker = qobject_cast<EntityPicker*>(field_)) {
    connect(picker, &EntityPicker::picked, this,
            [this](const EntityId& entity) { finish(entity); });
    connect(picker, &EntityPicker::emptied, this, &ValueEditor::cancelled);
  }
}

QWidget* ValueEditor::make_slider() {
  // It runs from 0, or as far below, to its reach, in at most 100 steps.
  const bool whole = value_.is(ValueType::integer);
  const double now = value_.as_real();
  const double reach = slider_reach(value_);
  const int steps = whole && reach < 100 ? 10 : 100;
  auto* slider = new ReleaseSlider([this] {
    if (field_->text() != text_of(value_)) {
      enter();
    }
  });
  slider->setObjectName("stat_slider");
  slider->setAccessibleName(tr("Value"));
  slider->setProperty("keeps_keys", true);
  slider->setRange(now < 0 ? -steps : 0, steps);
  slider->setPageStep(steps / 10);
  slider->setValue(qRound(std::clamp(now / reach, -1.0, 1.0) * steps));
  connect(slider, &QSlider::valueChanged, this, [this, whole, reach, steps](int step) {
    field_->setText(whole ? QString::number(std::llround(reach / steps) * step)
                          : text_of(reach * step / steps));
  });
  return slider;
}

void ValueEditor::enter() {
  try {
    finish(read_as(value_.type(), field_->text()));
  } catch (const Error& refusal) {
    Q_EMIT cursor_->said(tr("The stat cannot hold that: %1.").arg(to_qt(refusal.cause())));
  }
}

void ValueEditor::finish(const Value& value) {
  if (value == value_) {
    Q_EMIT cancelled();
  } else {
    Q_EMIT entered(value);
  }
}

void ValueEditor::keyPressEvent(QKeyEvent* event) {
  if (is_return(event->key())) {
    enter();
  } else if (event->key() == Qt::Key_Escape) {
    Q_EMIT cancelled();
  }
}

}  // namespace elsewhen::ide
