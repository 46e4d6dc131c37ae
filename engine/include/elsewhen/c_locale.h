#pragma once

#include <clocale>

namespace elsewhen {

/// Puts this thread in the C locale for as long as it lives. Qt sets the user's locale, and so may
/// a program that embeds Elsewhen, while some libraries read numbers and letters by it.
class InCLocale {
public:
  InCLocale() : previous_(uselocale(c_locale())) {}
  ~InCLocale() { uselocale(previous_); }
  InCLocale(const InCLocale&) = delete;
  InCLocale& operator=(const InCLocale&) = delete;

private:
  static locale_t c_locale() {
    static const locale_t shared = newlocale(LC_ALL_MASK, "C", nullptr);
    return shared;
  }

  locale_t previous_;
};

}  // namespace elsewhen
