#include "export_html.h"

#include <algorithm>
#include <map>
#include <tuple>

#include <fmt/core.h>
#include <replay_page.h>

#include "elsewhen/ancestry.h"
#include "elsewhen/error.h"
#include "elsewhen/text_file.h"
#include "elsewhen/value_json.h"

#include "page_scenery.h"
#include "page_text.h"

namespace elsewhen {
namespace {

constexpr std::size_t most_bytes = std::size_t{200} << 20U;

/// One version of the rules, as far as the page needs it.
struct Edition {
  RuleSource source;
  Look look{};
};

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
      const TurnRecord record = outlook_->turn_on_the_way(end, turn);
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
                                  {"label", page_label(world_, look, record, index)},
                                  {"player", move.player ? look.title(world_, *move.player) : ""},
                                  {"lines", page_lines(world_, look, record, index)},
                                  {"notes", notes_between(record.turn, start, move.last_tick)},
                                  {"status", page_status(world_, look, record.turn)},
                                  {"players", page_scoreboard(world_, look)},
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
        if (!is_fault_of_game(error)) {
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
  /// The number of the last move. Before the set-up it is that of the root, made negative.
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
    if (byte == '<') {
      page += "\\u003c";
    } else {
      page += byte;
    }
  }
  return page.append(replay_page.substr(at + gap.size()));
}

}  // namespace elsewhen
