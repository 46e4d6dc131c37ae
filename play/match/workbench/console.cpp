#include <algorithm>

#include "elsewhen/draft.h"
#include "elsewhen/error.h"
#include "elsewhen/scene.h"
#include "elsewhen/snippet.h"
#include "elsewhen/workbench.h"

namespace elsewhen {
namespace {

/// Runs the console's code, and leaves the world as it was.
std::vector<Assignment> rehearse(Referee& referee, const GameHost& host, std::string_view code,
                                 ConsoleReply& reply) {
  reply = {};
  GameHost listening = host;
  listening.print = [&reply](std::string_view line) { reply.printed.emplace_back(line); };
  try {
    return referee.rehearse(
        [&](Scene& scene) { reply.results = run_snippet("console", code, scene, listening); });
  } catch (const Error& error) {
    if (host.print) {
      std::ranges::for_each(reply.printed, host.print);
    }
    throw error.or_at("console");
  }
}

}  // namespace

ConsoleReply run_console(Match& match, const Moment& at, std::string_view code) {
  const GameHost& host = match.shelf().host();
  ConsoleReply reply;
  // An edit cannot start inside a step, but code that only reads should see that very tick.
  if (start_of_step(match, at).time() != at.time()) {
    const std::shared_ptr<const Rulebook> rules = match.rules_at(at);
    World world = match.world_at(at);
    Journal journal(world, {.turn = at.turn});
    Referee referee(*rules, journal);
    if (rehearse(referee, host, code, reply).empty()) {
      return reply;
    }
  }
  const std::vector<Assignment> edit = rehearse(Draft(match, at, {}).referee(), host, code, reply);
  if (!edit.empty()) {
    reply.outcome = match.edit(at, edit);
  }
  return reply;
}

}  // namespace elsewhen
