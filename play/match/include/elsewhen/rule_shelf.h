#pragma once

#include <map>
#include <memory>
#include <string>

#include "elsewhen/game.h"
#include "elsewhen/history.h"

namespace elsewhen {

/// The versions of the rules that a match holds, loaded as they are needed. A version is named
/// by RuleSource::version(). One thread at a time may use a shelf and the rulebooks that it gives.
class RuleShelf {
public:
  /// The history must outlive it. Every version is loaded with that host.
  RuleShelf(const History& history, GameHost host) : history_(&history), host_(std::move(host)) {}

  const History& history() const { return *history_; }
  const GameHost& host() const { return host_; }

  /// Offers a rulebook that is loaded already. It does not store it in the file.
  void add(std::shared_ptr<const Rulebook> rulebook);

  /// Never null. Throws as source() does, or the Error with which that version fails to load.
  std::shared_ptr<const Rulebook> get(const std::string& version);
  /// The rules that are in force in a world.
  std::shared_ptr<const Rulebook> of(const World& world);
  /// Loads nothing. Throws `damaged` if the file lacks that version.
  RuleSource source(const std::string& version) const;
  /// False if that version has parts in C++, and this program brings none.
  bool can_play(const std::string& version) const;

private:
  const History* history_;
  GameHost host_;
  std::map<std::string, std::shared_ptr<const Rulebook>> loaded_;
};

/// The version of the rules that is in force in a world.
std::string rules_version(const World& world);

}  // namespace elsewhen
