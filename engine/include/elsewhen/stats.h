#pragma once

#include "elsewhen/text.h"

/// The names that the engine gives a meaning to. Match files hold them, so they never change.

namespace elsewhen {

/// The one entity of kind `world`, which Lua calls `world.globals`.
inline constexpr EntityId world_entity{"world"};

/// The layer of portals that name no other.
inline constexpr Text default_layer{"map"};

/// The entity of the rule `wander` is `rule:wander`.
inline constexpr std::string_view rule_prefix = "rule:";

/// With a rule's name after it: true on a subject on which that sleeping rule has been woken.
inline constexpr std::string_view awake_prefix = "_awake:";

/// With a stream's name after it: the world's stat that counts the draws from that stream.
inline constexpr std::string_view stream_prefix = "_stream:";

/// Whether the stat starts with an underscore, as those do that only the engine may write.
inline bool is_engines_key(const Key& key) {
  return key.view().starts_with('_');
}

}  // namespace elsewhen

namespace elsewhen::kinds {

inline constexpr Text place{"place"};
inline constexpr Text portal{"portal"};
inline constexpr Text thing{"thing"};
inline constexpr Text character{"character"};
inline constexpr Text rule{"rule"};
inline constexpr Text plan{"plan"};
inline constexpr Text world{"world"};

}  // namespace elsewhen::kinds

namespace elsewhen::keys {

/// An entity exists while it has a kind. It is the first stat set and the last one cleared.
inline constexpr Key kind{"kind"};
/// Never stored: an entity's name is its identity.
inline constexpr Key name{"name"};
/// Text by which rules and `all` pick entities.
inline constexpr Key type{"type"};
inline constexpr Key location{"location"};
inline constexpr Key origin{"origin"};
inline constexpr Key destination{"destination"};
inline constexpr Key layer{"layer"};
/// The characters that an entity belongs to, as a list in natural order.
inline constexpr Key member_of{"_member_of"};
/// A grid place's column and row, from 1.
inline constexpr Key x{"x"};
inline constexpr Key y{"y"};

// Of the world.
inline constexpr Key seed{"_seed"};        ///< An integer.
inline constexpr Key options{"_options"};  ///< A map from each option's name to its value.
inline constexpr Key rules{"_rules"};      ///< Text: the version of the rules in force.
inline constexpr Key players{"_players"};  ///< A list of characters, in seat order.
inline constexpr Key to_move{"_to_move"};  ///< The player whose go it is.
inline constexpr Key next{"_next"};        ///< Who goes next, once the turn has been ended.
inline constexpr Key over{"_over"};        ///< True once the match has finished.
inline constexpr Key result{"_result"};    ///< Text: the winning player or team, `draw` or `lost`.
inline constexpr Key serial{"_serial"};    ///< The number in the last generated name.
inline constexpr Key idle{"_idle"};        ///< Counts decisions and edits that changed nothing.
/// The list of the questions that are open, first to last.
inline constexpr Key questions{"_questions"};
/// The players who have yet to seal their moves, in seat order.
inline constexpr Key together{"_together"};

/// The player to whom a thing, a place or a pile belongs.
inline constexpr Key owner{"owner"};

// Of a player.
inline constexpr Key team{"team"};
inline constexpr Key rank{"_rank"};
inline constexpr Key score{"_score"};
/// Once they have dropped out: how many were out before them, plus one.
inline constexpr Key out{"_out"};

// Of a rule.
inline constexpr Key triggers{"triggers"};
inline constexpr Key prereqs{"prereqs"};
inline constexpr Key actions{"actions"};
inline constexpr Key on{"on"};
inline constexpr Key when{"when"};
inline constexpr Key priority{"priority"};
inline constexpr Key order{"order"};
inline constexpr Key enabled{"enabled"};
inline constexpr Key watch{"watch"};

// Of a plan.
inline constexpr Key subject{"subject"};
inline constexpr Key due{"due"};  ///< The turn of its next step.

/// Of a pile: who sees its cards.
inline constexpr Key pile{"pile"};

}  // namespace elsewhen::keys
