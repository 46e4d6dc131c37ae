#include "elsewhen/cell.h"

#include <string>

namespace elsewhen::detail {
namespace {

struct SharedText final : Shared {
  explicit SharedText(std::string_view characters) : text(characters) {}

  std::string text;
};

}  // namespace

void Cell::point_to(const Shared* shared) {
  const void* pointer = shared;
  std::memcpy(bytes_.data(), static_cast<const void*>(&pointer), sizeof pointer);
  bytes_.back() = static_cast<char>(shared_bit);
}

void Cell::share_text(std::string_view text) {
  point_to(new SharedText(text));
}

std::string_view Cell::shared_text() const {
  return static_cast<const SharedText*>(shared())->text;
}

void Cell::release() const noexcept {
  if (shared()->owners.fetch_sub(1, std::memory_order_acq_rel) == 1) {
    delete shared();
  }
}

}  // namespace elsewhen::detail
