#pragma once

#include "elsewhen/look.h"

#include "match_fixture.h"

namespace elsewhen::test {

/// A match with the look of its game at hand.
class WithALook : public InAFile {
protected:
  Look look() { return Look(match->rules_at(at("main"))->look()); }
};

}  // namespace elsewhen::test
