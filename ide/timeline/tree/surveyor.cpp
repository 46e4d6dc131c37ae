#include "surveyor.h"

#include <utility>

#include "survey.h"

namespace elsewhen::ide {

Surveyor::Surveyor(Document& document, QObject* parent)
    : QObject(parent),
      document_(&document),
      survey_(std::make_unique<Survey>(document.file())),
      lane_(std::make_unique<Lane>(this)) {
  connect(&document, &Document::history_changed, this, [this] { moves_due_ = true; });
}

Surveyor::~Surveyor() {
  survey_->stop();
}

void Surveyor::catch_up(BranchId root) {
  if (std::exchange(root_, root) != root) {
    marks_due_ = true;
  }
  work();
}

void Surveyor::work() {
  if (working_) {
    return;
  }
  if (std::exchange(moves_due_, false)) {
    post([](Survey& survey) {
      survey.read_moves();
      return true;
    });
  } else if (std::exchange(marks_due_, false)) {
    post([root = root_](Survey& survey) { return survey.read_marks(root); });
  }
}

/// The job returns whether it leaves marks to be read.
void Surveyor::post(std::function<bool(Survey&)> job) {
  working_ = true;
  lane_->post(
      this,
      [this, survey = survey_.get(), job = std::move(job)]() -> Lane::Sequel {
        const bool more = job(*survey);
        return [this, more, outline = std::make_shared<const Outline>(survey->outline())] {
          working_ = false;
          marks_due_ = marks_due_ || more;
          outline_ = outline;
          Q_EMIT outline_changed();
          work();
        };
      },
      [this](const std::exception& failure) {
        working_ = false;
        document_->problems().add(problem_from(failure));
        work();
      });
}

}  // namespace elsewhen::ide
