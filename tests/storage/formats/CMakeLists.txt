elsewhen_tests(formats
  SOURCES outline.cpp pgn_reader_test.cpp pgn_writer_test.cpp
  USES elsewhen::formats)
