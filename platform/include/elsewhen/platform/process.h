#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

/// Where the program finds itself. Each text is empty if the system does not say.

namespace elsewhen::platform {

std::filesystem::path program_path();
std::int64_t process_id();
/// Of the environment.
std::string variable(const char* name);
std::string login_name();
std::string machine_name();
/// Where programs keep this user's data.
std::filesystem::path data_folder();

}  // namespace elsewhen::platform
