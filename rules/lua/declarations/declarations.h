#pragma once

#include <map>
#include <memory>
#include <string>

#include "elsewhen/rulebook.h"

#include "look_declaration.h"
#include "lua/binding/binding.h"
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

  /// For when the script has ended. Throws an Error, at the line of the declaration, if a deck, the
  /// clock, an achievement or the look names what was never declared.
  void finish() const;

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
  void check_decks() const;

  std::shared_ptr<Binding> binding_;
  lua_State* lua_;
  Rulebook* rulebook_;
  const FileReader* read_;
  std::map<Text, std::string> rule_lines_;
  std::map<Text, std::string> achievement_lines_;
  std::string clock_line_;
  LookDeclaration look_;
};

}  // namespace elsewhen
