#include "ide/colours.h"

#include "ide/text.h"

namespace elsewhen::ide {

QColor to_colour(const std::string& code) {
  return {to_qt(code)};
}

QColor colour_or(const std::string& code, const QColor& usual) {
  return code.empty() ? usual : to_colour(code);
}

QColor with_alpha(QColor colour, int alpha) {
  colour.setAlpha(alpha);
  return colour;
}

QColor mixed(const QColor& from, const QColor& to, double share) {
  const auto part = [share](int one, int other) { return qRound(one + (other - one) * share); };
  return {part(from.red(), to.red()), part(from.green(), to.green()), part(from.blue(), to.blue())};
}

QColor ink_on(const QColor& ground) {
  constexpr int lightest_for_white = 145;
  return qGray(ground.rgb()) > lightest_for_white ? QColor(0x1E2430) : QColor(Qt::white);
}

}  // namespace elsewhen::ide
