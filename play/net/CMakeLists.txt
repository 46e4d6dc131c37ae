elsewhen_library(net
  bot_thread.cpp
  certificate.cpp
  guest.cpp
  guest_bot.cpp
  host.cpp
  host_keys.cpp
  host_setup.cpp
  hosted_match.cpp
  hosted_table.cpp
  invite.cpp
  match_copy.cpp
  protocol.cpp
  random_bytes.cpp
  reception.cpp
  seat_keeper.cpp
  wire.cpp)

elsewhen_optimise_lightly(elsewhen_net)
target_link_libraries(elsewhen_net
  PUBLIC elsewhen::bots
  PRIVATE Boost::headers nlohmann_json::nlohmann_json OpenSSL::SSL Threads::Threads)
