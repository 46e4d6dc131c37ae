#include <algorithm>
#include <array>
#include <deque>
#include <random>
#include <utility>

#include "elsewhen/piles.h"
#include "elsewhen/plans.h"
#include "elsewhen/standings.h"

#include "match_fixture.h"

/// Plans, questions, piles and characters, against a model that copies its whole state each time.

namespace elsewhen::test {
namespace {

constexpr const char* errands = R"(
game.players { "a", "b" }
game.setup(function(world)
  for i = 1, 3 do world:place("p" .. i) end
  world:connect("p1", "p2"); world:connect("p2", "p3", { length = 2 })
  world:thing("walker", { location = "p1", pay = 0, tips = 0, lost = 0 })
  world:character("guild")
  world:pile("deck", "closed")
  for i = 1, 4 do world:thing("c" .. i, { location = "deck" }) end
  for _, player in ipairs(world.players) do
    player.hand = world:pile(player .. "-hand", "owner", { owner = player })
    player.tries = 0
  end
end)
local function move(name, choices, act)
  game.action(name, "", act)
  game.move(name, { choices = choices, actions = { name } })
end
local function elsewhere(_, world)
  local places = {}
  for _, place in ipairs(world:all("place")) do
    if place ~= world:get("walker").location then places[#places + 1] = place end
  end
  return places
end
local function rule(name, fields, act)
  game.action(name, "", act)
  fields.actions = { name }
  game.rule(name, fields)
end

move("go", elsewhere, function(_, world, place) world:travel("walker", place) end)
move("draw", function(_, world) return { world:top("deck") and 1 } end, function(player, world)
  world:emit("drawn", player); world:emit("tried", player)
end)
move("bury", function(player, world) return { world:top(player.hand) and 1 } end, function(player, world)
  world:put(world:top(player.hand), "deck", "bottom")
end)
move("toggle", nil, function(_, world)
  if world:is_member("walker", "guild") then world:leave("walker", "guild") else world:join("walker", "guild") end
end)
move("pass", nil, function(_, world) world:end_turn() end)

game.action("decide", "", function(_, world, allowed) if allowed == 0 then world:cancel() end end)
rule("object", { when = "before drawn" }, function(player, world)
  world:ask(player.name == "a" and "b" or "a", { choices = { 0, 1 }, card = "decide" })
end)
rule("take", { when = "drawn" }, function(player, world) world:draw("deck", player.hand) end)
rule("count", { when = "tried" }, function(player) player.tries = player.tries + 1 end)
game.action("tip", "", function(walker, _, amount) walker.tips = walker.tips + amount end)
rule("arrive", { when = "plan_done" }, function(walker, world)
  world:ask(world.to_move, { choices = { 0, 1 }, card = "tip", subject = walker })
end)
rule("stray", { when = "plan_cancelled" }, function(walker) walker.lost = walker.lost + 1 end)
rule("wage", { on = { members = "guild" } }, function(self) self.pay = self.pay + 1 end)
)";

/// The same game again, sharing no code with the engine.
struct Errands {
  enum class Asking : std::uint8_t { nobody, about_a_draw, for_a_tip };
  using Leg = std::array<std::int64_t, 3>;  ///< The turn, from where and to where.

  std::int64_t turn = 0;
  bool is_turn_over = true;
  bool is_wage_due = false;
  std::size_t seat = 0;
  Asking asking = Asking::nobody;
  std::int64_t place = 1;
  std::deque<Leg> journey{};
  std::deque<int> deck{4, 3, 2, 1};  ///< From the top, as the hands are.
  std::array<std::deque<int>, 2> hands{};
  std::array<int, 2> tries{};
  bool is_member = false;
  int pay = 0;
  int tips = 0;
  int lost = 0;

  bool is_leg_next() const {
    return is_turn_over && !journey.empty() && journey.front()[0] == turn + 1;
  }

  void begin_turn() {
    if (is_leg_next() && journey.front()[1] != place) {
      journey.clear();
      ++lost;
    } else if (is_leg_next()) {
      place = journey.front()[2];
      journey.pop_front();
      asking = journey.empty() ? Asking::for_a_tip : Asking::nobody;
    }
    ++turn;
    is_turn_over = false;
    is_wage_due = true;
  }

  void open() {
    if (is_turn_over) {
      begin_turn();
    }
    if (asking == Asking::nobody && std::exchange(is_wage_due, false)) {
      pay += is_member ? 1 : 0;
    }
  }

  std::vector<std::string> moves() const {
    if (asking != Asking::nobody) {
      return {"answer 0", "answer 1"};
    }
    std::vector<std::string> all;
    for (const int goal : {1, 2, 3}) {
      all.insert(all.end(), goal == place ? 0 : 1, "go p" + std::to_string(goal));
    }
    all.insert(all.end(), deck.empty() ? 0 : 1, "draw 1");
    all.insert(all.end(), hands.at(seat).empty() ? 0 : 1, "bury 1");
    all.insert(all.end(), {"toggle", "pass"});
    return all;
  }

  void answer(int number) {
    if (std::exchange(asking, Asking::nobody) == Asking::for_a_tip) {
      tips += number;
      open();
      return;
    }
    if (number == 1) {
      hands.at(seat).push_front(deck.front());
      deck.pop_front();
    }
    ++tries.at(seat);
  }

