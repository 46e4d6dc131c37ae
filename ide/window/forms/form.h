#pragma once

#include <functional>

#include <QString>

class QCheckBox;
class QDialog;
class QDialogButtonBox;
class QFormLayout;
class QLineEdit;
class QWidget;

namespace elsewhen::ide {

/// Builds a dialog with a form above its buttons. The dialog belongs to its parent, outlives the
/// Form, and deletes itself when it closes.
class Form {
public:
  using Sequel = std::function<void()>;

  /// `name` is the dialog's object name, and `verb` is what its main button says.
  Form(const char* name, const QString& title, const QString& verb, QWidget* parent);

  QDialog* dialog() const { return dialog_; }
  QFormLayout* rows() const { return rows_; }

  /// The field's object name is its label.
  QLineEdit* add_field(const QString& label, const QString& text,
                       const QString& explanation = {}) const;
  QCheckBox* add_switch(const char* name, const QString& text) const;
  /// A line of second rank under the last field.
  void add_note(const QString& text) const;
  /// Lets the rows scroll, so that the buttons stay on a small screen.
  void limit_height(int most) const;

  // One of these shows the dialog, and returns at once.

  /// With nothing to decide, and so without Cancel.
  void tell() const;
  void ask(const Sequel& accepted, Qt::ConnectionType when = Qt::AutoConnection) const;
  /// The main button calls `read`, which returns what to do once the dialog has closed. If it
  /// throws an Error, the dialog stays and says why.
  void ask_until_valid(std::function<Sequel()> read) const;

private:
  QDialog* dialog_;
  QFormLayout* rows_;
  QDialogButtonBox* buttons_;
};

}  // namespace elsewhen::ide
