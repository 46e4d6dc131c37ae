#include <iostream>

#include <QApplication>
#include <gtest/gtest.h>

#include "ide/theme.h"

#include "support/files.h"

/// Runs widgets without a display, and keeps settings and documents out of the user's home.
int main(int count, char** values) {
  const elsewhen::test::ScratchFolder home;
  qputenv("QT_QPA_PLATFORM", "offscreen");
  for (const char* variable : {"HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"}) {
    qputenv(variable, home.path().c_str());
  }
  qunsetenv("ELSEWHEN_LIBRARY");
  std::filesystem::permissions(home.path(), std::filesystem::perms::owner_all);
  qInstallMessageHandler(
      [](QtMsgType /*type*/, const QMessageLogContext& /*context*/, const QString& text) {
        // The offscreen platform says this of every window that it shows.
        if (!text.startsWith("This plugin does not support")) {
          std::cerr << text.toStdString() << '\n';
        }
      });
  testing::InitGoogleTest(&count, values);
  const QApplication application(count, values);
  QApplication::setOrganizationName("elsewhen");
  elsewhen::ide::apply_theme(false);
  return RUN_ALL_TESTS();
}
