#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <string>

/// Where the program finds itself. Each text is empty if the system does not say.

namespace elsewhen::platform {

std::filesystem::path program_path();
std::int64_t process_id();
/// At least 1. A cluster or a container may give a task only some of the machine's cores.
std::size_t usable_cores();
std::string environment_variable(const char* name);
std::string login_name();
std::string machine_name();
/// Where programs keep this user's data.
std::filesystem::path data_folder();

}  // namespace elsewhen::platform
