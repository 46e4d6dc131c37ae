#include "grid_dialog.h"

#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QPushButton>
#include <QSpinBox>

namespace elsewhen::ide {

void ask_for_grid(QWidget* parent, std::function<void(QSize, Grid::Portals)> then) {
  auto* dialog = new QDialog(parent);
  dialog->setObjectName("grid_dialog");
  dialog->setWindowTitle(QObject::tr("Make a grid"));
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  auto* form = new QFormLayout(dialog);
  const auto add_side = [form](const char* name, const QString& label) {
    auto* side = new QSpinBox;
    side->setObjectName(name);
    side->setRange(1, 100);
    side->setValue(8);
    form->addRow(label, side);
    return side;
  };
  QSpinBox* width = add_side("grid_width", QObject::tr("&Columns"));
  QSpinBox* height = add_side("grid_height", QObject::tr("&Rows"));
  auto* portals = new QComboBox;
  portals->setObjectName("grid_portals");
  // In the order of Grid::Portals.
  portals->addItems({QObject::tr("None"), QObject::tr("To the four sides"),
                     QObject::tr("To all eight neighbours")});
  portals->setCurrentIndex(static_cast<int>(Grid::Portals::orthogonal));
  form->addRow(QObject::tr("&Portals"), portals);

  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
  QPushButton* make =
      buttons->addButton(QObject::tr("Make the grid"), QDialogButtonBox::AcceptRole);
  make->setObjectName("grid_accept");
  make->setProperty("role", "primary");
  make->setDefault(true);
  form->addRow(buttons);
  QObject::connect(buttons, &QDialogButtonBox::accepted, dialog, &QDialog::accept);
  QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
  QObject::connect(dialog, &QDialog::accepted, parent, [=, then = std::move(then)] {
    then({width->value(), height->value()}, static_cast<Grid::Portals>(portals->currentIndex()));
  });
  dialog->open();
}

}  // namespace elsewhen::ide
