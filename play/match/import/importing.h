#pragma once

#include <chrono>
#include <cstddef>
#include <memory>
#include <string>
#include <string_view>

#include "elsewhen/draft.h"
#include "elsewhen/error.h"
#include "elsewhen/import.h"

namespace elsewhen {

/// An import under way: what goes alike for every format. The match and the request must outlive
/// it.
class Importing {
public:
  Importing(Match& match, std::shared_ptr<const Rulebook> rules, const Import& request);

  Match& match() { return *match_; }
  const Rulebook& rules() const { return *rules_; }
  const Import& request() const { return *request_; }
  ImportReport& report() { return report_; }

  /// Asks the watch. Once true, it stays so.
  bool has_stopped();

  /// Drafts the set-up of the record's game of that number, as a new root.
  std::unique_ptr<Draft> set_up(std::size_t number, const Value& options);
  /// Keeps that draft and reports it as a game. Returns the end of the set-up.
  Moment keep_root(Draft& draft, std::size_t number);

  /// For a variation of the latest game: `main-12.Nf3`.
  std::string variation_name(std::string_view number, std::string_view notation) const;
  /// A new branch of that name, or of a like one if it is taken.
  Draft::Destination branch_like(const std::string& name) const;

  /// Not through Match::add_note(), which commits each one.
  void add_note(const Note& note);
  /// A draft's own clock would start again with every line.
  void commit_now_and_then(const Moment& reached);

private:
  Match* match_;
  std::shared_ptr<const Rulebook> rules_;
  const Import* request_;
  ImportReport report_;
  std::chrono::steady_clock::time_point last_commit_ = std::chrono::steady_clock::now();
};

/// Whether the fault is one game's, and not the file's or the disk's.
bool is_fault_of_record(const Error& error);

}  // namespace elsewhen
