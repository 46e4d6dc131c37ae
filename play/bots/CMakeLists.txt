elsewhen_library(bots
  bot_bench.cpp
  bot_name.cpp
  players.cpp
  script_player.cpp
  lookahead/crew.cpp
  lookahead/deadline.cpp
  lookahead/payoffs.cpp
  lookahead/playing_ahead.cpp
  mcts/assess.cpp
  mcts/mcts_player.cpp
  mcts/tree.cpp
  search/alpha_beta.cpp
  search/search_player.cpp
  search/solver.cpp)

elsewhen_optimise_fully(elsewhen_bots)
target_link_libraries(elsewhen_bots PUBLIC elsewhen::match PRIVATE Threads::Threads)
