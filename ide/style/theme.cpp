#include "ide/theme.h"

#include <array>

#include <QApplication>
#include <QFontDatabase>
#include <QPalette>
#include <QStyleFactory>

#include "ide/colours.h"

namespace elsewhen::ide {
namespace {

const Theme& light_theme() {
  static const Theme theme{.dark = false,
                           .window = 0xEDEFF3,
                           .panel = 0xFFFFFF,
                           .raised = 0xF5F6F9,
                           .line = 0xD5D9E0,
                           .text = 0x1E2430,
                           .muted = 0x626B7A,
                           .accent = 0x1F66C9,
                           .on_accent = 0xFFFFFF,
                           .selected = 0xDCE9FB,
                           .highlight = 0xE69F00,
                           .good = 0x00805E,
                           .bad = 0xC2410C};
  return theme;
}

const Theme& dark_theme() {
  static const Theme theme{.dark = true,
                           .window = 0x15181D,
                           .panel = 0x1E2229,
                           .raised = 0x282D36,
                           .line = 0x383F4B,
                           .text = 0xE3E7EE,
                           .muted = 0x98A2B3,
                           .accent = 0x62A6F5,
                           .on_accent = 0x0E1622,
                           .selected = 0x27405F,
                           .highlight = 0xF0B429,
                           .good = 0x3CC79B,
                           .bad = 0xFF8A5B};
  return theme;
}

QPalette palette_for(const Theme& theme) {
  QPalette palette(theme.raised, theme.window);
  const auto set = [&palette](std::initializer_list<QPalette::ColorRole> roles,
                              const QColor& colour) {
    for (const QPalette::ColorRole role : roles) {
      palette.setColor(role, colour);
    }
  };
  set({QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText,
       QPalette::HighlightedText, QPalette::BrightText},
      theme.text);
  set({QPalette::Base}, theme.panel);
  set({QPalette::AlternateBase, QPalette::ToolTipBase}, theme.raised);
  set({QPalette::Highlight}, theme.selected);
  set({QPalette::Link, QPalette::LinkVisited}, theme.accent);
  set({QPalette::PlaceholderText}, theme.muted);
  set({QPalette::Mid, QPalette::Dark}, theme.line);
  const QColor faint = with_alpha(theme.muted, 140);
  for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText}) {
    palette.setColor(QPalette::Disabled, role, faint);
  }
  return palette;
}

constexpr const char* style_sheet = R"(
QToolTip { background: @raised; color: @text; border: 1px solid @line; padding: 4px 6px; }
QMenuBar, QStatusBar, QToolBar { background: @window; border: none; }
QToolBar { padding: 3px 6px; spacing: 2px; }
QToolBar::separator { background: @line; width: 1px; margin: 6px; }
QStatusBar::item { border: none; }
QMenuBar::item { padding: 4px 9px; background: transparent; border-radius: 4px; }
QMenuBar::item:selected, QMenu::item:selected { background: @selected; }
QMenu { background: @panel; border: 1px solid @line; padding: 4px; }
QMenu::item { padding: 5px 22px 5px 12px; border-radius: 4px; }
QMenu::separator { height: 1px; background: @line; margin: 4px 6px; }
QSplitter::handle { background: @window; }
QTabWidget::pane { border: 1px solid @line; background: @panel; top: -1px; }
QTabBar { qproperty-drawBase: 0; }
QTabBar::tab { color: @muted; padding: 5px 11px; border: none; border-bottom: 2px solid transparent; }
QTabBar::tab:hover { color: @text; }
QTabBar::tab:selected { color: @text; border-bottom-color: @accent; }
QTabBar::tab:only-one { border-bottom-color: transparent; }
QAbstractScrollArea { border: none; }
QAbstractItemView { outline: none; }
QComboBox QAbstractItemView { border: 1px solid @line; selection-background-color: @selected; }
QHeaderView { background: @panel; }
QHeaderView::section, QTableCornerButton::section {
  background: @raised; color: @muted; border: none; border-bottom: 1px solid @line; padding: 3px 8px; }
