#include "json_shapes.h"

#include "elsewhen/standings.h"
#include "elsewhen/stats.h"

namespace elsewhen::cli {

Json moment_json(const Match& match, const Moment& moment) {
  return moment_json(match.name(moment), match.history().branch(moment.branch), moment);
}

Json moment_json(const Outlook& outlook, const Moment& moment) {
  const Outlook::Stamp stamp = outlook.stamp(moment);
  return moment_json(stamp.name, outlook.match().history().branch(moment.branch), stamp.moment);
}

Json moment_json(std::string_view name, const Branch& branch, const Moment& moment) {
  return Json::object({{"name", name},
                       {"branch", branch.label.name},
                       {"turn", moment.turn.number},
                       {"tick", moment.tick.number}});
}

Json name_json(const std::optional<EntityId>& entity) {
  return entity ? Json(entity->view()) : Json();
}

Json note_json(const Match& match, const Note& note) {
  return Json::object({{"id", note.id.number},
                       {"at", moment_json(match, note.moment)},
                       {"kind", note.kind},
                       {"key", Json::text_or_null(note.key)},
                       {"text", note.text}});
}

Json branch_json(const Match& match, const BranchSummary& summary) {
  const Branch& branch = summary.branch;
  const std::optional<ForkPoint>& fork = branch.fork;
  return Json::object(
      {{"branch", branch.label.name},
       {"parent", fork ? Json(match.history().branch(fork->parent).label.name) : Json()},
       {"fork_turn", fork ? Json(fork->turn.number) : Json()},
       {"fork_tick", fork ? Json(fork->tick.number) : Json()},
       {"first_move", summary.first_move ? Json(summary.first_move->notation) : Json()},
       {"last_turn", branch.tip.turn.number},
       {"finished", summary.finished},
       {"result", Json::text_or_null(summary.result)},
       {"made_by", made_by_name(branch.made_by)},
       {"colour", Json::text_or_null(branch.label.colour)},
       {"hidden", branch.label.hidden},
       {"bookmarks", Json::array(summary.bookmarks,
                                 [&match](const Note& note) { return note_json(match, note); })}});
}

Json difference_json(const Difference& difference) {
  return Json::object({{"entity", difference.entity.view()},
                       {"key", difference.key.view()},
                       {"left", Json::value(difference.left)},
                       {"right", Json::value(difference.right)}});
}

Json change_json(const Change& change, Tick tick) {
  return Json::object({{"tick", tick.number},
                       {"entity", change.entity.view()},
                       {"key", change.key.view()},
                       {"old", Json::value(change.old_value)},
                       {"new", Json::value(change.new_value)}});
}

Json::Fields effect_fields(const Effect& effect) {
  return {{"rule", Json::text_or_null(effect.rule.view())},
          {"card", effect.card.view()},
          {"subject", effect.subject.view()},
          {"event", Json::text_or_null(effect.event.view())},
          {"source", Json::text_or_null(effect.source.view())}};
}

Json::Fields move_fields(const Move& move, std::size_t number) {
  return {{"number", number},
          {"kind", kind_name(move.kind)},
          {"player", name_json(move.player)},
          {"notation", Json::text_or_null(move.notation)},
          {"choice", Json::value(move.choice)},
          {"hash", to_hex(move.hash)}};
}

Json::Fields status_fields(const World& world) {
  const bool finished = has_finished(world);
  return {{"to_move", finished ? Json() : name_json(player_to_move(world))},
          {"finished", finished},
          {"result", Json::value(world.get(world_entity, keys::result))}};
}

Json::Fields outcome_fields(Match& match, const Outcome& outcome) {
  return course_fields(Outlook(match), outcome) + status_fields(match.world_at(outcome.end));
}

Json::Fields course_fields(const Outlook& outlook, const Outcome& outcome) {
  return {{"start", moment_json(outlook, outcome.start)},
          {"end", moment_json(outlook, outcome.end)},
          {"forked", outcome.forked},
          {"followed", outcome.followed},
          {"stopped", outcome.stopped},
          {"changes", outlook.viewer() ? Json() : Json(outcome.changes)}};
}

}  // namespace elsewhen::cli
