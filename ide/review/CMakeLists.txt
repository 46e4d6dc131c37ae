elsewhen_ide_library(review
  alternatives_bar.cpp
  answers.cpp
  chapter.cpp
  entity_picker.cpp
  filter_bar.cpp
  headlines.cpp
  inspector_panel.cpp
  nameplate.cpp
  neighbourhood.cpp
  new_stat_form.cpp
  note_text.cpp
  notes_view.cpp
  outline.cpp
  paragraph.cpp
  plan_rows.cpp
  review_model.cpp
  review_panel.cpp
  review_view.cpp
  review_words.cpp
  stat_cells.cpp
  stats_model.cpp
  stats_view.cpp
  value_editor.cpp
  why_view.cpp
  wording.cpp)

target_link_libraries(elsewhen_ide_review PUBLIC elsewhen::ide_style)
