#include "line_marks.h"

#include <algorithm>

#include "ide/colours.h"
#include "ide/theme.h"

#include "scintilla_calls.h"

namespace elsewhen::ide {
namespace {

// A later one is drawn over an earlier.
constexpr int sought_marker = 0;
constexpr int error_marker = 1;
constexpr int pause_marker = 2;
constexpr int breakpoint_sign = 3;
constexpr int error_sign = 4;
constexpr int pause_sign = 5;
constexpr int caller_sign = 6;

/// The style of an error's text under its line.
constexpr int error_style = 40;

constexpr unsigned bit(int marker) {
  return 1U << static_cast<unsigned>(marker);
}

}  // namespace

LineMarks::LineMarks(QsciScintilla& view) : view_(&view) {
  view_->setMarginWidth(sign_margin, 18);
  view_->setMarginMarkerMask(sign_margin, static_cast<int>(bit(breakpoint_sign) | bit(error_sign) |
                                                           bit(pause_sign) | bit(caller_sign)));
  for (const int marker : {sought_marker, error_marker, pause_marker}) {
    view_->markerDefine(Sci::Background, marker);
  }
  view_->markerDefine(Sci::Circle, breakpoint_sign);
  view_->markerDefine(Sci::RightTriangle, error_sign);
  view_->markerDefine(Sci::RightArrow, pause_sign);
  view_->markerDefine(Sci::RightArrow, caller_sign);
  view_->setAnnotationDisplay(Sci::AnnotationIndented);
  for (const int margin : {number_margin, sign_margin}) {
    view_->setMarginSensitivity(margin, true);
    send(*view_, Sci::SCI_SETMARGINCURSORN, margin, Sci::SC_CURSORARROW);
  }
}

void LineMarks::set_colours(const Theme& theme) {
  const QColor failing = mixed(theme.panel, theme.bad, 0.16);
  set_style(*view_, error_style, theme.bad, failing);
  view_->setMarkerBackgroundColor(mixed(theme.panel, theme.highlight, 0.25), sought_marker);
  view_->setMarkerBackgroundColor(failing, error_marker);
  view_->setMarkerBackgroundColor(mixed(theme.panel, theme.highlight, 0.3), pause_marker);
  const auto sign = [this](int marker, const QColor& fill, const QColor& outline) {
    view_->setMarkerBackgroundColor(fill, marker);
    view_->setMarkerForegroundColor(outline, marker);
  };
  sign(breakpoint_sign, theme.bad, theme.bad);
  sign(error_sign, theme.bad, theme.panel);
  sign(pause_sign, theme.highlight, theme.dark ? theme.panel : theme.text);
  sign(caller_sign, theme.panel, theme.text);
}

void LineMarks::mark_sought(int line) {
  view_->markerDeleteAll(sought_marker);
  if (line > 0) {
    view_->markerAdd(line - 1, sought_marker);
  }
}

int LineMarks::next_with(int marker, int after) const {
  return view_->markerFindNext(after, bit(marker)) + 1;
}

void LineMarks::mark_error(int line, const QString& text) {
  view_->markerDeleteAll(error_marker);
  view_->markerDeleteAll(error_sign);
  view_->clearAnnotations();
  if (line > 0) {
    const int index = std::min(line, view_->lines()) - 1;
    view_->markerAdd(index, error_marker);
    view_->markerAdd(index, error_sign);
    view_->annotate(index, text, error_style);
  }
}

int LineMarks::error_line() const {
  return next_with(error_marker);
}

void LineMarks::mark_breakpoints(const std::set<int>& lines) {
  view_->markerDeleteAll(breakpoint_sign);
  for (const int line : lines) {
    view_->markerAdd(line - 1, breakpoint_sign);
  }
}

std::set<int> LineMarks::breakpoints() const {
  std::set<int> lines;
  for (int line = next_with(breakpoint_sign); line > 0; line = next_with(breakpoint_sign, line)) {
    lines.insert(line);
  }
  return lines;
}

void LineMarks::mark_pause(int line, bool is_innermost) {
  for (const int marker : {pause_marker, pause_sign, caller_sign}) {
    view_->markerDeleteAll(marker);
  }
  if (line > 0) {
    view_->markerAdd(line - 1, pause_marker);
    view_->markerAdd(line - 1, is_innermost ? pause_sign : caller_sign);
  }
}

int LineMarks::paused_line() const {
  return next_with(pause_marker);
}

}  // namespace elsewhen::ide
