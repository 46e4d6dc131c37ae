#include "ide/review_run.h"

#include "elsewhen/reviewer.h"

#include "ide/failure.h"
#include "ide/game_host.h"
#include "ide/text.h"

namespace elsewhen::ide {

struct ReviewRun::Study {
  Study(const std::filesystem::path& file, const ReviewPlan& plan)
      : match(Match::open(file, Access::read, plan.seating.host)), reviewer(match, plan) {}

  Match match;
  Reviewer reviewer;
};

ReviewRun::ReviewRun(Document& document, QObject* parent)
    : QObject(parent), document_(&document), lane_(std::make_unique<Lane>(this)) {}

ReviewRun::~ReviewRun() {
  stop();
}

void ReviewRun::start(BranchId branch, std::optional<double> seconds) {
  if (is_running_) {
    return;
  }
  is_running_ = true;
  is_rough_ = false;
  stops_ = false;
  done_ = 0;
  left_ = 0;
  ReviewPlan plan{.up_to = document_->branch(branch).tip_moment()};
  if (seconds) {
    plan.effort = Effort{.seconds = seconds};
  }
  plan.seating.host = game_host([this] { return stops_.load(); });
  plan.seating.warn = [lane = lane_.get(), document = document_](std::string_view line) {
    lane->tell([document, text = to_qt(line)] { document->problems().add({text}); });
  };
  lane_->post(
      this,
      [this, plan, file = document_->file()]() -> Lane::Sequel {
        study_ = std::make_unique<Study>(file, plan);
        return [this, left = study_->reviewer.moves_left()] { go_on(left); };
      },
      [this](const std::exception& failure) { fail(failure); });
  Q_EMIT changed();
}

void ReviewRun::stop() {
  stops_ = true;
}

void ReviewRun::go_on(std::size_t left) {
  left_ = left;
  if (left == 0 || stops_) {
    end(left == 0);
    return;
  }
  lane_->post(
      this,
      [this]() -> Lane::Sequel {
        const DraftReview draft = study_->reviewer.next();
        return [this, draft, rest = study_->reviewer.moves_left()] { keep(draft, rest); };
      },
      [this](const std::exception& failure) { fail(failure); });
  Q_EMIT changed();
}

void ReviewRun::keep(const DraftReview& draft, std::size_t left) {
  is_rough_ = is_rough_ || draft.is_rough;
  document_->write(
      this, tr("Saving the review"),
      [this, draft, left](Match& match, const Watch& /*watch*/) {
        keep_review(match, draft);
        return [this, left] {
          ++done_;
          Q_EMIT document_->notes_changed();
          go_on(left);
        };
      },
      [this](const std::exception& failure) { fail(failure); });
}

void ReviewRun::end(bool is_complete) {
  is_running_ = false;
  study_.reset();  // No job is left that could use it.
  Q_EMIT changed();
  Q_EMIT ended(is_complete);
}

void ReviewRun::fail(const std::exception& failure) {
  end(false);
  if (!is_error(failure, ErrorKind::stopped)) {
    document_->problems().add(problem_from(failure));
  }
}

}  // namespace elsewhen::ide
