#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "elsewhen/rulebook.h"

#include "lua/binding/binding.h"
#include "script_loader.h"

namespace elsewhen {

/// `game.look`. It is kept until the script has ended, as it may speak of cards that come later.
class LookDeclaration {
public:
  /// The rulebook and the reader must outlive it.
  LookDeclaration(std::shared_ptr<Binding> binding, Rulebook& rulebook, const FileReader& read);

  /// Takes the table at index 1 of the stack.
  void declare();
  /// Hands the look, if there is one, to the rulebook. An Error has the field's line.
  void settle() const;

private:
  /// The part of the look at an absolute stack index, to which the keys lead.
  Value part_at(int index, std::vector<std::string>& keys);
  /// `file:line` of that part.
  std::string locate(std::span<const std::string> keys) const;

  std::shared_ptr<Binding> binding_;
  lua_State* lua_;
  Rulebook* rulebook_;
  const FileReader* read_;
  Value look_;
  std::string line_;  ///< Of the declaration. Empty until there has been one.
};

}  // namespace elsewhen
