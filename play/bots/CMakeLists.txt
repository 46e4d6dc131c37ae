elsewhen_library(bots
  alpha_beta.cpp
  assess.cpp
  bot_bench.cpp
  crew.cpp
  foresight.cpp
  mcts_player.cpp
  players.cpp
  script_player.cpp
  search_player.cpp
  solver.cpp
  tree.cpp)

target_link_libraries(elsewhen_bots PUBLIC elsewhen::match PRIVATE Threads::Threads)
