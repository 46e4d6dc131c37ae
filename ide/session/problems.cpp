#include "ide/problems.h"

#include <algorithm>

#include <QRegularExpression>

#include "elsewhen/salvage.h"

#include "ide/text.h"

namespace elsewhen::ide {

Problem problem_from(const std::exception& failure, const std::optional<Moment>& moment) {
  Problem problem{.text = QString::fromUtf8(failure.what()), .moment = moment};
  if (const auto* error = dynamic_cast<const Error*>(&failure)) {
    problem.text = QString::fromUtf8(with_remedy(*error).what());
    const auto place = QRegularExpression(R"(^(.+\.(?i:lua|json|csv|tsv))(?::(\d+))?$)")
                           .match(to_qt(error->where()));
    if (place.hasMatch()) {
      problem.spot = Problem::Spot::source;
      problem.file = place.captured(1);
      problem.line = place.captured(2).toInt();
    }
  }
  return problem;
}

void Problems::add(const Problem& problem) {
  if (std::ranges::count(problems_, problem.text, &Problem::text) == 0) {
    constexpr std::size_t most = 500;
    Q_EMIT about_to_change();
    if (problems_.size() == most) {
      problems_.erase(problems_.begin());
    }
    problems_.push_back(problem);
    Q_EMIT changed();
  }
  Q_EMIT reported(problem);
}

void Problems::clear() {
  Q_EMIT about_to_change();
  problems_.clear();
  Q_EMIT changed();
}

}  // namespace elsewhen::ide
