#include "elsewhen/detail/cell.h"

#include <string>

namespace elsewhen::detail {
namespace {

struct SharedText final : Shared {
  explicit SharedText(std::string_view characters) : text(characters) {}

  std::string text;
};

}  // namespace

void Cell::share_text(std::string_view text) {
  *this = Cell(0, new SharedText(text));
}

std::string_view Cell::shared_text() const {
  return static_cast<const SharedText*>(shared())->text;
}

bool Cell::same_shared_text(const Cell& other) const {
  return shared_text() == other.text();
}

void Cell::release(const Shared* shared) noexcept {
  if (shared->owners.fetch_sub(1, std::memory_order_acq_rel) == 1) {
    delete shared;
  }
}

}  // namespace elsewhen::detail
