#include <algorithm>
#include <random>

#include <QApplication>
#include <QMouseEvent>
#include <QScrollBar>
#include <QThread>
#include <fmt/core.h>

#include "elsewhen/game_on_map.h"
#include "elsewhen/players.h"
#include "elsewhen/read_map.h"

#include "ide/board_panel.h"
#include "ide/board_view.h"
#include "ide/calendar_view.h"
#include "ide/main_window.h"
#include "ide/text.h"
#include "ide/timeline_view.h"

#include "sections.h"
#include "support/files.h"
#include "support/games.h"

namespace elsewhen::bench {
namespace {

namespace fs = std::filesystem;

constexpr const char* long_game = R"(
  game.players { "north", "south" }
  game.setup(function(world)
    local tiles = world:grid(8, 8)
    for _, player in ipairs(world.players) do
      world:thing("pawn of " .. player, { type = "pawn", owner = player, location = world:choose(tiles) })
    end
    world.globals.lead = 0
  end)
  game.action("step", "Step, and gain or lose ground.", function(player, world, to)
    world:get("pawn of " .. player).location = to
    world.globals.lead = world.globals.lead + world:random(-1, 1)
    world:end_turn()
  end)
  game.move("step", { actions = { "step" }, choices = function(player, world)
    return world:neighbours(world:get("pawn of " .. player).location)
  end })
  game.look { charts = { "world.lead" } })";

constexpr const char* wide_game = R"(
  game.setup(function(world)
    local tiles = world:grid(100, 100)
    for i = 1, 10000 do
      world:thing("w" .. i, { type = "walker", location = world:choose(tiles), energy = 0 })
    end
  end)
  game.action("wander", "Step and gain energy.", function(self, world)
    self.location = world:choose(world:neighbours(self.location))
    self.energy = self.energy + 1
  end)
  game.rule("wander", { on = "walker", actions = { "wander" } })
  game.look { charts = { "w1.energy" } })";

/// Isometric, with tall tiles in a second layer.
MapFile wide_tiled_map(const test::ScratchFolder& folder) {
  std::mt19937_64 random(1);
  std::string ground;
  std::string features;
  for (int cell = 0; cell < 100 * 100; ++cell) {
    ground += fmt::format("{},", 1 + random() % 4);
    features += fmt::format("{},", random() % 3 == 0 ? 5 + random() % 4 : 0);
  }
  fs::copy_file(test::checkout() / "examples/walkers/maps/island.svg", folder / "tiles.svg");
  return read_map(folder.write("wide.tmx", fmt::format(R"(
    <map orientation="isometric" width="100" height="100" tilewidth="64" tileheight="32">
      <tileset firstgid="1" tilewidth="64" tileheight="64"><image source="tiles.svg"/></tileset>
      <layer><data encoding="csv">{}</data></layer><layer><data encoding="csv">{}</data></layer>
    </map>)",
                                                       ground, features)));
}

void write_match(const fs::path& file, const std::shared_ptr<const Rulebook>& game,
                 std::int64_t turns, int branches) {
  Match match = Match::create(file);
  match.run(match.start(game, {}), {turns, random_player()});
  std::mt19937_64 random(1);
  for (int branch = 1; branch < branches; ++branch) {
    const Moment from =
        match.find(fmt::format("main@{}", random() % static_cast<std::uint64_t>(turns)));
    match.run(match.fork(from, "", branch + 1).end, {20, random_player()});
  }
}

double percentile_95(std::vector<double> seconds) {
  std::ranges::sort(seconds);
  return 1000 * seconds[seconds.size() * 95 / 100];
}

void send_mouse(QWidget& widget, QEvent::Type type, QPoint at) {
  QMouseEvent event(
      type, at, widget.mapToGlobal(at), type == QEvent::MouseMove ? Qt::NoButton : Qt::LeftButton,
      type == QEvent::MouseButtonRelease ? Qt::NoButton : Qt::LeftButton, Qt::NoModifier);
  QApplication::sendEvent(&widget, &event);
}

/// A real window in the Design layout, painted in memory.
class Trial {
public:
  Trial(Report& report, double frame_target) : report_(&report), frame_target_(frame_target) {}

  void open(const fs::path& file) {
    const double seconds = time_of([&] {
      window_.emplace();
      window_->resize(1920, 1080);
      window_->open(ide::to_qt(file));
      window_->show();
      catch_up();
    });
    report_->at_most("the window is up, with the board drawn", 1000 * seconds, "ms", 1000);
    window_->show_panel("Calendar");
    rest();
  }

