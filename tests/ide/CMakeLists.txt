find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets Test)

add_subdirectory(support)

add_subdirectory(sprites)
add_subdirectory(board)
add_subdirectory(timeline)
add_subdirectory(review)
add_subdirectory(query)
add_subdirectory(rules)
add_subdirectory(window)