  void set_out(std::int64_t goal) {
    journey.clear();
    for (std::int64_t at = place, when = turn; at != goal; at = journey.back()[2]) {
      const std::int64_t next = at + (goal > at ? 1 : -1);
      when += std::min(at, next);  // The portals' lengths.
      journey.push_back({when, at, next});
    }
  }

  void play(const std::string& move) {
    if (move.starts_with("answer")) {
      answer(move.back() - '0');
    } else if (move.starts_with("go")) {
      set_out(move.back() - '0');
    } else if (move == "draw 1") {
      asking = Asking::about_a_draw;
    } else if (move == "bury 1") {
      deck.push_back(hands.at(seat).front());
      hands.at(seat).pop_front();
    } else if (move == "toggle") {
      is_member = !is_member;
    } else {
      is_turn_over = true;
      seat = 1 - seat;
    }
  }

  std::string mover() const { return (seat == 0) != (asking == Asking::about_a_draw) ? "a" : "b"; }

  std::string picture() const {
    std::string text = mover() + (asking == Asking::nobody ? " p" : "? p") + std::to_string(place);
    for (const Leg& leg : journey) {
      text += " " + std::to_string(leg[0]) + ":p" + std::to_string(leg[2]);
    }
    for (const std::deque<int>& pile : {deck, hands[0], hands[1]}) {
      text += " |";
      for (const int card : pile) {
        text += " c" + std::to_string(card);
      }
    }
    for (const int number : {pay, tips, lost, tries[0], tries[1], is_member ? 1 : 0}) {
      text += " " + std::to_string(number);
    }
    return text;
  }
};

std::string picture_of(const World& world) {
  const auto stat = [&world](const char* entity, const char* key) {
    return " " + to_label(world.get(EntityId(entity), key));
  };
  std::string text = player_to_move(world).value().str() + (open_question(world) ? "?" : "") +
                     stat("walker", "location");
  for (const auto& [turn, place] : planned_values(world, EntityId("walker"), keys::location)) {
    text += " " + std::to_string(turn.number) + ":" + to_label(place);
  }
  for (const char* pile : {"deck", "a-hand", "b-hand"}) {
    text += " |";
    for (const EntityId& card : cards_in(world, EntityId(pile))) {
      text += " " + card.str();
    }
  }
  return text + stat("walker", "pay") + stat("walker", "tips") + stat("walker", "lost") +
         stat("a", "tries") + stat("b", "tries") + " " +
         std::to_string(world.members(EntityId("guild")).size());
}

class LivingModel : public InAFile {
protected:
  std::size_t below(std::size_t count) { return random_() % count; }

  /// Does one thing to the match and the model alike, and returns where that ends.
  Moment act(const Moment& from, Errands& model) {
    const std::size_t deed = below(12);
    const int while_asking = model.asking != Errands::Asking::nobody ? 1 : 0;
    if (deed < 2) {
      reopen();
      reopenings_while_asking += while_asking;
      return from;
    }
    if (deed < 4) {
      forks_while_asking += while_asking;
      return match->fork(from, "").end;
    }
    if (deed == 4) {
      model.place = static_cast<std::int64_t>(1 + below(3));
      return match
          ->edit(from, {{EntityId("walker"), keys::location,
                         EntityId("p" + std::to_string(model.place))}})
          .end;
    }
    if (deed < 8 && model.is_leg_next()) {
      model.begin_turn();
      return match->step(from).end;
    }
    model.open();
    const std::vector<std::string> legal = model.moves();
    EXPECT_EQ(moves(match->name(from)), legal);
    const std::string move = legal.at(std::min(below(legal.size() + 3), legal.size() - 1));
    const EntityId mover(model.mover());
    model.play(move);
    return match->play(from, {move}, {mover}).end;
  }

  void try_a_match();

  int forks_while_asking = 0;
  int reopenings_while_asking = 0;

private:
  std::mt19937 random_{1};
};

void LivingModel::try_a_match() {
  start(errands);
  forks_while_asking = 0;
  reopenings_while_asking = 0;
  std::vector<std::pair<Moment, Errands>> visited{{at("main"), {}}};
  for (int round = 0; round < 350; ++round) {
    auto [from, model] = visited.at(below(8) == 0 ? below(visited.size()) : visited.size() - 1);
    const Moment end = act(from, model);
    ASSERT_EQ(picture_of(match->world_at(end)), model.picture())
        << round << " at " << match->name(end);
    ASSERT_EQ(end.turn.number, model.turn);
    visited.emplace_back(end, model);
  }
  EXPECT_GT(forks_while_asking, 0);
  EXPECT_GT(reopenings_while_asking, 0);
  reopen();
  for (const auto& [moment, model] : visited) {
    ASSERT_EQ(picture_of(match->world_at(moment)), model.picture()) << match->name(moment);
  }
  EXPECT_THAT(flaws(), testing::IsEmpty());
}

TEST_F(LivingModel, AgreesThroughForksAndReopeningsWhileQuestionsWait) {
  for (int number = 1; number <= 6; ++number) {
    ASSERT_NO_FATAL_FAILURE(try_a_match()) << "match " << number;
  }
}

}  // namespace
}  // namespace elsewhen::test
