elsewhen_library(lab
  check.cpp
  comparison.cpp
  game_tests.cpp
  keep_review.cpp
  library.cpp
  library_words.cpp
  line_diff.cpp
  perft.cpp
  ratings.cpp
  reviewer.cpp
  balance/balance_charts.cpp
  balance/balance_html.cpp
  balance/balance_report.cpp
  balance/balance_words.cpp
  balance/estimate.cpp
  balance/observer.cpp
  balance/plan_study.cpp
  balance/playout.cpp
  balance/run_study.cpp
  balance/schedule.cpp
  balance/shards.cpp
  balance/use_results.cpp)

target_link_libraries(elsewhen_lab PUBLIC elsewhen::bots PRIVATE Threads::Threads)
