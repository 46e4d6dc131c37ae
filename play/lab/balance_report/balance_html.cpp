#include <array>
#include <map>

#include <fmt/core.h>

#include "elsewhen/balance.h"
#include "elsewhen/balance_charts.h"
#include "elsewhen/text_file.h"

namespace elsewhen {
namespace {

using Shape = ChartMark::Shape;

constexpr double chart_width = 840;

/// In the order of ChartMark::Ink.
constexpr auto ink_names =
    std::to_array<std::string_view>({"text", "faint", "grid", "wash", "tint", "accent", "alert"});

constexpr std::string_view head = R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="generator" content="elsewhen balance">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>
:root { color-scheme: light dark; --page: #ffffff; --text: #1d2330; --faint: #626b7d;
  --grid: #e4e7ed; --wash: #dce8f8; --tint: #9dbfec; --accent: #2467c4; --alert: #c9500c; }
@media (prefers-color-scheme: dark) {
  :root { --page: #16191f; --text: #e4e7ed; --faint: #98a1b3; --grid: #2b303b; --wash: #1f2e45;
    --tint: #365c91; --accent: #6ea8f5; --alert: #f59550; }
}
body { background: var(--page); color: var(--text); font: 15px/1.45 system-ui, sans-serif;
  max-width: 840px; margin: 32px auto; padding: 0 16px; overflow-wrap: anywhere; }
h1 { font-size: 26px; margin: 0; }
h2 { font-size: 20px; margin: 40px 0 0; border-bottom: 1px solid var(--grid); }
h3 { font-size: 16px; margin: 26px 0 0; }
p { margin: 4px 0; }
section { break-inside: avoid; }
.note { color: var(--faint); font-size: 13px; }
.caveat { border-left: 3px solid var(--alert); padding-left: 10px; }
svg { display: block; width: 100%; overflow: visible; font-size: 13px;
  font-variant-numeric: tabular-nums; }
svg text, polygon, circle { fill: currentColor; dominant-baseline: central; }
polyline { fill: none; stroke: currentColor; stroke-linejoin: round; }
svg a:hover { opacity: 0.7; }
.text { color: var(--text); } .faint { color: var(--faint); } .grid { color: var(--grid); }
.wash { color: var(--wash); } .tint { color: var(--tint); } .accent { color: var(--accent); }
.alert { color: var(--alert); }
code { font-size: 13px; user-select: all; }
pre { font-size: 13px; margin: 4px 0; white-space: pre-wrap; }
.match { display: none; }
.match:target { display: block; position: fixed; inset: auto 0 0; margin: 0; padding: 14px;
  text-align: center; background: var(--wash); }
</style>
)";

/// Safe in an element and in a quoted attribute.
std::string escaped(const std::string& text) {
  std::string html;
  for (const char byte : as_utf8(text)) {
    if (std::string_view("&<>\"'").find(byte) != std::string_view::npos) {
      html += fmt::format("&#{};", int{byte});
    } else if (static_cast<unsigned char>(byte) < ' ' && byte != '\n') {
      html += ' ';
    } else {
      html += byte;
    }
  }
  return html;
}

std::string svg_of(const ChartMark& mark) {
  const std::string_view ink = ink_names.at(static_cast<std::size_t>(mark.ink));
  const double x = mark.points.front().x;
  const double y = mark.points.front().y;
  const auto text = [&](std::string_view anchor) {
    return fmt::format(R"(<text class="{}" x="{:.1f}" y="{:.1f}" text-anchor="{}">{}</text>)", ink,
                       x, y, anchor, escaped(mark.text));
  };
  std::string points;
  for (const ChartPoint& point : mark.points) {
    points += fmt::format("{:.1f},{:.1f} ", point.x, point.y);
  }
  const std::string tip = mark.text.empty() ? "" : "<title>" + escaped(mark.text) + "</title>";
  switch (mark.shape) {
    case Shape::area:
      return fmt::format(R"(<polygon class="{}" points="{}">{}</polygon>)", ink, points, tip);
    case Shape::line:
      return fmt::format(R"(<polyline class="{}" points="{}" stroke-width="{}"/>)", ink, points,
                         mark.line_width());
    case Shape::dot:
      return fmt::format(R"(<circle class="{}" cx="{:.1f}" cy="{:.1f}" r="{}">{}</circle>)", ink, x,
                         y, ChartMark::dot_radius, tip);
    case Shape::text_from:
      return text("start");
    case Shape::text_at:
      return text("middle");
    default:
      return text("end");
  }
}

std::string section_of(const BalanceChart& chart) {
  std::string html = fmt::format("<section>\n<h3>{}</h3>\n", escaped(chart.title));
  if (!chart.note.empty()) {
    html += fmt::format("<p class=\"note\">{}</p>\n", escaped(chart.note));
  }
  html += fmt::format("<svg viewBox=\"0 0 {} {}\" role=\"group\" aria-label=\"{}\">\n", chart_width,
                      chart.height, escaped(chart.title));
  for (const ChartMark& mark : chart.marks) {
    html += mark.match == 0
                ? svg_of(mark)
                : fmt::format(R"(<a href="#match-{}">{}</a>)", mark.match, svg_of(mark));
    html += '\n';
  }
  return html + "</svg>\n</section>\n";
}

std::string failures_of(const BalanceReport& report) {
  constexpr std::size_t most = 20;
  std::string html = report.failures.empty() ? "" : "<h2>Failed matches</h2>\n";
  for (std::size_t index = 0; index < std::min(report.failures.size(), most); ++index) {
    const FailedMatch& failure = report.failures[index];
    html +=
        fmt::format("<h3>Match {}, with seed {}</h3>\n<pre>{}</pre>\n<code>{}</code>\n",
                    failure.match, failure.seed, escaped(failure.error), escaped(failure.command));
  }
  if (report.failures.size() > most) {
    html += "<p class=\"note\">The view failures of the results file has the rest.</p>\n";
  }
  return html;
}

}  // namespace

bool is_balance_export(std::string_view bytes) {
  return bytes.starts_with("match,seed,winning_seat,") ||
         bytes.starts_with(head.substr(0, head.find("<meta name=\"viewport\"")));
}

std::string report_as_html(const BalanceReport& report) {
  std::string html = fmt::format(
      "{0}<title>Balance of {1}</title>\n</head>\n<body>\n<h1>Balance of {1}</h1>\n<p>{2}</p>\n"
      "<p class=\"note\">Click a bar or an outlier for the command that opens its match.</p>\n",
      head, escaped(report.game), escaped(headline(report)));
  for (const std::string& caveat : caveats(report)) {
    html += fmt::format("<p class=\"caveat\">{}</p>\n", escaped(caveat));
  }
  std::string part;
  std::map<std::int64_t, std::string> commands;
  for (const BalanceChart& chart : charts_of(report, chart_width)) {
    if (chart.part != part) {
      part = chart.part;
      html += fmt::format("<h2>{}</h2>\n", escaped(part));
    }
    html += section_of(chart);
    for (const ChartMark& mark : chart.marks) {
      if (mark.match != 0) {
        commands[mark.match] = command_to_open(report.file.filename(), mark.match);
      }
    }
  }
  html += failures_of(report);
  for (const auto& [match, command] : commands) {
    html += fmt::format("<p class=\"match\" id=\"match-{}\"><code>{}</code></p>\n", match,
                        escaped(command));
  }
  return html + "</body>\n</html>\n";
}

}  // namespace elsewhen
