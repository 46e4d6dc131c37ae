elsewhen_library(formats
  move_tree.cpp
  read_map.cpp
  dot/dot_graph.cpp
  dot/dot_reader.cpp
  dot/dot_tokens.cpp
  dot/dot_values.cpp
  dot/dot_writer.cpp
  edge_list/edge_list_header.cpp
  edge_list/edge_list_reader.cpp
  edge_list/edge_list_rows.cpp
  graphml/graphml_reader.cpp
  graphml/graphml_writer.cpp
  graphml/xml_elements.cpp
  graphml/yed_graphics.cpp
  map/map_attributes.cpp
  map/map_limits.cpp
  map/map_outline.cpp
  map/map_problems.cpp
  map/map_text.cpp
  map/map_world.cpp
  pgn/pgn_comments.cpp
  pgn/pgn_movetext.cpp
  pgn/pgn_prose.cpp
  pgn/pgn_reader.cpp
  pgn/pgn_tags.cpp
  pgn/pgn_tokens.cpp
  pgn/pgn_words.cpp
  pgn/pgn_writer.cpp
  sgf/sgf_charset.cpp
  sgf/sgf_game.cpp
  sgf/sgf_reader.cpp
  sgf/sgf_tidy.cpp
  sgf/sgf_writer.cpp
  text/charset.cpp
  text/text_cursor.cpp
  tiled/tile_grid.cpp
  tiled/tiled_assets.cpp
  tiled/tiled_cells.cpp
  tiled/tiled_element.cpp
  tiled/tiled_parser.cpp
  tiled/tiled_reader.cpp)

target_include_directories(elsewhen_formats PRIVATE .)
target_link_libraries(elsewhen_formats
  PUBLIC elsewhen::engine
  PRIVATE nlohmann_json::nlohmann_json pugixml::pugixml PkgConfig::zstd ZLIB::ZLIB)
