#include "elsewhen/look_sheet.h"

#include <algorithm>
#include <cctype>

#include <fmt/core.h>

#include "elsewhen/rulebook.h"

#include "field.h"

namespace elsewhen {
namespace {

/// Those but the greys are hues that colour-blind people can tell apart, as far as their names let.
constexpr std::array<std::pair<std::string_view, std::string_view>, 12> named_colours{{
    {"black", "#26282c"},
    {"blue", "#0072b2"},
    {"brown", "#8c5a32"},
    {"gray", "#8a8f98"},
    {"green", "#009e73"},
    {"grey", "#8a8f98"},
    {"orange", "#e69f00"},
    {"pink", "#cc79a7"},
    {"purple", "#7b52ab"},
    {"red", "#d6402b"},
    {"white", "#f5f3ee"},
    {"yellow", "#f0d030"},
}};

std::string colour_in(const Field& field) {
  std::string code = colour_code(field.text());
  if (field.is_given() && code.empty()) {
    field.refuse(R"(a colour such as "#b58863" or "red")");
  }
  return code;
}

Phrase phrase_in(const Field& field) {
  const std::string text = field.text();
  return field.checking([&text] { return Phrase(text); });
}

std::optional<Phrase> phrase_if_given(const Field& field) {
  return field.is_given() ? std::optional(phrase_in(field)) : std::nullopt;
}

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

void read_board(LookSheet& sheet, const Field& board) {
  board.allow({"style", "colours", "frame"});
  if (const Field style = board.at("style"); style.is_given()) {
    sheet.style = style.one_of("style", {LookSheet::styles.begin(), LookSheet::styles.end()});
  }
  for (const Field& colour : board.at("colours").items()) {
    sheet.colours.push_back(colour_in(colour));
  }
  sheet.frame = colour_in(board.at("frame"));
}

LookSheet::Guise guise_in(const Field& field) {
  LookSheet::Guise guise{.label = phrase_if_given(field.at("label")),
                         .title = phrase_if_given(field.at("title")),
                         .colour = colour_in(field.at("colour"))};
  for (const Field& stat : field.at("where").entries()) {
    guise.where.push_back({to_label(stat.key()), stat.value()});
  }
  for (const Field& layer : field.at("art").items()) {
    guise.art.push_back(phrase_in(layer));
  }
  if (const Field hidden = field.at("hidden"); hidden.is_given()) {
    guise.hidden = hidden.truth();
  }
  return guise;
}

std::vector<LookSheet::Guise> guises_in(const Field& field) {
  field.allow({"art", "label", "title", "colour", "hidden", "variants"});
  std::vector<LookSheet::Guise> guises;
  for (const Field& variant : field.at("variants").items()) {
    variant.allow({"where", "art", "label", "title", "colour", "hidden"});
    if (!variant.at("where").is_given()) {
      variant.at("where").refuse("a table of stats");
    }
    guises.push_back(guise_in(variant));
  }
  guises.push_back(guise_in(field));
  return guises;
}

Phrase sentence_in(const Field& field) {
  Phrase sentence = phrase_in(field);
  for (const Phrase::Blank& blank : sentence.blanks()) {
    const Text& first = blank.front();
    const bool is_known = first == blanks::subject || first == blanks::created ||
                          first == blanks::destroyed || first == blanks::winner ||
                          blanks::is_part_of_change(first) ||
                          (blank.size() > 1 && blanks::is_part_of_change(blank[1]));
    if (!is_known) {
      field.blame({ErrorKind::bad_input,
                   fmt::format("a sentence does not know '{}'", first.view()),
                   {.advice = "It knows subject, created, destroyed and winner, and entity, old "
                              "and new, which may follow a stat as in {location.new}."}});
    }
  }
  return sentence;
}

LookSheet::Face face_in(const Field& field) {
  field.allow({"title", "art", "colour", "sentence"});
  LookSheet::Face face{.title = field.at("title").text(),
                       .art = field.at("art").text(),
                       .colour = colour_in(field.at("colour"))};
  for (const Field& sentence : field.at("sentence").items()) {
    face.sentences.push_back(sentence_in(sentence));
  }
  return face;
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

void require_keys(const Field& table, const std::string& what,
                  const std::vector<std::string>& known) {
  for (const Field& entry : table.entries()) {
    if (const std::string name = to_label(entry.key()); std::ranges::count(known, name) == 0) {
      entry.blame(unknown_name(what, name, known));
    }
  }
}

void check_names(const Field& look, const Rulebook& rulebook) {
  std::vector<std::string> cards;
  for (const Card* card : rulebook.cards()) {
    if (card->kind != CardKind::hook) {
      cards.push_back(card->name.str());
    }
  }
  require_keys(look.at("cards"), "card", cards);

  std::vector<std::string> moves;
  for (const RuleDeclaration& rule : rulebook.rules()) {
    if (rulebook.find_move(rule.name) != nullptr) {
      moves.push_back(rule.name.str());
    }
  }
  require_keys(look.at("gestures"), "move", moves);
}

}  // namespace

LookSheet read_look(const Value& declared, const Rulebook* rulebook, const FieldLocator& locate) {
  const Field look(declared, "game.look", locate);
  look.allow({"board", "columns", "rows", "y_up", "players", "entities", "cards", "gestures",
              "charts", "symbol"});
  if (look.at("symbol").is_given()) {
    look.at("symbol").refuse("a function");
  }
  LookSheet sheet{.columns = labels_in(look.at("columns")),
                  .rows = labels_in(look.at("rows")),
                  .y_up = look.at("y_up").truth()};
  read_board(sheet, look.at("board"));
  for (const Field& player : look.at("players").entries()) {
    sheet.players[to_label(player.key())] = colour_in(player);
  }
  for (const Field& type : look.at("entities").entries()) {
    sheet.entities[to_label(type.key())] = guises_in(type);
  }
  for (const Field& card : look.at("cards").entries()) {
    sheet.cards[to_label(card.key())] = face_in(card);
  }
  for (const Field& move : look.at("gestures").entries()) {
    sheet.gestures[to_label(move.key())] = meaning_in(move);
  }
  for (const Field& chart : look.at("charts").items()) {
    sheet.charts.push_back(stat_in(chart));
  }
  if (rulebook != nullptr) {
    check_names(look, *rulebook);
  }
  return sheet;
}

std::string colour_code(std::string_view colour) {
  if (!colour.starts_with('#')) {
    const auto* named =
        std::ranges::find(named_colours, colour, [](const auto& entry) { return entry.first; });
    return named == named_colours.end() ? "" : std::string(named->second);
  }
  const std::string_view digits = colour.substr(1);
  if ((digits.size() != 3 && digits.size() != 6) ||
      digits.find_first_not_of("0123456789abcdefABCDEF") != std::string_view::npos) {
    return "";
  }
  std::string code = "#";
  for (const char digit : digits) {
    code.append(6 / digits.size(),
                static_cast<char>(std::tolower(static_cast<unsigned char>(digit))));
  }
  return code;
}

}  // namespace elsewhen
