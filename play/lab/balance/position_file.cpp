#include "position_file.h"

#include <cerrno>
#include <fstream>
#include <memory>
#include <system_error>

#include <fmt/core.h>

#include "elsewhen/ancestry.h"
#include "elsewhen/balance.h"
#include "elsewhen/draft.h"
#include "elsewhen/error.h"
#include "elsewhen/extract.h"
#include "elsewhen/standings.h"
#include "elsewhen/text_file.h"

namespace elsewhen {
namespace {

constexpr std::string_view file_name = "position.db";

/// The world's own hash leaves out the decks, which an edit may have changed.
std::string fingerprint_of(const World& world, const Moment& at) {
  Hash hash = hash_number(static_cast<std::uint64_t>(at.tick.number), world.hash());
  for (const EntityId& rule : world.all(kinds::rule)) {
    for (const Stat& stat : world.stats(rule)) {
      hash = hash_value(stat.value, hash);
    }
  }
  return to_hex(hash_number(static_cast<std::uint64_t>(at.turn.number), hash));
}

/// A sealed move that waits outside the records is chosen anew in each match.
void remove_held_moves(History& history) {
  for (const Branch& branch : history.branches()) {
    for (const Note& note : history.notes(branch.id)) {
      if (note.kind == note_kinds::sealed) {
        history.remove_note(note.id);
      }
    }
  }
}

/// The bytes of a match file that holds only the line up to the moment.
std::string line_as_file(const History& history, const Moment& end) {
  const platform::ScratchFolder folder;
  const std::filesystem::path path = folder.path() / file_name;
  {
    const std::unique_ptr<History> copy = create_match_file(path, false);
    extract(history, {end}, *copy);
    remove_held_moves(*copy);
    copy->commit();
  }
  return read_bytes(path);
}

}  // namespace

Study::Position position_at(Match& match, const Moment& at) {
  Moment start = at;
  std::string fingerprint;
  {
    Draft draft(match, at, {});
    const World& world = draft.referee().world();
    if (has_finished(world)) {
      throw Error(ErrorKind::bad_request, "the match has finished, so there is nothing to play out",
                  {.where = match.name(at), .advice = "Choose an earlier moment."});
    }
    start = as_recorded(match.history(), draft.outcome().start);
    fingerprint = fingerprint_of(world, start);
  }
  return {match.name(start), fingerprint, line_as_file(match.history(), start)};
}

lab::PositionFile::PositionFile(const Study::Position& position) : moment_(position.moment) {
  std::ofstream file(folder_.path() / file_name, std::ios::binary);
  file << position.match_file;
  file.close();
  if (!file) {
    throw Error(ErrorKind::storage,
                fmt::format("a temporary file cannot be written ({})",
                            std::generic_category().message(errno)),
                {.where = folder_.path().string(), .advice = "Name another folder in TMPDIR."});
  }
}

Match lab::PositionFile::open(const GameHost& host) const {
  return Match::open(folder_.path() / file_name, Access::read, host);
}

}  // namespace elsewhen
