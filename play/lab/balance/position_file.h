#pragma once

#include <string>

#include "elsewhen/match.h"
#include "elsewhen/platform/files.h"
#include "elsewhen/study.h"

namespace elsewhen::lab {

/// A study's position as a match file that can be read for as long as this lives.
class PositionFile {
public:
  /// Throws a `storage` Error if the temporary file cannot be written.
  explicit PositionFile(const Study::Position& position);

  Match open(const GameHost& host) const;
  Moment moment_in(const Match& match) const { return match.find(moment_); }

private:
  platform::ScratchFolder folder_;
  std::string moment_;
};

}  // namespace elsewhen::lab
