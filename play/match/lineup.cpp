#include "elsewhen/lineup.h"

#include <algorithm>
#include <map>
#include <random>

#include <fmt/core.h>

#include "elsewhen/error.h"
#include "elsewhen/utf8.h"

#include "stored_stat.h"

namespace elsewhen {
namespace {

constexpr std::string_view id_tag = "MatchId";
constexpr std::string_view rated_tag = "Rated";
constexpr std::string_view hosted_tag = "Hosted";

Moment end_of_set_up(const History& history) {
  return {played_line, Turn(0), history.moves(played_line, Turn(0)).front().last_tick};
}

/// Seats go by number, as a tag's key must be a plain word to be exported.
std::string tag_of(std::string_view part, std::size_t seat) {
  return fmt::format("Seat{}{}", seat + 1, part);
}

std::map<std::string, Note, std::less<>> tags_of(const History& history) {
  std::map<std::string, Note, std::less<>> tags;
  for (const Note& note : history.notes(played_line)) {
    if (note.kind == note_kinds::tag && note.moment.turn == Turn(0)) {
      tags[note.key] = note;
    }
  }
  return tags;
}

}  // namespace

Lineup::Entrant& Lineup::of(const EntityId& player) {
  std::vector<std::string> known;
  for (Entrant& entrant : entrants) {
    if (entrant.player == player) {
      return entrant;
    }
    known.push_back(entrant.player.str());
  }
  throw unknown_name("player", player.str(), known);
}

Lineup lineup_of(const History& history) {
  auto tags = tags_of(history);
  Lineup lineup{.is_rated = tags[std::string(rated_tag)].text != "no",
                .is_hosted = tags.contains(hosted_tag)};
  const Value players = stored_stat(history, end_of_set_up(history), {world_entity, keys::players});
  if (players.is_nil()) {
    return lineup;
  }
  for (const Value& player : players.as_list()) {
    const std::size_t seat = lineup.entrants.size();
    lineup.entrants.push_back(
        {player.as_entity(), tags[tag_of("Name", seat)].text, tags[tag_of("Bot", seat)].text});
  }
  return lineup;
}

bool has_lineup(const History& history) {
  return tags_of(history).contains(id_tag);
}

std::string lineup_id(const History& history) {
  return tags_of(history)[std::string(id_tag)].text;
}

void store_lineup(Match& match, const Lineup& lineup) {
  History& history = match.history();
  const auto stored = tags_of(history);
  const auto put = [&](const std::string& key, const std::string& text) {
    const auto found = stored.find(key);
    if (found != stored.end() && found->second.text == text) {
      return;
    }
    if (found != stored.end()) {
      history.remove_note(found->second.id);
    }
    if (!text.empty()) {
      history.add_note({.moment = end_of_set_up(history),
                        .kind = std::string(note_kinds::tag),
                        .key = key,
                        .text = text});
    }
  };
  if (!stored.contains(id_tag)) {
    std::random_device chance;
    put(std::string(id_tag), to_hex(hash_number(chance(), chance())));
  }
  put(std::string(rated_tag), lineup.is_rated ? "yes" : "no");
  put(std::string(hosted_tag), lineup.is_hosted ? "yes" : "");
  for (std::size_t seat = 0; seat < lineup.entrants.size(); ++seat) {
    put(tag_of("Name", seat), lineup.entrants[seat].name);
    put(tag_of("Bot", seat), lineup.entrants[seat].bot);
  }
  match.commit();
}

std::string profile_name(std::string_view typed) {
  constexpr std::size_t most_bytes = 80;
  typed.remove_prefix(std::min(typed.find_first_not_of(' '), typed.size()));
  typed = typed.substr(0, typed.find_last_not_of(' ') + 1);
  const auto is_control = [](unsigned char byte) { return byte < ' ' || byte == '\x7F'; };
  if (typed.empty() || typed.size() > most_bytes || !is_utf8(typed) ||
      std::ranges::any_of(typed, is_control)) {
    throw Error(ErrorKind::bad_request,
                fmt::format("a name must be one line of text, of 1 to {} bytes", most_bytes));
  }
  return std::string(typed);
}

}  // namespace elsewhen
