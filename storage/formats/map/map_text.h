#pragma once

#include <string>
#include <string_view>

#include "elsewhen/value.h"

/// Text as the files of GraphML and DOT hold it.

namespace elsewhen {

/// Nil unless all of the text, but for padding, is a finite number with a decimal point or none.
Value number_in(std::string_view text);

/// As decode_text(), unless the file is no UTF-8 and names its encoding after the word `setting`,
/// as in `encoding="GBK"`.
std::string decode_map(std::string_view bytes, std::string_view setting);

/// The words of an HTML label, with a line break for each `<br>` and table row.
std::string text_of_html(std::string_view html);

}  // namespace elsewhen
