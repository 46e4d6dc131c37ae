#include "elsewhen/platform/process.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <thread>

#include <pwd.h>
#include <sched.h>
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

std::string environment_variable(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

std::size_t usable_cores() {
  cpu_set_t cores;
  if (::sched_getaffinity(0, sizeof cores, &cores) == 0) {
    return static_cast<std::size_t>(CPU_COUNT(&cores));
  }
  return std::max(std::thread::hardware_concurrency(), 1U);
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
  const fs::path chosen = environment_variable("XDG_DATA_HOME");
  return chosen.is_absolute() ? chosen
                              : fs::path(environment_variable("HOME")) / ".local" / "share";
}

}  // namespace elsewhen::platform
