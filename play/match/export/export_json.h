#pragma once

#include <string>
#include <vector>

#include "elsewhen/outlook.h"

namespace elsewhen {

/// The world at a moment, and the branches of the lines with their moves and notes. It loads no
/// rules.
std::string export_json(Match& match, const Moment& shown, const std::vector<Moment>& lines);
/// What a viewer saw: the world at a moment, and one branch that holds all the moves up to it.
std::string export_json(const Outlook& outlook, const Moment& shown);

}  // namespace elsewhen
