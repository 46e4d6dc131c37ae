elsewhen_tests(formats
  SOURCES
    dot_test.cpp
    edge_list_test.cpp
    graphml_test.cpp
    map_limits_test.cpp
    map_summary.cpp
    map_world_test.cpp
    pgn_outline.cpp
    pgn_reader_test.cpp
    pgn_writer_test.cpp
    read_map_test.cpp
    sgf_test.cpp
    tile_grid_test.cpp
    tiled_test.cpp
  USES elsewhen::formats)
