#include "export_html.h"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include <fmt/format.h>
#include <replay_page.h>

#include "elsewhen/ancestry.h"
#include "elsewhen/error.h"
#include "elsewhen/interruption.h"
#include "elsewhen/result_name.h"
#include "elsewhen/standings.h"
#include "elsewhen/text_file.h"
#include "elsewhen/value_json.h"

#include "page_scenery.h"

namespace elsewhen {
namespace {

constexpr std::size_t most_bytes = std::size_t{200} << 20U;
constexpr std::size_t most_lines_a_move = 200;
constexpr std::size_t most_changes_a_line = 8;

struct Edition {
  RuleSource source;
  Look look{};
};

Value line_of(const World& world, const Look& look, const TurnRecord& record, std::size_t effect,
              std::int64_t depth) {
  Value::List changes;
  std::set<Value> touched;
  const auto own = std::ranges::equal_range(record.changes, effect, {}, &Change::effect);
  for (const Change& change : own) {
    const bool is_location = change.key == keys::location;
    touched.emplace(change.entity.view());
    if (is_location && change.old_value.is(ValueType::entity)) {
      touched.emplace(change.old_value.view());
    }
    // The sentence tells of what comes and goes.
    const bool is_told = !world.exists(change.entity) || change.old_value.is_nil();
    if (!is_told && changes.size() < most_changes_a_line &&
        !look.is_bookkeeping(world, record, change)) {
      changes.emplace_back(
          fmt::format("{} · {}: {:.80} → {:.80}", look.title(world, change.entity),
                      change.key.view(), to_label(change.old_value),
                      change.new_value.is_nil() ? "none" : to_label(change.new_value)));
    }
  }
  return Value::map({{"depth", depth},
                     {"text", look.sentence(world, record, effect)},
                     {"changes", Value::list(std::move(changes))},
                     {"touched", Value::list({touched.begin(), touched.end()})}});
}

Value lines_of(const World& world, const Look& look, const TurnRecord& record, std::size_t index) {
  const Move& move = record.moves[index];
  Value::List lines;
  std::map<std::size_t, std::int64_t> depths_below{{0, 0}};
  std::size_t effect = index == 0 ? 1 : record.moves[index - 1].last_effect + 1;
  for (; move.kind != MoveKind::setup && effect <= move.last_effect; ++effect) {
    if (lines.size() == most_lines_a_move) {
      lines.push_back(
          Value::map({{"depth", 0},
                      {"text", fmt::format("… and {} more", move.last_effect - effect + 1)},
                      {"changes", Value::list({})},
                      {"touched", Value::list({})}}));
      break;
    }
    const std::int64_t depth = depths_below[record.effects[effect - 1].parent];
    const bool is_shown = !look.is_quiet(world, record, effect);
    depths_below[effect] = depth + (is_shown ? 1 : 0);
    if (is_shown) {
      lines.push_back(line_of(world, look, record, effect, depth));
    }
  }
  return Value::list(std::move(lines));
}

std::string label_of(const World& world, const Look& look, const TurnRecord& record,
                     std::size_t index) {
  const Move& move = record.moves[index];
  if (move.kind == MoveKind::decision) {
    return look.decision(world, record, index + 1);
  }
  if (move.kind == MoveKind::world) {
    return "The rules run";
  }
  return move.kind == MoveKind::setup ? "Set-up" : fmt::format("Edit: {:.200}", move.notation);
}

std::string status_of(const World& world, const Look& look, Turn turn) {
  std::vector<std::string> titles;
  for (const EntityId& player : players_to_move(world)) {
    titles.push_back(look.title(world, player));
  }
  if (!has_finished(world)) {
    return titles.empty() ? fmt::format("Turn {}", turn.number) : "To move: " + listing(titles);
  }
  return "Result: " + say_result(result_name(world.get(world_entity, keys::result)));
}

Value scoreboard_of(const World& world, const Look& look) {
  Value::List players;
  for (const EntityId& player : players_of(world)) {
    std::vector<std::string> facts;
    for (const ResourceLook& resource : look.resources()) {
      if (!world.get(player, resource.stat).is_nil()) {
        facts.push_back(resource.title + " " + amount_of(world, player, resource));
      }
    }
    if (has_dropped_out(world, player)) {
      facts.emplace_back("out");
    }
    players.push_back(Value::map({{"title", look.title(world, player)},
                                  {"colour", look.player_colour(world, player)},
                                  {"facts", fmt::format("{}", fmt::join(facts, " · "))}}));
  }
  return Value::list(std::move(players));
}

Value differences_of(const PageScenery::Items& before, const PageScenery::Items& after) {
  Value::List changed;
  for (const auto& [entity, item] : before) {
    if (!after.contains(entity)) {
      changed.push_back(Value::list({entity.view(), nil}));
    }
  }
  for (const auto& [entity, item] : after) {
    if (const auto old = before.find(entity); old == before.end() || old->second != item) {
      changed.push_back(Value::list({entity.view(), item}));
    }
  }
  return Value::list(std::move(changed));
}

/// Goes along each line from its set-up, and writes the moves that no earlier line has made.
class PageWriter {
public:
  explicit PageWriter(const Outlook& outlook) : outlook_(&outlook), match_(&outlook.match()) {}

