#pragma once

#include <vector>

#include "file_kind.h"

namespace elsewhen::storage {

/// Each comes after those that it is built on.
std::vector<View> match_views();

}  // namespace elsewhen::storage
