#pragma once

#include <cstdint>
#include <optional>

#include "elsewhen/records.h"
#include "elsewhen/world.h"

namespace elsewhen {

/// Of the world: set and cleared again at once, as the record of a look at another moment. It is a
/// map with `moment`, `entity`, `key`, `value`, and the number of `decisions` so far in the turn.
inline constexpr Key read_key{"_read"};

/// The rest of the match, as far as cards can read it.
class Archive {
public:
  /// A look at a moment by its name.
  struct Lookup {
    Text moment;
    std::optional<StatName> stat{};  ///< Without one, it asks for the moment's turn.

    friend bool operator==(const Lookup&, const Lookup&) = default;
  };

  /// Tells a turn's steps apart.
  struct Reader {
    Text rule;
    EntityId subject;
    Text event;
    std::int64_t decisions = 0;

    friend bool operator==(const Reader&, const Reader&) = default;
  };

  Archive() = default;
  Archive(const Archive&) = delete;
  Archive& operator=(const Archive&) = delete;
  virtual ~Archive() = default;

  /// At the end of a turn of this line of play that the journal no longer holds.
  virtual Value own_past(Turn turn, const StatName& stat) const = 0;
  /// Throws an Error for a stat of a moment that does not exist.
  virtual Value look_up(const Lookup& lookup, const Reader& reader) const = 0;
};

}  // namespace elsewhen
