elsewhen_tests(storage
  SOURCES
    damage_test.cpp
    file_test.cpp
    history_test.cpp
    library_file_test.cpp
    migration_test.cpp
    model_test.cpp
    naive_history.cpp
    outsider.cpp
    query_cost_test.cpp
    query_test.cpp
    sample_history.cpp
  USES elsewhen::storage SQLiteCpp SQLite::SQLite3)

# The test of migrations brings steps of its own, through a private header.
target_include_directories(storage_tests PRIVATE ${PROJECT_SOURCE_DIR}/storage)
