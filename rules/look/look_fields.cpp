#include "look_fields.h"

#include <fmt/core.h>

namespace elsewhen {
namespace {

std::optional<Phrase> phrase_if_given(const Field& field) {
  return field.is_given() ? std::optional(phrase_in(field)) : std::nullopt;
}

std::optional<bool> truth_if_given(const Field& field) {
  return field.is_given() ? std::optional(field.truth()) : std::nullopt;
}

std::vector<Stat> stats_in(const Field& field) {
  std::vector<Stat> stats;
  for (const Field& stat : field.entries()) {
    stats.push_back({to_label(stat.key()), stat.value()});
  }
  return stats;
}

LookSheet::Trimming trimming_in(const Field& field) {
  LookSheet::Trimming trimming{.where = stats_in(field.at("where")),
                               .art = phrases_in(field.at("art")),
                               .text = phrase_if_given(field.at("text")),
                               .colour = colour_in(field.at("colour"))};
  if (trimming.art.empty() && !trimming.text) {
    field.at("art").refuse("a picture");
  }
  if (const Field corner = field.at("corner"); corner.is_given()) {
    trimming.corner = static_cast<Corner>(
        corner.one_of("corner", {"top_left", "top_right", "bottom_left", "bottom_right"}));
  }
  return trimming;
}

LookSheet::Guise guise_in(const Field& field, const std::string& further_key) {
  field.allow({"art", "label", "title", "text", "shape", "colour", "base", "tint", "faded",
               "hidden", "overlays", "badges", further_key});
  LookSheet::Guise guise{.where = stats_in(field.at("where")),
                         .art = phrases_in(field.at("art")),
                         .label = phrase_if_given(field.at("label")),
                         .title = phrase_if_given(field.at("title")),
                         .colour = colour_in(field.at("colour")),
                         .hidden = truth_if_given(field.at("hidden")),
                         .text = phrase_if_given(field.at("text")),
                         .shape = shape_in(field.at("shape")),
                         .faded = truth_if_given(field.at("faded"))};
  if (const Field base = field.at("base"); base.is_given()) {
    guise.base = static_cast<TokenBase>(base.one_of("base", {"none", "disc", "ring", "square"}));
  }
  if (const Field tint = field.at("tint"); tint.is_given()) {
    if (!tint.value().is_number() || tint.value().as_real() < 0 || tint.value().as_real() > 1) {
      tint.refuse("a number from 0 to 1");
    }
    guise.tint = tint.value().as_real();
  }
  for (const Field& overlay : field.at("overlays").items()) {
    overlay.allow({"art", "where"});
    guise.overlays.push_back(trimming_in(overlay));
  }
  for (const Field& badge : field.at("badges").items()) {
    badge.allow({"text", "art", "colour", "corner", "where"});
    guise.badges.push_back(trimming_in(badge));
  }
  return guise;
}

int offset_in(const Field& field) {
  constexpr std::int64_t furthest = 1000;
  const std::int64_t offset = field.integer();
  if (offset < -furthest || offset > furthest) {
    field.refuse(fmt::format("from -{0} to {0}", furthest));
  }
  return static_cast<int>(offset);
}

}  // namespace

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

std::vector<Phrase> phrases_in(const Field& field) {
  std::vector<Phrase> phrases;
  for (const Field& item : field.items()) {
    phrases.push_back(phrase_in(item));
  }
  return phrases;
}

std::optional<ShapeDiagram> shape_in(const Field& field) {
  if (!field.is_given()) {
    return std::nullopt;
  }
  field.allow({"grid", "cells"});
  ShapeDiagram shape{.is_hexagonal = field.at("grid").one_of("grid", {"square", "hex"}) == 1};
  for (const Field& cell : field.at("cells").items()) {
    const std::vector<Field> offsets = cell.items();
    if (offsets.size() != 2) {
      cell.refuse("two numbers");
    }
    shape.cells.push_back({offset_in(offsets[0]), offset_in(offsets[1])});
  }
  return shape;
}

std::vector<LookSheet::Guise> guises_in(const Field& field) {
  LookSheet::Guise common = guise_in(field, "variants");
  std::vector<LookSheet::Guise> guises;
  for (const Field& variant : field.at("variants").items()) {
    guises.push_back(guise_in(variant, "where"));
    if (!variant.at("where").is_given()) {
      variant.at("where").refuse("a table of stats");
    }
  }
  guises.push_back(std::move(common));
  return guises;
}

}  // namespace elsewhen
