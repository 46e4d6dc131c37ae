elsewhen_library(net
  random_bytes.cpp
  guest/guest.cpp
  guest/guest_bot.cpp
  guest/match_copy.cpp
  host/bot_thread.cpp
  host/closing_time.cpp
  host/feeds.cpp
  host/host.cpp
  host/host_keys.cpp
  host/host_setup.cpp
  host/hosted_match.cpp
  host/hosted_table.cpp
  host/reception.cpp
  host/seat_keeper.cpp
  protocol/protocol.cpp
  wire/certificate.cpp
  wire/invite.cpp
  wire/wire.cpp)

elsewhen_optimise_lightly(elsewhen_net)
target_link_libraries(elsewhen_net
  PUBLIC elsewhen::bots
  PRIVATE Boost::headers nlohmann_json::nlohmann_json OpenSSL::SSL Threads::Threads)
