#include <iostream>
#include <optional>

#include <QApplication>
#include <QCommandLineParser>

#include "elsewhen/budget_options.h"
#include "elsewhen/platform/signals.h"

#include "ide/game_host.h"
#include "ide/main_window.h"
#include "ide/text.h"

namespace {

using elsewhen::BudgetOption;
using elsewhen::ide::to_qt;

QString name_of(const BudgetOption& option) {
  return to_qt(option.flag.substr(2));
}

/// None, after a complaint, if one is not a number that it can take.
std::optional<elsewhen::Budgets> budgets_from(const QCommandLineParser& parser) {
  elsewhen::Budgets budgets;
  for (const BudgetOption& option : elsewhen::budget_options) {
    if (!parser.isSet(name_of(option))) {
      continue;
    }
    const qint64 number = parser.value(name_of(option)).toLongLong();
    if (number < 1 || number > option.most) {
      std::cerr << "elsewhen-ide: " << option.flag << " takes a whole number from 1 to "
                << option.most << '\n';
      return std::nullopt;
    }
    option.set(budgets, number);
  }
  return budgets;
}

}  // namespace

int main(int count, char** values) {
  elsewhen::platform::outlive_failed_writes();
  const QApplication application(count, values);
  QApplication::setOrganizationName("elsewhen");
  QApplication::setApplicationName("elsewhen-ide");
  QApplication::setDesktopFileName("elsewhen-ide");
  QApplication::setApplicationVersion(ELSEWHEN_VERSION);

  QCommandLineParser parser;
  parser.setApplicationDescription("Review, branch and design matches of Elsewhen.");
  parser.addHelpOption();
  parser.addVersionOption();
  parser.addPositionalArgument(
      "FILE", "A match file, a game, a bundled example, a PGN, an SGF, a map or an invite.",
      "[FILE]");
  for (const BudgetOption& option : elsewhen::budget_options) {
    parser.addOption({name_of(option), "Budget: " + to_qt(option.help) + '.', to_qt(option.unit)});
  }
  parser.process(application);
  if (parser.positionalArguments().size() > 1) {
    parser.showHelp(2);
  }
  const std::optional<elsewhen::Budgets> budgets = budgets_from(parser);
  if (!budgets) {
    return 2;
  }
  elsewhen::ide::use_budgets(*budgets);

  elsewhen::ide::apply_remembered_theme();
  elsewhen::ide::MainWindow window;
  for (const QString& path : parser.positionalArguments()) {
    window.open(path);
  }
  window.show();
  return QApplication::exec();
}
