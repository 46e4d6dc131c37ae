#include "charset.h"

#include <array>
#include <bit>
#include <cerrno>
#include <cstdint>
#include <memory>
#include <utility>

#include <fmt/core.h>
#include <iconv.h>

#include "elsewhen/text.h"

namespace elsewhen {
namespace {

struct ConverterCloser {
  void operator()(void* converter) const { iconv_close(converter); }
};

}  // namespace

std::optional<Converted> to_utf8(std::string bytes, std::string_view encoding) {
  iconv_t opened = iconv_open("UTF-8", std::string(encoding).c_str());
  if (std::bit_cast<std::intptr_t>(opened) == -1) {
    return std::nullopt;
  }
  const std::unique_ptr<void, ConverterCloser> converter(opened);
  Converted converted;
  std::array<char, 4096> block{};
  char* next = bytes.data();
  for (std::size_t left = bytes.size(); left > 0;) {
    char* end = block.data();
    std::size_t room = block.size();
    const bool is_stuck =
        std::cmp_equal(iconv(converter.get(), &next, &left, &end, &room), SIZE_MAX) &&
        errno != E2BIG;
    converted.text.append(block.data(), end);
    if (is_stuck && left > 0) {
      converted.text += "\uFFFD";
      ++converted.bad_bytes;
      ++next;
      --left;
    }
  }
  return converted;
}

Error unknown_encoding(std::string_view name) {
  return {ErrorKind::bad_request,
          fmt::format("there is no encoding called '{}'", name),
          {.advice = "Name one such as GBK, Big5, Shift_JIS, EUC-KR or Windows-1251."}};
}

std::string bad_bytes_in(std::string_view encoding) {
  return fmt::format("some of its bytes are not {}, and were read as \uFFFD", encoding);
}

}  // namespace elsewhen
