#pragma once

#include "elsewhen/workbench.h"

#include "match_fixture.h"

namespace elsewhen::test {

/// A match whose world is changed and asked through the console.
class Living : public InAFile {
protected:
  /// The first result of the code. Empty if it has none.
  std::string console(std::string_view moment, std::string_view code) {
    const ConsoleReply reply = run_console(*match, at(moment), code);
    return reply.results.empty() ? "" : reply.results.front();
  }
};

}  // namespace elsewhen::test
