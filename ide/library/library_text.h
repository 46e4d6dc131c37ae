#pragma once

#include <string>

#include <QString>

#include "elsewhen/library_file.h"

/// The library's ratings and times, as its page shows them.

namespace elsewhen::ide {

/// "1032", or "unrated".
QString rating_text(const Profile& profile);
/// What the match did to that player's rating, as in "1032 (+32)". Empty if it did nothing.
QString rating_change(const PlayedMatch& match, const std::string& name);

// These take a time as the library keeps it, and go by the user's own clock and language.

QString local_date(const std::string& time);
QString local_date_and_hour(const std::string& time);

}  // namespace elsewhen::ide
