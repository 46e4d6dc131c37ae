#include <filesystem>

#include <gmock/gmock.h>

#include "promises.h"
#include "support/files.h"

namespace elsewhen::fuzz {
namespace {

namespace fs = std::filesystem;

TEST(Parsers, KeepTheirPromisesForEverySeedAndPastFinding) {
  for (const auto& [name, check] : parsers()) {
    int accepted = 0;
    for (const fs::path& seed :
         fs::directory_iterator(test::checkout() / "tests/fuzz/seeds" / name)) {
      EXPECT_NO_THROW(accepted += check(test::bytes_of(seed)) ? 1 : 0) << seed;
    }
    EXPECT_GT(accepted, 0) << "no seed reaches the promises of " << name;
  }
}

}  // namespace
}  // namespace elsewhen::fuzz