  void add_line(const Moment& end) {
    const History& history = match_->history();
    branch_ = history.branch(end.branch).label.name;
    notes_ = outlook_->viewer() ? std::vector<Note>() : match_->notes(end.branch);
    world_ = World();
    items_.reset();
    // Two games that begin alike are still two, with tags of their own.
    here_ = -as_recorded(history, {end.branch, Turn(0), Tick(0)}).branch.number;
    for (Turn turn(0); turn <= end.turn; turn = turn.next()) {
      const TurnRecord record =
          outlook_->turn(turn == end.turn ? end : end_of_turn(history, end.branch, turn));
      for (std::size_t index = 0; index < record.moves.size(); ++index) {
        follow(record, index);
        if (!outlook_->viewer() && end.time() < Time{turn, record.moves[index].last_tick.next()}) {
          break;
        }
      }
    }
  }

  std::string json() const {
    std::string title = editions_.empty() ? "" : editions_.begin()->second.source.name;
    if (const std::optional<EntityId>& viewer = outlook_->viewer()) {
      title += fmt::format(", as {} saw it", viewer->view());
    }
    Value::Map fields = scenery_.fields();
    fields.emplace_back("title", decode_text(title));
    return fmt::format(R"({{"moves":[{}],{})", moves_, to_json(Value::map(fields)).substr(1));
  }

private:
  void follow(const TurnRecord& record, std::size_t index) {
    const Move& move = record.moves[index];
    const auto [entry, is_new] =
        known_.try_emplace({here_, move.hash, move.last_tick, move.notation}, std::ssize(known_));
    if (is_new && !items_) {
      items_ = here_ < 0 ? PageScenery::Items() : items_now();
    }
    const Tick start = index == 0 ? Tick(0) : record.moves[index - 1].last_tick;
    for (Tick tick = start.next(); tick <= move.last_tick; tick = tick.next()) {
      const Change& change = record.change_at(tick);
      world_.put(change.entity, change.key, change.new_value);
    }
    if (is_new) {
      write_move(record, index, start);
    }
    here_ = entry->second;
  }

  void write_move(const TurnRecord& record, std::size_t index, Tick start) {
    const Move& move = record.moves[index];
    const Look& look = edition().look;
    PageScenery::Items items = items_now();
    moves_ += moves_.empty() ? "" : ",";
    moves_ += to_json(Value::map({{"parent", std::max<std::int64_t>(here_, -1)},
                                  {"branch", branch_},
                                  {"turn", record.turn.number},
                                  {"label", label_of(world_, look, record, index)},
                                  {"player", move.player ? look.title(world_, *move.player) : ""},
                                  {"lines", lines_of(world_, look, record, index)},
                                  {"notes", notes_between(record.turn, start, move.last_tick)},
                                  {"status", status_of(world_, look, record.turn)},
                                  {"players", scoreboard_of(world_, look)},
                                  {"items", differences_of(items_.value(), items)}}));
    items_ = std::move(items);
    if (moves_.size() > most_bytes) {
      throw Error(ErrorKind::bad_request,
                  fmt::format("by turn {} the page has passed {} MB", record.turn.number,
                              most_bytes >> 20U),
                  {.advice = "Export one line, up to an earlier moment."});
    }
  }

  Value notes_between(Turn turn, Tick start, Tick end) const {
    Value::List texts;
    const auto own = std::ranges::equal_range(notes_, turn, {},
                                              [](const Note& note) { return note.moment.turn; });
    for (const Note& note : own) {
      const Tick tick = note.moment.tick;
      const bool is_prose = note.kind == note_kinds::comment || note.kind == note_kinds::preface ||
                            note.kind == note_kinds::bookmark;
      if (tick <= end && (tick > start || start == Tick(0)) &&
          (is_prose || note.kind == note_kinds::tag)) {
        texts.emplace_back(decode_text(is_prose ? note.text : note.key + ": " + note.text));
      }
    }
    return Value::list(std::move(texts));
  }

  PageScenery::Items items_now() {
    const Edition& rules = edition();
    return scenery_.items_of(world_, rules.look, rules.source);
  }

  /// With the plain look where the rules do not load: the records can be shown all the same.
  const Edition& edition() {
    const Value& named = world_.get(world_entity, keys::rules);
    const auto [entry, is_new] = editions_.try_emplace(named);
    if (is_new && !named.is_nil()) {
      entry->second.source = match_->shelf().source(to_label(named));
      try {
        entry->second.look = Look(match_->shelf().get(to_label(named))->look());
      } catch (const Error& error) {
        if (is_interruption(error) || error.kind() == ErrorKind::damaged) {
          throw;
        }
      }
    }
    return entry->second;
  }

  const Outlook* outlook_;
  Match* match_;
  std::map<Value, Edition> editions_;
  PageScenery scenery_;
  /// Each move's number, by that of the move before it and by what it came to.
  std::map<std::tuple<std::int64_t, Hash, Tick, std::string>, std::int64_t> known_;
  std::string moves_;

  // Of the line that is being added.
  std::string branch_;
  std::vector<Note> notes_;
  World world_;
  std::int64_t here_ = 0;
  std::optional<PageScenery::Items> items_;  ///< From where it parts from the others.
};

}  // namespace

std::string export_html(const Outlook& outlook, const std::vector<Moment>& lines) {
  PageWriter writer(outlook);
  for (const Moment& end : lines) {
    writer.add_line(end);
  }
  constexpr std::string_view gap = "REPLAY_DATA";
  const std::size_t at = replay_page.find(gap);
  std::string page(replay_page.substr(0, at));
  // With no `<` in it, no text of the match can end the element that holds it.
  for (const char byte : writer.json()) {
    byte == '<' ? page.append("\\u003c") : page.append(1, byte);
  }
  return page.append(replay_page.substr(at + gap.size()));
}

}  // namespace elsewhen
