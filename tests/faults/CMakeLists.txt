elsewhen_tests(faults
  SOURCES
    damage_test.cpp
    disk_test.cpp
    faulty_disk.cpp
    format_test.cpp
    kill_test.cpp
    readers_test.cpp
    recover_test.cpp
    trial.cpp
  USES elsewhen::bots elsewhen_test_process fmt::fmt SQLiteCpp SQLite::SQLite3)
