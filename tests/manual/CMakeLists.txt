file(GLOB pages CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
  ${PROJECT_SOURCE_DIR}/README.md
  ${PROJECT_SOURCE_DIR}/docs/*.md
  ${PROJECT_SOURCE_DIR}/examples/*/README.md)
foreach(page IN LISTS pages)
  add_test(NAME manual.${page}
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/manual_test ${page} ${PROJECT_BINARY_DIR}/bin)
  set_tests_properties(manual.${page} PROPERTIES TIMEOUT ${ELSEWHEN_TEST_SECONDS})
endforeach()
