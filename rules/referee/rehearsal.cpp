#include <algorithm>
#include <set>
#include <span>

#include <fmt/core.h>

#include "elsewhen/figures.h"
#include "elsewhen/referee.h"
#include "elsewhen/scene.h"
#include "elsewhen/stats.h"

#include "edits/edit_between.h"
#include "firing/firing.h"

/// Turning what a piece of code does into an edit.

namespace elsewhen {
namespace {

void require_editable(const Assignment& assignment) {
  const Key& key = assignment.key;
  if (!is_engines_key(key) || key == keys::member_of || key == keys::to_move ||
      key == keys::serial) {
    return;
  }
  std::string_view deed = "finish the match";
  if (key == keys::next) {
    deed = "end the turn";
  } else if (key == keys::together) {
    deed = "make players choose at once";
  } else if (key == checkpoint_key) {
    deed = "set a checkpoint";
  } else if (key == keys::out) {
    deed = "drop a player out";
  } else if (key.view().starts_with(figure_prefix)) {
    deed = "count a figure";
  } else if (key.view().starts_with(stream_prefix)) {
    deed = "draw from a named stream of dice";
  }
  throw Error(ErrorKind::bad_request, fmt::format("an edit cannot {}", deed),
              {.advice = "Only a card can. To try it out, use world:imagine."});
}

}  // namespace

std::vector<Assignment> Referee::rehearse(const std::function<void(Scene&)>& body) {
  const Undo undo(*journal_);
  const std::size_t start = journal_->present().changes.size();
  const Text name = "edit";
  // Each edit in a turn gets other dice.
  const Text occasion = std::to_string(start);
  Step step(*this, name, world_entity, occasion, Step::Kind::edit);
  Firing firing(step, name, world_entity, occasion);
  journal_->begin_effect({.card = name, .subject = world_entity});
  Scene scene(*this, &firing, name, world_entity);
  body(scene);

  std::set<EntityId> touched;
  for (const Change& change : std::span(journal_->present().changes).subspan(start)) {
    touched.insert(change.entity);
  }
  if (touched.empty()) {
    return {};
  }
  const World after = world();
  std::vector<Assignment> edit;
  journal_->look_back(Tick(static_cast<std::int64_t>(start)), [&](const World& before) {
    edit = edit_between(before, after, {touched.begin(), touched.end()});
  });
  std::ranges::for_each(edit, require_editable);
  if (edit.size() == 1 && edit.front().key == keys::serial) {
    return {};  // What was named has been destroyed again.
  }
  return edit;
}

}  // namespace elsewhen