  void step(const char* from, int moves) {
    cursor().go(cursor().document().find(from));
    auto* next = window_->findChild<QAction*>("next");
    measure("stepping", moves, [next](int /*frame*/) { next->trigger(); });
  }

  void scroll_timeline() {
    QScrollBar* bar = window_->findChild<ide::TimelineView*>()->verticalScrollBar();
    measure("scrolling the timeline", 200,
            [bar](int frame) { bar->setValue(bar->maximum() / 200 * frame); });
  }

  void zoom_board() {
    ide::BoardView& board = window_->findChild<ide::BoardPanel*>()->view();
    const QPoint middle = board.rect().center();
    measure("zooming the board", 60,
            [&](int frame) { board.zoom(frame < 30 ? 1.06 : 1 / 1.06, middle); });
  }

  void drag_now_line() {
    auto* calendar = window_->findChild<ide::CalendarView*>();
    QWidget& view = *calendar->viewport();
    const QPoint handle = calendar->now_handle().value();
    const int row = view.fontMetrics().height() + 6;
    send_mouse(view, QEvent::MouseButtonPress, handle);
    measure("dragging the now-line", 60, [&](int frame) {
      send_mouse(view, QEvent::MouseMove, handle - QPoint(0, row * std::abs(frame % 6 - 3)));
    });
    send_mouse(view, QEvent::MouseButtonRelease, handle);
  }

private:
  ide::Cursor& cursor() { return *window_->match_cursor(); }

  /// Until the frame that the cursor asks for has been painted.
  void catch_up() {
    while (window_->match_cursor() == nullptr || !cursor().frame() ||
           cursor().frame()->moment != cursor().moment()) {
      if (!window_->problems().all().empty()) {
        throw std::runtime_error(window_->problems().all().front().text.toStdString());
      }
      QApplication::processEvents(QEventLoop::WaitForMoreEvents);
    }
    QApplication::processEvents();
    QApplication::processEvents();
  }

  void rest() {
    while (!ide::Lane::all_idle(*window_) || !ide::Lane::all_idle(cursor().document())) {
      QApplication::processEvents();
      QThread::msleep(1);
    }
    catch_up();
  }

  template <typename Input>
  void measure(std::string_view what, int frames, const Input& input) {
    rest();
    std::vector<double> busy;
    std::vector<double> waited;
    for (int frame = 0; frame < frames; ++frame) {
      const double before = processor_seconds();
      waited.push_back(time_of([&] {
        input(frame);
        catch_up();
      }));
      busy.push_back(processor_seconds() - before);
    }
    report_->at_most(fmt::format("{}: a frame", what), percentile_95(busy), "ms", frame_target_);
    Report::figure("  from the input until it is on screen", percentile_95(waited), "ms");
  }

  Report* report_;
  double frame_target_;
  std::optional<ide::MainWindow> window_;
};

}  // namespace

void measure_ide(Report& report) {
  const test::ScratchFolder folder;
  qputenv("QT_QPA_PLATFORM", "offscreen");
  qputenv("XDG_CONFIG_HOME", folder.path().c_str());
  int count = 1;
  std::string name = "elsewhen_bench";
  char* arguments = name.data();
  const QApplication application(count, &arguments);
  QApplication::setOrganizationName("elsewhen");
  ide::apply_remembered_theme();

  Report::heading("The IDE at 1920x1080, 95th percentiles: 100,000 turns and 1,000 branches");
  write_match(folder / "long.db", test::lua_game(long_game), 100'000, 1000);
  {
    Trial trial(report, 16);
    trial.open(folder / "long.db");
    trial.step("main@50000", 200);
    trial.scroll_timeline();
    trial.drag_now_line();
  }
  Report::heading("The IDE: 10,000 places and 10,000 things, all of which move each turn");
  write_match(folder / "wide.db", test::lua_game(wide_game), 45, 1);
  {
    Trial trial(report, 33);
    trial.open(folder / "wide.db");
    trial.step("main@2", 40);
    trial.zoom_board();
    trial.drag_now_line();
  }
  Report::heading("The IDE: the same on an isometric map from Tiled");
  write_match(folder / "tiled.db", game_on_map(*test::lua_game(wide_game), wide_tiled_map(folder)),
              45, 1);
  Trial trial(report, 33);
  trial.open(folder / "tiled.db");
  trial.step("main@2", 40);
  trial.zoom_board();
}

}  // namespace elsewhen::bench
