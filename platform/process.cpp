#include "elsewhen/platform/process.h"

#include <array>
#include <cstdlib>

#include <pwd.h>
#include <unistd.h>

namespace elsewhen::platform {

namespace fs = std::filesystem;

fs::path program_path() {
  std::error_code missing;
  return fs::read_symlink("/proc/self/exe", missing);
}

std::int64_t process_id() {
  return ::getpid();
}

std::string variable(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

std::string login_name() {
  passwd user{};
  passwd* found = nullptr;
  std::array<char, 4096> room{};
  ::getpwuid_r(::getuid(), &user, room.data(), room.size(), &found);
  return found != nullptr ? found->pw_name : "";
}

std::string machine_name() {
  std::array<char, 256> name{};
  return ::gethostname(name.data(), name.size() - 1) == 0 ? name.data() : "";
}

fs::path data_folder() {
  const fs::path chosen = variable("XDG_DATA_HOME");
  return chosen.is_absolute() ? chosen : fs::path(variable("HOME")) / ".local" / "share";
}

}  // namespace elsewhen::platform
