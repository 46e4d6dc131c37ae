#include "sgf_notes.h"

#include <algorithm>
#include <array>
#include <span>
#include <utility>

#include <fmt/core.h>

namespace elsewhen {
namespace {

/// A property, and the word that notes have for it.
struct Term {
  std::string_view property;
  std::string_view word;
};

/// By PGN's names where it has them, so that one query serves both.
constexpr auto game_info = std::to_array<Term>({
    {"PB", "Black"},       {"PW", "White"},     {"BR", "BlackRank"}, {"WR", "WhiteRank"},
    {"BT", "BlackTeam"},   {"WT", "WhiteTeam"}, {"EV", "Event"},     {"RO", "Round"},
    {"PC", "Site"},        {"DT", "Date"},      {"RE", result_tag},  {"GN", "Name"},
    {"GC", "Description"}, {"ON", "Opening"},   {"RU", "Rules"},     {"KM", "Komi"},
    {"HA", "Handicap"},    {"TM", "TimeLimit"}, {"OT", "Overtime"},  {"AN", "Annotator"},
    {"SO", "Source"},      {"US", "EnteredBy"}, {"CP", "Copyright"},
});

/// Marks on one point. `M` is what FF[3] had for `MA`.
constexpr auto signs = std::to_array<Term>({{"CR", "circle"},
                                            {"SQ", "square"},
                                            {"TR", "triangle"},
                                            {"MA", "cross"},
                                            {"M", "cross"},
                                            {"SL", "selected"},
                                            {"DD", "dim"},
                                            {"TB", "territory black"},
                                            {"TW", "territory white"}});

/// Marks whose value has a second part, after a colon.
constexpr auto pairs = std::to_array<Term>({{"LB", "label"}, {"AR", "arrow"}, {"LN", "line"}});

struct Annotation {
  std::string_view property;
  std::string_view value;
  std::string_view glyph;
};

constexpr auto annotations = std::to_array<Annotation>({{"TE", "1", "1"},
                                                        {"BM", "1", "2"},
                                                        {"TE", "2", "3"},
                                                        {"BM", "2", "4"},
                                                        {"IT", "", "5"},
                                                        {"DO", "", "6"},
                                                        {"DM", "1", "10"},
                                                        {"UC", "1", "13"},
                                                        {"GW", "1", "16"},
                                                        {"GB", "1", "17"},
                                                        {"GW", "2", "18"},
                                                        {"GB", "2", "19"}});

/// Empty if the table lacks it.
std::string_view word_for(std::span<const Term> terms, std::string_view property) {
  const auto found = std::ranges::find(terms, property, &Term::property);
  return found == terms.end() ? "" : found->word;
}

std::string_view property_for(std::span<const Term> terms, std::string_view word) {
  const auto found = std::ranges::find(terms, word, &Term::word);
  return found == terms.end() ? "" : found->property;
}

/// What stands before and after the first divider.
std::pair<std::string_view, std::string_view> halves(std::string_view text, char divider) {
  const std::size_t at = text.find(divider);
  return {text.substr(0, at), at == std::string_view::npos ? "" : text.substr(at + 1)};
}

std::string on_one_line(std::string_view text) {
  std::string line(text);
  std::ranges::replace_if(
      line, [](char letter) { return letter == '\n' || letter == '\t'; }, ' ');
  return line;
}

std::string as_paragraphs(const std::vector<std::string>& values) {
  std::string text;
  for (const std::string& value : values) {
    text += text.empty() || value.empty() ? value : "\n\n" + value;
  }
  return text;
}

Note note_of(std::string_view kind, std::string_view key, std::string_view text) {
  return {.kind = std::string(kind), .key = std::string(key), .text = std::string(text)};
}

/// Whether the match itself holds what the property says, or export writes it anew.
bool is_played(std::string_view name, bool at_root) {
  constexpr auto anywhere =
      std::to_array<std::string_view>({"B", "W", "AB", "AW", "AE", "PL", "CA"});
  return std::ranges::count(anywhere, name) > 0 ||
         (at_root && (name == "GM" || name == "FF" || name == "SZ"));
}

std::optional<Note> mark_of(std::string_view name, std::string_view value, const SgfBoard& board) {
  if (const std::string_view sign = word_for(signs, name); !sign.empty()) {
    const std::string place = board.place(value);
    return place.empty() ? std::nullopt : std::optional(note_of(note_kinds::mark, place, sign));
  }
  const std::string_view word = word_for(pairs, name);
  const auto [point, rest] = halves(value, ':');
  const std::string place = word.empty() ? "" : board.place(point);
  const std::string second = name == "LB" ? on_one_line(rest) : board.place(rest);
  if (place.empty() || second.empty()) {
    return std::nullopt;
  }
  return note_of(note_kinds::mark, place, fmt::format("{} {}", word, second));
}

std::optional<Note> glyph_of(std::string_view name, std::string_view value) {
  for (const Annotation& annotation : annotations) {
    if (annotation.property == name && annotation.value == value) {
      return note_of(note_kinds::nag, "", annotation.glyph);
    }
  }
  return std::nullopt;
}

/// For a property that has one value by the standard. None if it has no note of its own kind.
std::optional<Note> text_note_of(const SgfNode& node, const SgfNode::Property& property,
                                 bool at_root) {
  const std::string& name = property.name;
  const std::string& value = property.values.front();
  if (value.find_first_not_of(" \t\n") == std::string::npos) {
    return glyph_of(name, "");
  }
  if (name == "N" || (name == "HO" && value == "1" && node.find("N") == nullptr)) {
    return note_of(note_kinds::bookmark, "", name == "N" ? on_one_line(value) : "");
  }
  if (const std::string_view tag = word_for(game_info, name); at_root && !tag.empty()) {
    return note_of(note_kinds::tag, tag, name == "GC" ? value : on_one_line(value));
  }
  return glyph_of(name, value);
}

void add_text(SgfNode& node, std::string_view name, const std::string& text, std::string_view gap) {
  const auto found = std::ranges::find(node.properties, name, &SgfNode::Property::name);
  if (found == node.properties.end()) {
    node.add(name, text);
  } else {
    found->values.front() += fmt::format("{}{}", gap, text);
  }
}

void add_mark(SgfNode& node, const Note& mark, const SgfBoard& board) {
  const std::string point = board.point(mark.key);
  const auto [word, rest] = halves(mark.text, ' ');
  const std::string second = word == "label" ? std::string(rest) : board.point(rest);
  if (point.empty()) {
    return;
  }
  if (const std::string_view sign = property_for(signs, mark.text); !sign.empty()) {
    node.add(sign, point);
  } else if (const std::string_view pair = property_for(pairs, word);
             !pair.empty() && !second.empty()) {
    node.add(pair, fmt::format("{}:{}", point, second));
  }
}

void add_glyph(SgfNode& node, std::string_view glyph) {
  const auto* found = std::ranges::find(annotations, glyph, &Annotation::glyph);
  if (found != annotations.end() && node.find(found->property) == nullptr) {
    node.add(found->property, std::string(found->value));
  }
}

}  // namespace

std::vector<Note> notes_of(const SgfGame& game, std::size_t node, const SgfBoard& board) {
  const SgfNode& noted = game.nodes[node];
  const bool at_root = node == SgfGame::root;
  std::vector<Note> notes;
  for (const SgfNode::Property& property : noted.properties) {
    const auto& [name, values, line] = property;
    if (is_played(name, at_root)) {
      continue;
    }
    if (name == "C") {
      if (const std::string text = as_paragraphs(values); !text.empty()) {
        notes.push_back(note_of(note_kinds::comment, "", text));
      }
      continue;
    }
    for (std::size_t index = 0; index < values.size(); ++index) {
      // Before labels, FF[3] gave the letters a, b, c… to a list of points.
      const bool is_letter = name == "L" && index < 26;
      std::optional<Note> note =
          is_letter
              ? mark_of("LB", fmt::format("{}:{}", values[index], static_cast<char>('a' + index)),
                        board)
              : mark_of(name, values[index], board);
      if (!note && index == 0) {
        note = text_note_of(noted, property, at_root);
      }
      notes.push_back(note.value_or(note_of(note_kinds::property, name, values[index])));
    }
  }
  return notes;
}

void add_note(SgfGame& game, std::size_t node, const Note& note, const SgfBoard& board) {
  SgfNode& noted = game.nodes[node];
  if (note.kind == note_kinds::comment || note.kind == note_kinds::preface) {
    add_text(noted, "C", note.text, "\n\n");
  } else if (note.kind == note_kinds::bookmark && !note.text.empty()) {
    add_text(noted, "N", note.text, "; ");
  } else if (note.kind == note_kinds::bookmark && noted.find("HO") == nullptr) {
    noted.add("HO", "1");
  } else if (note.kind == note_kinds::nag) {
    add_glyph(noted, note.text);
  } else if (note.kind == note_kinds::mark) {
    add_mark(noted, note, board);
  } else if (note.kind == note_kinds::property && !is_played(note.key, node == SgfGame::root)) {
    noted.add(note.key, note.text);
  } else if (note.kind == note_kinds::tag) {
    if (const std::string_view name = property_for(game_info, note.key); !name.empty()) {
      game.nodes.front().add(name, note.text);
    }
  }
}

}  // namespace elsewhen
