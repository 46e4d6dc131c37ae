#include "elsewhen/bot_script.h"

#include <algorithm>
#include <array>
#include <utility>

#include <fmt/core.h>

#include "elsewhen/error.h"

#include "files/game_folder.h"
#include "lua/binding/binding.h"
#include "lua/binding/script_lines.h"
#include "lua/debugger/probe.h"
#include "lua/declarations/script_loader.h"
#include "lua/methods/move_items.h"
#include "lua/methods/own_dice.h"
#include "lua/methods/world_methods.h"
#include "moves/move_finder.h"

namespace elsewhen {
namespace {

namespace fs = std::filesystem;

constexpr Text bot_card{"bot"};

/// Well below the number at which a run takes the game to be at fault.
constexpr int most_moves_in_a_turn = 1'000;

/// The game's cards run on the game's budget. So that a loop over them still ends soon, these are
/// what they count as for the bot, in instructions.
namespace cost {
constexpr std::int64_t question = 1'000;
constexpr std::int64_t listed_move = 100;
constexpr std::int64_t tried_move = 25'000;
}  // namespace cost

/// Calls the method of `world` that is its upvalue.
int ask_the_rules(lua_State* lua) {
  Sandbox::charge(lua, cost::question);
  Sandbox::check_time(lua);
  const int results = lua_tocfunction(lua, lua_upvalueindex(1))(lua);
  if (results == 1 && lua_istable(lua, -1)) {
    Sandbox::charge(lua, cost::listed_move * static_cast<std::int64_t>(lua_rawlen(lua, -1)));
  }
  return results;
}

/// Several bots share a machine with the game, so each gets a part of its memory.
Budgets budgets_of_a_bot(Budgets budgets) {
  budgets.memory /= 4;
  return budgets;
}

std::optional<Script> find_bot_module(const BotCode& code, const std::string& module) {
  if (std::optional<Script> own = find_module(code.read_beside, module)) {
    own->path = (fs::path(code.path).parent_path() / own->path).generic_string();
    return own;
  }
  return find_module(read_from_library, module);
}

class RunningBot {
public:
  RunningBot(const BotCode& code, EntityId player, const GameHost& host, const BotMover& move)
      : code_(&code),
        player_(std::move(player)),
        host_(&host),
        move_(&move),
        binding_(budgets_of_a_bot(host.budgets),
                 {.find_module =
                      [&code](const std::string& name) { return find_bot_module(code, name); },
                  .print = host.print,
                  .random = guarded<math_random>,
                  .should_stop = [this] { return should_stop(); }},
                 add_world_methods),
        lua_(binding_.lua()) {
    provide_module();
    adapt_world();
    Probe::attach(binding_, host.debugger, ScriptKind::bot);
  }

  void run(const BotView& first) {
    // One visit for good, as each new one may forget the entities that the bot remembers.
    const Binding::Visit visit(binding_, &look_at(first));
    // Once the bot has been ended, a visit with no scene keeps it from the world.
    std::optional<Binding::Visit> worldless;
    worldless_ = &worldless;
    binding_.sandbox().run({code_->path, code_->text});
    if (function_ == LUA_NOREF) {
      throw Error(
          ErrorKind::bad_input, "the script does not say how to take a turn",
          {code_->path + ":1", "Write require(\"elsewhen.bot\").turn(function(me, world) … end)."});
    }
    while (!worldless) {
      take_turn();
    }
  }

private:
  bool should_stop() const { return is_cut_short_ || (host_->should_stop && host_->should_stop()); }

  template <int (RunningBot::*Method)()>
  static int dispatch(lua_State* lua) {
    return (static_cast<RunningBot*>(lua_touserdata(lua, lua_upvalueindex(1)))->*Method)();
  }

  void set_closure(const char* name, lua_CFunction function, void* upvalue) {
    lua_pushlightuserdata(lua_, upvalue);
    lua_pushcclosure(lua_, function, 1);
    lua_setfield(lua_, -2, name);
  }

  lua_CFunction function_in_table(const char* name) {
    lua_getfield(lua_, -1, name);
    const lua_CFunction function = lua_tocfunction(lua_, -1);
    lua_pop(lua_, 1);
    return function;
  }

  void provide_module() {
    lua_newtable(lua_);
    set_closure("turn", guarded<dispatch<&RunningBot::declare_turn>>, this);
    set_closure("play", guarded<dispatch<&RunningBot::play>>, this);
    set_closure("question", guarded<dispatch<&RunningBot::question>>, this);
    binding_.sandbox().provide("elsewhen.bot");
  }

  /// Gives `world` and `math.random` the bot's own dice, and puts a price on asking the rules.
  void adapt_world() {
    lua_pushglobaltable(lua_);
    transparent_ = {function_in_table("pcall"), function_in_table("xpcall")};
    lua_getfield(lua_, -1, "math");
    set_closure("random", guarded<math_random>, &dice_);

    binding_.push_world_methods();
    for (const char* name : {"random", "chance", "choose", "shuffle"}) {
      set_closure(name, function_in_table(name), &dice_);
    }
    for (const char* name :
         {"moves", "can_move", "judge", "cost", "notation", "as", "play", "run", "settle"}) {
      lua_getfield(lua_, -1, name);
      lua_pushcclosure(lua_, ask_the_rules, 1);
      lua_setfield(lua_, -2, name);
    }
    lua_settop(lua_, 0);
  }

  Scene& look_at(const BotView& view) {
    referee_ = view.referee;
    dice_ = {.luck = view.luck};
    return scene_.emplace(*referee_, nullptr, bot_card, player_);
  }