QTableView { gridline-color: @line; }
QLineEdit, QSpinBox#turns { background: @panel; border: 1px solid @line; border-radius: 4px; padding: 3px 6px; }
QLineEdit:focus, QSpinBox#turns:focus { border-color: @accent; }
QAbstractSpinBox QLineEdit, QComboBox QLineEdit { border: none; padding: 0; }
QPushButton { background: @raised; border: 1px solid @line; border-radius: 5px; padding: 4px 12px; }
QPushButton:hover, QPushButton:focus { border-color: @accent; }
QPushButton:pressed, QPushButton:checked { background: @selected; }
QPushButton[role="primary"]:enabled { background: @accent; border-color: @accent; color: @on_accent; }
QPushButton[role="too_dear"] { background: #c62828; border-color: #c62828; color: #ffffff; }
QToolButton { background: transparent; border: 1px solid transparent; border-radius: 5px; padding: 3px; }
QToolButton:hover:enabled, QToolButton:focus { border-color: @line; background: @panel; }
QToolButton:pressed, QToolButton:checked:enabled { background: @selected; }
QToolButton::menu-indicator { image: none; }
QCheckBox::indicator:unchecked:enabled, QRadioButton::indicator:unchecked:enabled {
  width: 12px; height: 12px; background: @panel; border: 1px solid @muted; border-radius: 2px; }
QRadioButton::indicator:unchecked:enabled { border-radius: 7px; }
QRadioButton::indicator:checked:enabled {
  width: 6px; height: 6px; background: @on_accent; border: 4px solid @accent; border-radius: 7px; }
QScrollBar { background: transparent; }
QScrollBar:vertical { width: 11px; }
QScrollBar:horizontal { height: 11px; }
QScrollBar::handle { background: @line; border-radius: 3px; margin: 2px; }
QScrollBar::handle:vertical { min-height: 28px; }
QScrollBar::handle:horizontal { min-width: 28px; }
QScrollBar::handle:hover { background: @muted; }
QScrollBar::add-line, QScrollBar::sub-line { width: 0; height: 0; }
QScrollBar::add-page, QScrollBar::sub-page { background: @panel; }
QAbstractScrollArea::corner { background: @panel; }
QSlider::groove:horizontal { height: 4px; background: @line; border-radius: 2px; }
QSlider::handle:horizontal { width: 12px; margin: -4px 0; border-radius: 6px; background: @accent; }
QProgressBar { background: @line; border: none; border-radius: 3px; max-height: 6px; }
QProgressBar::chunk { background: @accent; border-radius: 3px; }
*[role="bar"] { background: @raised; border-bottom: 1px solid @line; }
QFrame[role="notice"] { background: @panel; border: 1px solid @accent; border-radius: 7px; }
QLabel[role="refusal"] { background: @panel; border: 1px solid @bad; border-radius: 6px; padding: 6px; }
QLabel[role="heading"] { font-weight: bold; }
QLabel[role="muted"] { color: @muted; }
)";

QString style_sheet_for(const Theme& theme) {
  const std::initializer_list<std::pair<const char*, QColor>> colours{
      {"@window", theme.window},    {"@panel", theme.panel},   {"@raised", theme.raised},
      {"@line", theme.line},        {"@bad", theme.bad},       {"@text", theme.text},
      {"@muted", theme.muted},      {"@accent", theme.accent}, {"@on_accent", theme.on_accent},
      {"@selected", theme.selected}};
  QString sheet = style_sheet;
  for (const auto& [name, colour] : colours) {
    sheet.replace(name, colour.name());
  }
  return sheet;
}

}  // namespace

QColor Theme::series(std::int64_t index) const {
  // After Okabe and Ito's set, lightened for a dark ground.
  constexpr std::array<QRgb, 7> on_light{0x0072B2, 0xD55E00, 0x009E73, 0xB8609A,
                                         0xB07D00, 0x3C9BD6, 0x6B6B6B};
  constexpr std::array<QRgb, 7> on_dark{0x56B4E9, 0xF08A45, 0x35C79A, 0xE09BC6,
                                        0xF0E442, 0x8C9EFF, 0xB5B5B5};
  return (dark ? on_dark : on_light).at(static_cast<std::size_t>(index) % on_light.size());
}

QColor Theme::of_branch(const Branch& branch) const {
  const QColor chosen = to_colour(branch.label.colour);
  return chosen.isValid() ? chosen : series(branch.id.number - 1);
}

QColor Theme::of_card(CardKind kind) const {
  if (kind == CardKind::trigger) {
    return dark ? QColor(0xD9A021) : QColor(0xB07D00);
  }
  constexpr int blue = 0;
  constexpr int green = 2;
  return series(kind == CardKind::prereq ? green : blue);
}

const Theme& theme_of(const QPalette& palette) {
  // A style sheet may clear a widget's grounds, but leaves its links alone.
  return palette.color(QPalette::Link) == dark_theme().accent ? dark_theme() : light_theme();
}

void apply_theme(bool dark) {
  const Theme& theme = dark ? dark_theme() : light_theme();
  // Widgets under a style sheet keep the palette that they were polished with, so it goes first.
  qApp->setStyleSheet({});
  QApplication::setStyle(QStyleFactory::create("Fusion"));
  QApplication::setPalette(palette_for(theme));
  qApp->setStyleSheet(style_sheet_for(theme));
}

QFont code_font() {
  QFont font = QFontDatabase::systemFont(QFontDatabase::FixedFont);
  font.setFamilies({font.family(), "DejaVu Sans Mono"});
  font.setStyleHint(QFont::Monospace);
  font.setPointSizeF(QApplication::font().pointSizeF());
  return font;
}

}  // namespace elsewhen::ide
