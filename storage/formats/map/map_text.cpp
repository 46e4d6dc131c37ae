#include "map_text.h"

#include <algorithm>
#include <cmath>

#include <boost/algorithm/string/replace.hpp>
#include <pugixml.hpp>

#include "elsewhen/parse_number.h"
#include "elsewhen/spelling.h"
#include "elsewhen/text_file.h"
#include "elsewhen/utf8.h"

#include "text/charset.h"

namespace elsewhen {
namespace {

void append_words(std::string& text, std::string_view words) {
  for (const char letter : words) {
    if (letter != ' ' && letter != '\t' && letter != '\n') {
      text += letter;
    } else if (!text.ends_with(' ') && !text.ends_with('\n')) {
      text += ' ';
    }
  }
}

void append_tag(std::string& text, std::string_view tag) {
  const std::string name = lower_case(tag.substr(0, tag.find_first_of(" \t\n/", 1)));
  if (name == "br" || name == "/tr" || name == "/p" || name == "/li") {
    text.resize(text.find_last_not_of(" \n") + 1);
    text += '\n';
  } else if (name == "/td") {
    append_words(text, " ");
  }
}

}  // namespace

Value number_in(std::string_view text) {
  text = without_padding(text);
  text.remove_prefix(text.starts_with('+') && !text.starts_with("+-") ? 1 : 0);
  if (const std::optional<std::int64_t> whole = parse_number<std::int64_t>(text)) {
    return *whole;
  }
  const std::optional<double> real = parse_number<double>(text);
  return real && std::isfinite(*real) ? Value(*real) : nil;
}

std::string decode_map(std::string_view bytes, std::string_view setting) {
  if (const std::size_t at = bytes.find(setting); at != std::string_view::npos && !is_utf8(bytes)) {
    std::string_view rest = bytes.substr(at + setting.size());
    rest.remove_prefix(std::min(rest.find_first_not_of(" =\"'"), rest.size()));
    const std::string name = lower_case(rest.substr(0, rest.find_first_of(" \"';,]\r\n")));
    // What is called by these names is often Windows-1252, which decode_text() knows.
    const bool is_western = name.starts_with("utf") || name == "latin1" || name == "iso-8859-1";
    const std::optional<Converted> converted =
        is_western || name.empty() ? std::nullopt : to_utf8(std::string(bytes), name);
    if (converted && converted->bad_bytes == 0) {
      return decode_text(converted->text);
    }
  }
  return decode_text(bytes);
}

std::string text_of_html(std::string_view html) {
  // Labels are seldom well-formed XML, so the parser gets only what stands between the tags.
  std::string text;
  while (!html.empty()) {
    const std::size_t open = std::min(html.find('<'), html.size());
    const std::size_t close = std::min(html.find('>', open), html.size() - 1);
    append_words(text, html.substr(0, open));
    if (open < close) {
      append_tag(text, html.substr(open + 1, close - open - 1));
    }
    html.remove_prefix(close + 1);
  }
  boost::replace_all(text, "&nbsp;", " ");
  pugi::xml_document document;
  document.load_string(text.c_str(), pugi::parse_escapes | pugi::parse_fragment);
  return decode_text(without_padding(document.child_value()));
}

}  // namespace elsewhen
