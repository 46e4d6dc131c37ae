// A game whose cards are C++, played into a file, forked and compared.

#include <iostream>
#include <span>

#include "elsewhen/difference.h"
#include "elsewhen/match.h"
#include "elsewhen/players.h"

#include "connect_four.h"

namespace {

void play_and_fork(const char* file) {
  const elsewhen::GameHost host{.native = declare_connect_four};
  elsewhen::Match match = elsewhen::Match::create(file, /*replace=*/false, host);

  const elsewhen::Moment start = match.start(elsewhen::load_native_game("connect-four", host), {});
  const elsewhen::Moment opened = match.play(start, {"drop 4", "drop 3"}).end;
  match.run(opened, {.players = elsewhen::random_player()});

  // A move in the past makes a branch.
  const elsewhen::Moment other = match.play(match.find("main@1"), {"drop 5"}).end;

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