  void take_turn() {
    if (std::exchange(turn_, referee_->turn()) != referee_->turn()) {
      moves_in_turn_ = 0;
    }
    has_moved_ = false;
    is_cut_short_ = false;
    refusal_.clear();
    lua_rawgeti(lua_, LUA_REGISTRYINDEX, function_);
    binding_.push(player_);
    binding_.push_world();
    const std::string title = "bot " + fs::path(code_->path).filename().string();
    std::optional<Probe::NamedCall> call;
    if (Probe* probe = Probe::of(binding_)) {
      call.emplace(*probe, title, player_);
    }
    try {
      binding_.sandbox().call(2, 0);
    } catch (const Error&) {
      if (!is_cut_short_) {
        throw;
      }
    }
    if (!has_moved_) {
      throw Error(ErrorKind::card_failed, "the bot returned without making a move" + refusal_,
                  {declared_at_, "Call bot.play with one of world:moves()."});
    }
  }

  std::string place_of_call() const {
    const std::string line = calling_line(lua_);
    return line.empty() ? code_->path : line;
  }

  int declare_turn() {
    if (!lua_isfunction(lua_, 1)) {
      binding_.refuse(1, "a bot's turn", "a function");
    }
    if (function_ != LUA_NOREF) {
      throw Error(ErrorKind::bad_request, "the turn has been declared already, at " + declared_at_);
    }
    declared_at_ = place_of_call();
    lua_settop(lua_, 1);
    function_ = binding_.sandbox().keep();
    return 0;
  }

  int question() {
    const std::optional<Question> asked = open_question(binding_.scene().world());
    if (!asked) {
      return 0;
    }
    Value::List choices;
    for (const Question::Choice& choice : asked->choices) {
      choices.push_back(choice.value);
    }
    binding_.push(Value::map({{"text", asked->text}, {"choices", Value::list(choices)}}));
    return 1;
  }

  /// A method of `world` that calls back holds on to a world which a move would take from under it.
  void require_own_call() {
    if (!turn_) {
      throw Error(ErrorKind::bad_request, "a bot can only move in the function of bot.turn");
    }
    lua_Debug frame{};
    for (int level = 1; lua_getstack(lua_, level, &frame) != 0; ++level) {
      Sandbox::charge(lua_, level);
      lua_getinfo(lua_, "f", &frame);
      const lua_CFunction native = lua_tocfunction(lua_, -1);
      lua_pop(lua_, 1);
      if (native != nullptr && std::ranges::count(transparent_, native) == 0) {
        throw Error(ErrorKind::bad_request,
                    "a bot cannot move from inside a hypothetical, a search or a sort",
                    {.advice = "To try a move out in world:imagine, use world:play."});
      }
    }
  }

  /// On the notation, or the item of `world:moves()`, at index 1.
  Verdict judge() {
    if (lua_type(lua_, 1) == LUA_TSTRING) {
      std::size_t size = 0;
      const char* text = lua_tolstring(lua_, 1, &size);
      Sandbox::charge(lua_, static_cast<std::int64_t>(size));
      return referee_->judge({text, size});
    }
    const Decision decision = decision_at(binding_, 1, "a notation or an item of world:moves()");
    try {
      if (MoveFinder(*referee_, player_).allows(decision)) {
        return referee_->judge(referee_->notation(decision));
      }
      const Verdict verdict = referee_->weigh(decision);
      return verdict.decision ? Verdict{.reason = "it is none of the move's choices"} : verdict;
    } catch (const Error& error) {
      // A game's cards need only cope with the choices that it offers.
      if (is_interruption(error)) {
        throw;
      }
      return {.reason = error.cause()};
    }
  }

  [[noreturn]] void cut_short() {
    is_cut_short_ = true;
    throw Error(ErrorKind::stopped, "the bot's turn is over", {.where = code_->path});
  }

  int play() {
    require_own_call();
    if (is_cut_short_ || referee_->turn() != turn_) {
      cut_short();
    }
    Sandbox::charge(lua_, cost::tried_move);
    const Verdict verdict = judge();
    if (!verdict.decision) {
      refusal_ = fmt::format(", and its last try, at {}, was refused: {}", place_of_call(),
                             verdict.reason);
      binding_.push(false);
      binding_.push(verdict.reason);
      binding_.push(verdict.prereq.empty() ? nil : Value(verdict.prereq));
      return 3;
    }
    if (++moves_in_turn_ > most_moves_in_a_turn) {
      throw Error(ErrorKind::card_failed,
                  fmt::format("the bot has made {} moves, and its turn has still not ended",
                              most_moves_in_a_turn));
    }
    has_moved_ = true;
    const std::optional<BotView> next = (*move_)(*verdict.decision);
    if (!next) {
      // The referee may be gone, and a script that catches the stop runs on for a moment.
      worldless_->emplace(binding_, nullptr);
      cut_short();
    }
    look_at(*next);
    binding_.push(true);
    return 1;
  }

  const BotCode* code_;
  EntityId player_;
  const GameHost* host_;
  const BotMover* move_;
  bool is_cut_short_ = false;
  Binding binding_;
  lua_State* lua_;
  /// The native functions that a move may be made from within.
  std::array<lua_CFunction, 2> transparent_{};
  int function_ = LUA_NOREF;
  std::string declared_at_;

  Referee* referee_ = nullptr;
  std::optional<Scene> scene_;
  std::optional<Binding::Visit>* worldless_ = nullptr;
  OwnDice dice_;
  int moves_in_turn_ = 0;

  // Of the running call of the bot's function.
  std::optional<Turn> turn_;
  bool has_moved_ = false;
  std::string refusal_;
};

}  // namespace

void run_bot(const BotCode& code, const EntityId& player, const GameHost& host,
             const BotView& first, const BotMover& move) {
  // The cards that run for it are not played.
  const Debugger::Aside only_consulting(host.debugger);
  RunningBot(code, player, host, move).run(first);
}

}  // namespace elsewhen
