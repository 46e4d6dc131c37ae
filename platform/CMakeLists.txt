elsewhen_library(platform
  files.cpp
  log_anchor.cpp
  process.cpp
  signals.cpp
  terminal.cpp
  this_thread.cpp
  writer_lock.cpp)

target_link_libraries(elsewhen_platform PUBLIC elsewhen::engine PRIVATE Threads::Threads)
