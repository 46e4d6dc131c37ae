#pragma once

#include <map>
#include <memory>
#include <span>
#include <string>

#include "elsewhen/rulebook.h"

#include "binding.h"
#include "script_loader.h"

namespace elsewhen {

/// The module `elsewhen`, through which a script fills a rulebook. It works while this object
/// lives; after that its functions refuse.
class Declarations {
public:
  Declarations(std::shared_ptr<Binding> binding, Rulebook& rulebook, const FileReader& read);
  Declarations(const Declarations&) = delete;
  Declarations& operator=(const Declarations&) = delete;
  ~Declarations();

  /// Throws an Error, at the line of the rule, if a deck names a card that was never declared.
  /// It does the same for the clock's move, and for an achievement's figure.
  void check_decks() const;
  /// Hands the look to the rulebook, once all cards are known. An Error has the field's line.
  void settle_look() const;

private:
  template <void (Declarations::*Declare)()>
  static int dispatch(lua_State* lua);

  void option();
  void players();
  void setup();
  template <CardKind Kind>
  void card();
  void rule();
  void move();
  void modifier();
  void facade();
  void rewinding();
  void figure();
  void achievement();
  void describe();
  void clock();
  void data();
  void look();
  void format();
  void position();
  void evaluate();
  void guess();
  void sets();

  /// From the name at index 1 and the table at `fields`.
  RuleDeclaration read_rule(int fields = 2);
  void check_clock() const;
  void check_achievements() const;
  std::string calling_line() const;
  /// The part of the look at an absolute stack index, to which the keys lead.
  Value look_at(int index, std::vector<std::string>& keys);
  std::string locate_in_look(std::span<const std::string> keys) const;

  std::shared_ptr<Binding> binding_;
  lua_State* lua_;
  Rulebook* rulebook_;
  const FileReader* read_;
  std::map<Text, std::string> rule_lines_;
  std::map<Text, std::string> achievement_lines_;
  std::string clock_line_;
  Value look_;
  std::string look_line_;
};

}  // namespace elsewhen
