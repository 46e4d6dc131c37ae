#include "ide/balance_panel.h"

#include <algorithm>

#include <QComboBox>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QSpinBox>
#include <QTest>
#include <QToolButton>

#include "ide/report_view.h"
#include "ide/text.h"

#include "support/desk.h"
#include "support/games.h"
#include "support/sql.h"

namespace elsewhen::test {
namespace {

using Spot = ide::ReportView::Spot;

class BalancePanelTest : public Desk {
protected:
  void SetUp() override {
    start(lua_game(nim), 2);
    panel = &show<ide::BalancePanel>();
    child<QSpinBox>(*panel, "balance_matches").setValue(60);
  }

  QToolButton& button(const char* name) const { return child<QToolButton>(*panel, name); }
  void press(const char* name) {
    button(name).click();
    settle();
  }
  std::string answer(const char* query) const {
    return sql(folder / "match-balance-1.db", query).at(0);
  }

  ide::BalancePanel* panel = nullptr;
};

TEST_F(BalancePanelTest, AClickOnAnOutlierOpensItsWholeMatch) {
  QString opened;
  QObject::connect(panel, &ide::BalancePanel::match_wanted,
                   [&opened](const QString& wanted) { opened = wanted; });
  press("balance_run");
  EXPECT_EQ(answer("SELECT count(*) FROM matches"), "60");

  auto& view = child<ide::ReportView>(*panel, "balance_report");
  const std::string longest = answer("SELECT max(turns) FROM matches");
  const auto outlier = std::ranges::find_if(view.spots(), [&](const Spot& spot) {
    return spot.tip.endsWith(ide::to_qt(": " + longest + " turns"));
  });
  ASSERT_NE(outlier, view.spots().end());
  QTest::mouseClick(&view, Qt::LeftButton, {}, outlier->area.center().toPoint());
  settle();
  EXPECT_EQ(sql(ide::to_path(opened), "SELECT last_turn FROM branches").at(0), longest);
}

TEST_F(BalancePanelTest, StopsAndResumesAlsoInALaterWindow) {
  const auto run_for_a_while = [this](const char* name) {
    const auto& status = child<QLabel>(*panel, "balance_status");
    const std::string before =
        button("balance_resume").isVisible() ? answer("SELECT count(*) FROM matches") : "0";
    button(name).click();
    wait_until([&] {
      return status.text().remove(',').section(' ', 0, 0).toLongLong() > std::stoll(before);
    });
    press("balance_stop");
    return std::stoll(answer("SELECT count(*) FROM matches"));
  };
  child<QSpinBox>(*panel, "balance_matches").setValue(100'000'000);
  const auto first = run_for_a_while("balance_run");
  close();
  open();
  panel = &show<ide::BalancePanel>();
  settle();
  ASSERT_TRUE(button("balance_resume").isVisible());
  EXPECT_GT(run_for_a_while("balance_resume"), first);
}

TEST_F(BalancePanelTest, PlaysOutFromTheCursorAndExports) {
  child<QComboBox>(*panel, "balance_from").setCurrentIndex(1);
  child<QLineEdit>(*panel, "balance_keep").setText("moves");
  press("balance_run");
  EXPECT_EQ(answer("SELECT min(turn) FROM moves"), "3");

  press("balance_save");
  auto& dialog = child<QFileDialog>(*panel, "balance_export_dialog");
  Q_EMIT dialog.fileSelected(ide::to_qt(folder / "out.csv"));
  dialog.close();
  settle();
  EXPECT_TRUE(bytes_of(folder / "out.csv").starts_with("match,seed,"));
}

TEST_F(BalancePanelTest, AnExportNeverReplacesADatabase) {
  press("balance_run");
  press("balance_save");
  auto& dialog = child<QFileDialog>(*panel, "balance_export_dialog");
  Q_EMIT dialog.fileSelected(ide::to_qt(folder / "match-balance-1.db"));
  dialog.close();
  settle();
  EXPECT_TRUE(child<QLabel>(*panel, "balance_error").text().contains("database"));
  EXPECT_EQ(answer("SELECT count(*) FROM matches"), "60");
}

TEST_F(BalancePanelTest, SaysWhatIsWrongWithTheForm) {
  child<QLineEdit>(*panel, "balance_sweep").setText("speed=1,2");
  press("balance_run");
  EXPECT_TRUE(child<QLabel>(*panel, "balance_error").text().contains("speed"));
  EXPECT_TRUE(button("balance_run").isVisible());
  EXPECT_FALSE(std::filesystem::exists(folder / "match-balance-1.db"));
}

}  // namespace
}  // namespace elsewhen::test
