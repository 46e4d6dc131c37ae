#include "elsewhen/look_sheet.h"

#include "look_fields.h"
#include "look_names.h"

namespace elsewhen {
namespace {

std::vector<std::string> labels_in(const Field& field) {
  if (field.is_given() && !field.value().is(ValueType::list)) {
    field.refuse("a list");
  }
  std::vector<std::string> labels;
  for (const Field& item : field.items()) {
    labels.push_back(to_label(item.value()));
  }
  return labels;
}

WireLook wire_in(const Field& field) {
  field.allow({"style", "colour"});
  WireLook wire{.layer = to_label(field.key()), .colour = colour_in(field.at("colour"))};
  if (const Field style = field.at("style"); style.is_given()) {
    wire.style = static_cast<WireLook::Style>(style.one_of("style", {"solid", "dashed", "arrow"}));
  }
  return wire;
}

void read_board_look(LookSheet& sheet, const Field& board) {
  board.allow({"style", "colours", "frame", "wires"});
  for (const Field& layer : board.at("wires").entries()) {
    sheet.wires.push_back(wire_in(layer));
  }
  if (const Field style = board.at("style"); style.is_given()) {
    sheet.style = style.one_of("style", {LookSheet::styles.begin(), LookSheet::styles.end()});
  }
  for (const Field& colour : board.at("colours").items()) {
    sheet.colours.push_back(colour_in(colour));
  }
  sheet.frame = colour_in(board.at("frame"));
}

ResourceLook resource_in(const Field& field) {
  field.allow({"stat", "limit", "title", "art", "unit"});
  ResourceLook resource{.stat = field.at("stat").text(),
                        .limit = field.at("limit").value(),
                        .title = field.at("title").text(),
                        .art = field.at("art").text(),
                        .unit = field.at("unit").text()};
  if (resource.stat.empty()) {
    field.at("stat").refuse("the name of a stat");
  }
  const Value& limit = resource.limit;
  if (!limit.is_nil() && !limit.is(ValueType::text) && !limit.is_number()) {
    field.at("limit").refuse("a number or the name of a stat");
  }
  return resource;
}

LookSheet::Face face_in(const Field& field) {
  return {.title = field.at("title").text(),
          .art = field.at("art").text(),
          .colour = colour_in(field.at("colour")),
          .sentences = phrases_in(field.at("sentence")),
          .shape = shape_in(field.at("shape")),
          .quiet = field.at("quiet").truth()};
}

LookSheet::PlanWords plan_words_in(const Field& field) {
  field.allow({"sentence", "cancelled", "quiet"});
  return {phrases_in(field.at("sentence")), phrases_in(field.at("cancelled")),
          field.at("quiet").truth()};
}

LookSheet::Meaning meaning_in(const Field& field) {
  using Kind = LookSheet::Meaning::Kind;
  if (field.value().is(ValueType::text)) {
    constexpr std::array kinds{Kind::column, Kind::row, Kind::button};
    return {.kind = kinds.at(field.one_of("gesture", {"column", "row", "button"}))};
  }
  field.allow({"piece", "steps"});
  LookSheet::Meaning meaning{.piece = field.at("piece").text()};
  if (meaning.piece.empty()) {
    field.at("piece").refuse("the type of a thing");
  }
  for (const Field& step : field.at("steps").entries()) {
    const std::vector<Field> offsets = step.items();
    if (offsets.size() != 2) {
      step.refuse("two numbers, for x and y");
    }
    meaning.steps[step.key()] = {offsets[0].integer(), offsets[1].integer()};
  }
  return meaning;
}

std::pair<EntityId, Key> stat_in(const Field& field) {
  const std::string text = field.text();
  const std::size_t dot = text.rfind('.');
  if (dot == std::string::npos || dot == 0 || dot + 1 == text.size()) {
    field.refuse("an entity and a stat, such as \"world.share\"");
  }
  return {EntityId(text.substr(0, dot)), text.substr(dot + 1)};
}

}  // namespace

LookSheet read_look(const Value& declared, const Rulebook* rulebook, const FieldLocator& locate) {
  const Field look(declared, "game.look", locate);
  look.allow({"board", "columns", "rows", "y_up", "players", "entities", "cards", "gestures",
              "charts", "symbol", "resources", "moves", "end_turn", "plans"});
  if (look.at("symbol").is_given()) {
    look.at("symbol").refuse("a function");
  }
  LookSheet sheet{.columns = labels_in(look.at("columns")),
                  .rows = labels_in(look.at("rows")),
                  .y_up = look.at("y_up").truth()};
  read_board_look(sheet, look.at("board"));
  for (const Field& player : look.at("players").entries()) {
    sheet.players[to_label(player.key())] = colour_in(player);
  }
  for (const Field& type : look.at("entities").entries()) {
    sheet.entities[to_label(type.key())] = guises_in(type);
  }
  for (const Field& card : look.at("cards").entries()) {
    card.allow({"title", "art", "colour", "shape", "sentence", "quiet"});
    sheet.cards[to_label(card.key())] = face_in(card);
  }
  for (const Field& move : look.at("moves").entries()) {
    move.allow({"title", "art", "sentence"});
    sheet.moves[to_label(move.key())] = face_in(move);
  }
  for (const Field& type : look.at("plans").entries()) {
    sheet.plans[to_label(type.key())] = plan_words_in(type);
  }
  sheet.end_turn = look.at("end_turn").text();
  for (const Field& resource : look.at("resources").items()) {
    sheet.resources.push_back(resource_in(resource));
  }
  for (const Field& move : look.at("gestures").entries()) {
    sheet.gestures[to_label(move.key())] = meaning_in(move);
  }
  for (const Field& chart : look.at("charts").items()) {
    sheet.charts.push_back(stat_in(chart));
  }
  if (rulebook != nullptr) {
    check_look_names(look, *rulebook);
  }
  return sheet;
}

}  // namespace elsewhen
