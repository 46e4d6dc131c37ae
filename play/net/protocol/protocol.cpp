#include "elsewhen/protocol.h"

#include <algorithm>
#include <array>
#include <charconv>

#include <openssl/evp.h>

#include "elsewhen/c_locale.h"
#include "elsewhen/utf8.h"
#include "elsewhen/value_json.h"

#include "json_fields.h"

namespace elsewhen::net {
namespace {

constexpr std::array<std::string_view, 4> presence_names{"empty", "here", "away", "bot"};
constexpr std::array move_kinds{MoveKind::setup, MoveKind::world, MoveKind::decision,
                                MoveKind::edit};

// The parts.

std::string_view presence_name(Presence presence) {
  return presence_names.at(static_cast<std::size_t>(presence));
}

/// One that a later version has added counts as `away`.
Presence presence_named(std::string_view name) {
  const auto* const found = std::ranges::find(presence_names, name);
  return found == presence_names.end() ? Presence::away
                                       : static_cast<Presence>(found - presence_names.begin());
}

std::string to_base64(const std::string& bytes) {
  const std::vector<unsigned char> input(bytes.begin(), bytes.end());
  std::vector<unsigned char> output((bytes.size() + 2) / 3 * 4 + 1);
  const int size = EVP_EncodeBlock(output.data(), input.data(), static_cast<int>(input.size()));
  return {output.begin(), output.begin() + size};
}

std::string from_base64(const std::string& text) {
  const std::vector<unsigned char> input(text.begin(), text.end());
  std::vector<unsigned char> output(text.size());
  const int size = EVP_DecodeBlock(output.data(), input.data(), static_cast<int>(input.size()));
  const int padding = text.ends_with("==") ? 2 : static_cast<int>(text.ends_with('='));
  if (size < padding) {
    refuse_message("some bytes are not in Base64");
  }
  return {output.begin(), output.begin() + size - padding};
}

Hash hash_in(const Fields& fields) {
  constexpr int hexadecimal = 16;
  const std::string digits = fields.text("hash");
  Hash hash = 0;
  std::from_chars(digits.data(), std::to_address(digits.end()), hash, hexadecimal);
  return hash;
}

Json json_of(const Value& value) {
  return Json::parse(to_json(value));
}

bool is_within(const Json& json, std::size_t levels) {
  return !json.is_structured() ||
         (levels > 0 && std::ranges::all_of(json, [levels](const Json& part) {
            return is_within(part, levels - 1);
          }));
}

/// Parsing takes any depth, but dump() would run out of stack.
Value value_in(const Json& json) {
  if (!is_within(json, 4 * Value::max_depth)) {
    refuse_message("a value is nested too deeply");
  }
  return from_json(json.dump());
}

Json name_or_null(const std::optional<EntityId>& entity) {
  return entity ? Json(entity->view()) : Json();
}

std::optional<EntityId> player_in(const Fields& fields) {
  return fields.has("player") ? std::optional(EntityId(fields.text("player"))) : std::nullopt;
}

Json stat_json(const EntityId& entity, const Key& key, const Value& value) {
  return Json::array({entity.view(), key.view(), json_of(value)});
}

Change change_in(const Json& stat) {
  if (!stat.is_array() || stat.size() != 3 || !stat[0].is_string() || !stat[1].is_string()) {
    refuse_message("a stat must be a list of an entity's name, a key and a value");
  }
  return {EntityId(stat[0].get<std::string>()), stat[1].get<std::string>(), nil, value_in(stat[2])};
}

Json parsed(std::string_view text) {
  try {
    return Json::parse(text);
  } catch (const Json::parse_error& failure) {
    refuse_message(fmt::format("it is not JSON, from byte {} on", failure.byte));
  } catch (const Json::out_of_range&) {
    refuse_message("a number in it is too large");
  }
}

// Writing.

Json json_of(const Hello& hello) {
  return {
      {"type", "hello"}, {"protocol", hello.protocol}, {"name", hello.name}, {"seen", hello.seen}};
}

Json json_of(const MoveRequest& request) {
  Json json{{"type", "move"}, {"number", request.number}, {"move", request.move}};
  if (!request.player.empty()) {
    json["player"] = request.player;
  }
  return json;
}

Json json_of(const ListRequest& request) {
  return {{"type", "moves"}, {"after", request.after}};
}

Json json_of(const HintRequest& /*request*/) {
  return {{"type", "hint"}};
}

Json json_of(const StateRequest& /*request*/) {
  return {{"type", "state"}};
}

Json json_of(const RulesRequest& request) {
  return {{"type", "rules"}, {"version", request.version}};
}

Json json_of(const FileRequest& request) {
  return {{"type", "file"}, {"from", request.from}};
}

Json json_of(const Bye& /*request*/) {
  return {{"type", "bye"}};
}

Json json_of(const Welcome& welcome) {
  return {{"type", "welcome"},
          {"protocol", welcome.protocol},
          {"game", welcome.game},
          {"player", name_or_null(welcome.player)}};
}

Json json_of(const Effects& notice) {
  const auto& [turn, move, effects, changes] = notice.move;
  Json list = Json::array();
  for (const Effect& effect : effects) {
    list.push_back({{"rule", effect.rule.view()},
                    {"card", effect.card.view()},
                    {"source", effect.source.view()},
                    {"event", effect.event.view()},
                    {"subject", effect.subject.view()},
                    {"parent", effect.parent},
                    {"changes", Json::array()}});
  }
  for (const Change& change : changes) {
    list.at(change.effect - 1)["changes"].push_back(
        stat_json(change.entity, change.key, change.new_value));
  }
  return {{"type", "effects"},
          {"seen", notice.seen},
          {"turn", turn.number},
          {"kind", kind_name(move.kind)},
          {"player", name_or_null(move.player)},
          {"move", move.notation},
          {"choice", json_of(move.choice)},
          {"turn_over", move.turn_over},
          {"effects", std::move(list)},
          {"hash", to_hex(move.hash)}};
}

Json json_of(const Status& status) {
  Json seats = Json::array();
  for (const Status::Seat& seat : status.seats) {
    seats.push_back({{"player", seat.player.view()},
                     {"name", seat.name},
                     {"presence", presence_name(seat.presence)},
                     {"deciding", seat.is_deciding},
                     {"seconds", seat.seconds ? Json(*seat.seconds) : Json()}});
  }
  return {{"type", "status"},
          {"seen", status.seen},
          {"turn", status.turn.number},
          {"seats", std::move(seats)},
          {"number", status.number ? Json(*status.number) : Json()},
          {"over", status.is_over}};
}

Json json_of(const Accepted& accepted) {
  return {{"type", "accepted"}, {"number", accepted.number}};
}

Json json_of(const MoveList& list) {
  Json moves = Json::array();
  for (const MoveList::Item& item : list.moves) {
    moves.push_back({{"move", item.move}, {"cost", item.cost}, {"whole", item.is_whole}});
  }
  return {{"type", "moves"}, {"moves", std::move(moves)}, {"more", list.has_more}};
}

Json json_of(const Hint& hint) {
  return {{"type", "hint"}, {"move", hint.move}};
}

Json json_of(const State& state) {
  // By name, as the order of a world's own table would tell of what has been hidden in it.
  Json stats = Json::array();
  for (const EntityId& entity : state.world.entities()) {
    for (const auto& [key, value] : state.world.stats(entity)) {
      stats.push_back(stat_json(entity, key, value));
    }
  }
  return {{"type", "state"}, {"stats", std::move(stats)}, {"hash", to_hex(state.world.hash())}};
}

Json json_of(const Rules& rules) {
  Json files = Json::array();
  for (const auto& [path, content] : rules.source.files) {
    files.push_back(is_utf8(content) ? Json{{"path", path}, {"text", content}}
                                     : Json{{"path", path}, {"bytes", to_base64(content)}});
  }
  return {{"type", "rules"},
          {"name", rules.source.name},
          {"entry", rules.source.entry},
          {"files", std::move(files)},
          {"native_cards", rules.source.native_cards}};
}

Json json_of(const FilePart& part) {
  return {{"type", "file"},
          {"from", part.from},
          {"size", part.size},
          {"hash", to_hex(part.hash)},
          {"bytes", to_base64(part.bytes)}};
}

Json json_of(const Refusal& refusal) {
  return {{"type", "refused"}, {"code", refusal.code}, {"reason", refusal.reason}};
}

template <typename Message>
std::string written(const Message& message) {
  const InCLocale locale;
  return std::visit([](const auto& each) { return json_of(each); }, message)
      .dump(-1, ' ', false, Json::error_handler_t::replace);
}

// Reading.

Effects effects_in(const Fields& fields) {
  const std::string name = fields.text("kind");
  const auto* const kind =
      std::ranges::find(move_kinds, name, [](MoveKind each) { return kind_name(each); });
  if (kind == move_kinds.end()) {
    refuse_message(fmt::format("there is no kind of move called '{}'", name));
  }
  SeenMove seen{Turn(fields.whole("turn")),
                {.kind = *kind,
                 .player = player_in(fields),
                 .notation = fields.text("move"),
                 .choice = value_in(fields.any("choice")),
                 .hash = hash_in(fields),
                 .turn_over = fields.flag("turn_over")}};
  for (const Json& item : fields.list("effects")) {
    const Fields effect(item);
    seen.effects.push_back({effect.text("rule"), effect.text("card"), effect.text("source"),
                            effect.text("event"), EntityId(effect.text("subject")),
                            effect.count_if_any("parent")});
    for (const Json& change : effect.list("changes")) {
      seen.changes.emplace_back(change_in(change)).effect = seen.effects.size();
    }
  }
  return {fields.count_if_any("seen"), std::move(seen)};
}

Status status_in(const Fields& fields) {
  Status status{.seen = fields.count_if_any("seen"),
                .turn = Turn(fields.whole("turn")),
                .is_over = fields.flag("over")};
  if (fields.has("number")) {
    status.number = fields.whole("number");
  }
  for (const Json& item : fields.list("seats")) {
    const Fields seat(item);
    status.seats.push_back(
        {EntityId(seat.text("player")), seat.text("name"), presence_named(seat.text("presence")),
         seat.flag("deciding"),
         seat.has("seconds") ? std::optional(seat.real("seconds")) : std::nullopt});
  }
  return status;
}

MoveList moves_in(const Fields& fields) {
  MoveList list{.has_more = fields.flag("more")};
  for (const Json& item : fields.list("moves")) {
    const Fields move(item);
    list.moves.push_back({move.text("move"), move.text("cost"), move.flag("whole")});
  }
  return list;
}

State state_in(const Fields& fields) {
  State state;
  for (const Json& stat : fields.list("stats")) {
    const Change change = change_in(stat);
    state.world.put(change.entity, change.key, change.new_value);
  }
  if (state.world.hash() != hash_in(fields)) {
    refuse_message("the state does not have the hash that came with it");
  }
  return state;
}

Rules rules_in(const Fields& fields) {
  RuleSource source{fields.text("name"), fields.text("entry")};
  for (const Json& item : fields.list("files")) {
    const Fields file(item);
    source.files[file.text("path")] =
        file.has("text") ? file.text("text") : from_base64(file.text("bytes"));
  }
  for (const Json& card : fields.list("native_cards")) {
    source.native_cards.push_back(to_label(value_in(card)));
  }
  return {std::move(source)};
}

template <typename Message>
struct Reader {
  std::string_view type;
  Message (*read)(const Fields&);
};

constexpr auto request_readers = std::to_array<Reader<Request>>({
    {"hello",
     [](const Fields& fields) -> Request {
       return Hello{fields.whole("protocol"), fields.text_if_any("name"),
                    fields.count_if_any("seen")};
     }},
    {"move",
     [](const Fields& fields) -> Request {
       return MoveRequest{fields.whole("number"), fields.text("move"),
                          fields.text_if_any("player")};
     }},
    {"moves",
     [](const Fields& fields) -> Request { return ListRequest{fields.text_if_any("after")}; }},
    {"hint", [](const Fields& /*fields*/) -> Request { return HintRequest{}; }},
    {"state", [](const Fields& /*fields*/) -> Request { return StateRequest{}; }},
    {"rules", [](const Fields& fields) -> Request { return RulesRequest{fields.text("version")}; }},
    {"file",
     [](const Fields& fields) -> Request { return FileRequest{fields.count_if_any("from")}; }},
    {"bye", [](const Fields& /*fields*/) -> Request { return Bye{}; }},
});

constexpr auto notice_readers = std::to_array<Reader<Notice>>({
    {"welcome",
     [](const Fields& fields) -> Notice {
       return Welcome{fields.whole("protocol"), fields.text("game"), player_in(fields)};
     }},
    {"effects", [](const Fields& fields) -> Notice { return effects_in(fields); }},
    {"status", [](const Fields& fields) -> Notice { return status_in(fields); }},
    {"accepted", [](const Fields& fields) -> Notice { return Accepted{fields.whole("number")}; }},
    {"moves", [](const Fields& fields) -> Notice { return moves_in(fields); }},
    {"hint", [](const Fields& fields) -> Notice { return Hint{fields.text("move")}; }},
    {"state", [](const Fields& fields) -> Notice { return state_in(fields); }},
    {"rules", [](const Fields& fields) -> Notice { return rules_in(fields); }},
    {"file",
     [](const Fields& fields) -> Notice {
       return FilePart{fields.count_if_any("from"), fields.count_if_any("size"), hash_in(fields),
                       from_base64(fields.text("bytes"))};
     }},
    {"refused",
     [](const Fields& fields) -> Notice {
       return Refusal{fields.text("code"), fields.text("reason")};
     }},
});

template <typename Message, std::size_t Count>
std::optional<Message> read(std::string_view text,
                            const std::array<Reader<Message>, Count>& readers) {
  const InCLocale locale;
  const Json json = parsed(text);
  const Fields fields(json);
  const auto* const reader =
      std::ranges::find(readers, fields.text("type"), &Reader<Message>::type);
  return reader == readers.end() ? std::nullopt : std::optional(reader->read(fields));
}

}  // namespace

std::vector<EntityId> Status::deciding() const {
  std::vector<EntityId> players;
  for (const Seat& seat : seats) {
    if (seat.is_deciding) {
      players.push_back(seat.player);
    }
  }
  return players;
}

std::string write_request(const Request& request) {
  return written(request);
}

std::string write_notice(const Notice& notice) {
  return written(notice);
}

Request read_request(std::string_view text) {
  std::optional<Request> request = read(text, request_readers);
  if (!request) {
    std::vector<std::string> types(request_readers.size());
    std::ranges::transform(request_readers, types.begin(), &Reader<Request>::type);
    refuse_message("its type must be one of " + listing(types));
  }
  return std::move(*request);
}

std::optional<Notice> read_notice(std::string_view text) {
  return read(text, notice_readers);
}

}  // namespace elsewhen::net
