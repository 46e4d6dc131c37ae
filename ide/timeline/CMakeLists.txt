elsewhen_ide_library(timeline
  branch_relatives.cpp
  chart_plot.cpp
  stat_names.cpp
  stat_picker.cpp
  swatch.cpp
  advantage/advantage_graph.cpp
  advantage/advantage_panel.cpp
  advantage/advantage_view.cpp
  calendar/calendar_painter.cpp
  calendar/calendar_panel.cpp
  calendar/calendar_values.cpp
  calendar/calendar_view.cpp
  chart/chart_loader.cpp
  chart/chart_panel.cpp
  chart/chart_view.cpp
  tree/caption.cpp
  tree/glossary.cpp
  tree/outline.cpp
  tree/survey.cpp
  tree/surveyor.cpp
  tree/timeline_panel.cpp
  tree/timeline_view.cpp
  tree/tree_layout.cpp
  tree/tree_menu.cpp
  tree/tree_painter.cpp)

target_link_libraries(elsewhen_ide_timeline PUBLIC elsewhen::ide_style)
