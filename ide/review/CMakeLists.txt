elsewhen_ide_library(review
  entity_picker.cpp
  line_wrap.cpp
  record_words.cpp
  action_review/alternatives_bar.cpp
  action_review/child_spots.cpp
  action_review/filter_bar.cpp
  action_review/mistake_notice.cpp
  action_review/review_model.cpp
  action_review/review_panel.cpp
  action_review/review_view.cpp
  action_review/row_words.cpp
  inspector/inspector_panel.cpp
  inspector/nameplate.cpp
  inspector/new_stat_form.cpp
  inspector/plan_rows.cpp
  inspector/stat_cells.cpp
  inspector/stats_model.cpp
  inspector/stats_view.cpp
  inspector/value_editor.cpp
  notes/note_html.cpp
  notes/note_text.cpp
  notes/notes_view.cpp
  turns/effect_words.cpp
  turns/headlines.cpp
  turns/nearby_turns.cpp
  turns/outline.cpp
  turns/told_turn.cpp
  why/answer.cpp
  why/why.cpp
  why/why_not.cpp
  why/why_view.cpp)

target_include_directories(elsewhen_ide_review PRIVATE .)
target_link_libraries(elsewhen_ide_review PUBLIC elsewhen::ide_style)
