// A game whose cards are C++, played into a file, forked and compared.

#include <iostream>
#include <span>

#include "elsewhen/difference.h"
#include "elsewhen/match.h"
#include "elsewhen/players.h"
#include "elsewhen/scene.h"

namespace {

using elsewhen::EntityId;
using elsewhen::Scene;
using elsewhen::Value;

constexpr EntityId heap{"heap"};

std::int64_t stones(const Scene& scene) {
  return scene.get(heap, "stones").as_integer();
}

void declare_nim(elsewhen::Rulebook& game) {
  game.players({{"first"}, {"second"}});
  game.setup([](Scene& scene) {
    scene.edit().create(elsewhen::kinds::place, heap, {{"stones", 15}});
  });

  game.prereq("enough", "The heap holds that many stones.",
              [](const EntityId& /*player*/, const Scene& scene, const Value& count) {
                return stones(scene) >= count.as_integer();
              });

  game.action("take", "Take the stones. Whoever takes the last one wins.",
              [](const EntityId& player, Scene& scene, const Value& count) {
                scene.set(heap, "stones", stones(scene) - count.as_integer());
                if (stones(scene) == 0) {
                  scene.win(player);
                } else {
                  scene.end_turn();
                }
              });

  game.move({.name = "take", .prereqs = {"enough"}, .actions = {"take"}},
            {.choices = [](const EntityId&, Scene&, const Value&) {
              return std::vector<Value>{1, 2, 3};
            }});
}

void play_and_fork(const char* file) {
  const elsewhen::GameHost host{.native = declare_nim};
  elsewhen::Match match = elsewhen::Match::create(file, /*replace=*/false, host);

  const elsewhen::Moment start = match.start(elsewhen::load_native_game("nim", host), {});
  const elsewhen::Moment opened = match.play(start, {"take 3", "take 1"}).end;
  match.run(opened, {.players = elsewhen::random_player()});

  // A move in the past makes a branch.
  const elsewhen::Moment other = match.play(match.find("main@1"), {"take 2"}).end;

  const elsewhen::World first = match.world_at(opened);
  for (const auto& [entity, key, left, right] : differences(first, match.world_at(other))) {
    std::cout << entity << '.' << key << " is " << left << " at " << match.name(opened) << " and "
              << right << " at " << match.name(other) << '\n';
  }
}

}  // namespace

int main(int count, char** values) {
  const std::span arguments(values, static_cast<std::size_t>(count));
  if (arguments.size() != 2) {
    std::cerr << "usage: elsewhen_embedding NEW_FILE\n";
    return 2;
  }
  try {
    play_and_fork(arguments[1]);
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
  return 0;
}
