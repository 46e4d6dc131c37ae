#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "elsewhen/onlooker.h"

/// The messages between a host and its guests, as `docs/protocol.md` gives them.

namespace elsewhen::net {

inline constexpr std::int64_t protocol_version = 1;

// From a guest. Each request but Bye gets one reply, which may be a Refusal.

struct Hello {
  std::int64_t protocol = protocol_version;
  std::string name{};
  std::size_t seen = 0;  ///< How many moves the guest has from an earlier connection.
};

struct MoveRequest {
  std::int64_t number = 0;  ///< As the last Status gave it.
  std::string move{};
  std::string player{};  ///< If given, it must be the guest's own.
};

struct ListRequest {
  std::string after{};  ///< The beginning of a move in steps, or nothing.
};

struct HintRequest {};

struct StateRequest {};

struct RulesRequest {
  std::string version{};
};

struct FileRequest {
  std::size_t from = 0;
};

struct Bye {};

using Request = std::variant<Hello, MoveRequest, ListRequest, HintRequest, StateRequest,
                             RulesRequest, FileRequest, Bye>;

// From the host.

struct Welcome {
  std::int64_t protocol = protocol_version;
  std::string game{};
  std::optional<EntityId> player{};  ///< None for a spectator.
};

/// The next move that the guest sees. Its changes come without their old values.
struct Effects {
  std::size_t seen = 0;  ///< How many it has with this one.
  SeenMove move{};
};

enum class Presence : std::uint8_t {
  empty,  ///< Nobody has come yet.
  here,
  away,  ///< Its player has left or been cut off, or is only named in the lineup.
  bot,   ///< A bot has the seat, for good or until its player comes.
};

/// It follows each run of Effects, and comes alone when a seat or a clock changes.
struct Status {
  struct Seat {
    EntityId player{};
    std::string name{};
    Presence presence = Presence::empty;
    bool is_deciding = false;
    std::optional<double> seconds{};  ///< What is left on a clock that runs.

    friend bool operator==(const Seat&, const Seat&) = default;
  };

  std::size_t seen = 0;
  Turn turn{};
  std::vector<Seat> seats{};
  /// For a guest who may decide: the number that their move must bear.
  std::optional<std::int64_t> number{};
  bool is_over = false;

  std::vector<EntityId> deciding() const;
};

struct Accepted {
  std::int64_t number = 0;
};

struct MoveList {
  struct Item {
    std::string move{};
    std::string cost{};  ///< In words. Empty if it is free.
    bool is_whole = true;
  };

  std::vector<Item> moves{};
  bool has_more = false;
};

struct Hint {
  std::string move{};
};

/// All that the guest sees, after all the Effects that came before this.
struct State {
  World world{};
};

struct Rules {
  RuleSource source{};
};

struct FilePart {
  std::size_t from = 0;
  std::size_t size = 0;  ///< Of the whole, as is the hash.
  Hash hash = 0;
  std::string bytes{};
};

struct Refusal {
  std::string code{};  ///< One of `refusals`.
  std::string reason{};
};

namespace refusals {

// After these the host closes the connection.
inline constexpr const char* invite = "invite";
inline constexpr const char* protocol = "protocol";
inline constexpr const char* full = "full";
inline constexpr const char* replaced = "replaced";
inline constexpr const char* oversized = "oversized";
inline constexpr const char* flood = "flood";
inline constexpr const char* broken = "broken";
// After these it goes on.
inline constexpr const char* malformed = "malformed";
inline constexpr const char* seat = "seat";
inline constexpr const char* turn = "turn";
inline constexpr const char* repeated = "repeated";
inline constexpr const char* illegal = "illegal";
inline constexpr const char* failed = "failed";
inline constexpr const char* withheld = "withheld";

}  // namespace refusals

using Notice = std::variant<Welcome, Effects, Status, Accepted, MoveList, Hint, State, Rules,
                            FilePart, Refusal>;

/// Each gives one JSON object. Bytes that are not UTF-8 are replaced.
std::string write_request(const Request& request);
std::string write_notice(const Notice& notice);

/// These throw an Error that says what is wrong with the text. Fields that they do not know are
/// ignored, and a notice of a type that is not known gives none.
Request read_request(std::string_view text);
std::optional<Notice> read_notice(std::string_view text);

}  // namespace elsewhen::net
