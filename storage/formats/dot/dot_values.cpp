#include "dot_values.h"

#include "elsewhen/spelling.h"

#include "map/map_text.h"

namespace elsewhen {

Value value_of_dot(std::string_view text) {
  if (text.empty()) {
    return nil;
  }
  if (text == "true" || text == "false") {
    return text == "true";
  }
  const bool is_code = text.size() > 1 && text[0] == '0' && text[1] != '.';
  const Value number = is_code || text != without_padding(text) ? nil : number_in(text);
  const bool is_too_long =
      number.is(ValueType::real) && text.find_first_of(".eE") == std::string_view::npos;
  return number.is_nil() || is_too_long ? Value(text) : number;
}

bool is_dot_label(std::string_view attribute) {
  return attribute == "label" || attribute == "xlabel" || attribute == "headlabel" ||
         attribute == "taillabel";
}

}  // namespace elsewhen
