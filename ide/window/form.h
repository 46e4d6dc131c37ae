#pragma once

#include <QString>

class QDialog;
class QFormLayout;
class QLineEdit;
class QWidget;

namespace elsewhen::ide {

/// A dialog with a form above its buttons. It deletes itself when it closes.
struct Form {
  Form(const char* name, const QString& title, const QString& verb, QWidget* parent);

  QLineEdit* add_field(const QString& label, const QString& text, const QString& explanation) const;
  /// A line of second rank under the last field.
  void add_note(const QString& text) const;
  /// Lets the rows scroll, so that the buttons stay on a small screen.
  void limit_height(int most) const;

  QDialog* dialog;
  QFormLayout* rows;
};

}  // namespace elsewhen::ide
