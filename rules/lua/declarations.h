#pragma once

#include <map>
#include <memory>
#include <string>

#include "elsewhen/rulebook.h"

#include "binding.h"

namespace elsewhen {

/// The module `elsewhen`, through which a script fills a rulebook. It works while this object
/// lives; after that its functions refuse.
class Declarations {
public:
  Declarations(std::shared_ptr<Binding> binding, Rulebook& rulebook);
  Declarations(const Declarations&) = delete;
  Declarations& operator=(const Declarations&) = delete;
  ~Declarations();

  /// Throws an Error, at the line of the rule, if a deck names a card that was never declared.
  void check_decks() const;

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
  void look();
  void format();

  RuleDeclaration read_rule();
  std::string calling_line() const;

  std::shared_ptr<Binding> binding_;
  lua_State* lua_;
  Rulebook* rulebook_;
  std::map<Text, std::string> rule_lines_;
};

}  // namespace elsewhen
