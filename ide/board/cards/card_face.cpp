#include "card_face.h"

#include <algorithm>
#include <utility>

#include "ide/text.h"

#include "words/verdict_text.h"

namespace elsewhen::ide {
namespace {

CardFace::Price price_for(const Frame& frame, const Charge& charge) {
  CardFace::Price price{.amount = to_qt(to_label(charge.amount)),
                        .too_dear = !charge.is_affordable()};
  const std::vector<ResourceLook>& resources = frame.game->look.resources();
  const auto resource = std::ranges::find(resources, charge.resource, &ResourceLook::stat);
  if (resource != resources.end() && !resource->art.empty()) {
    price.art = resource->art;
  } else {
    price.unit = unit_of(frame, charge);
  }
  return price;
}

}  // namespace

bool CardFace::is_too_dear() const {
  return std::ranges::any_of(prices, &Price::too_dear);
}

CardFace make_face(const Frame& frame, Portrait portrait, const Verdict& verdict) {
  CardFace face{.portrait = std::move(portrait),
                .refusal = why_not(frame, verdict),
                .y_up = frame.game->look.board().y_up};
  for (const Charge& charge : verdict.cost) {
    face.prices.push_back(price_for(frame, charge));
  }
  return face;
}

}  // namespace elsewhen::ide
