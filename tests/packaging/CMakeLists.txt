# Each test is a function of the script, which works in a folder of its own beside this build.
function(packaging_test name)
  add_test(NAME packaging.${name}
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/packaging_test ${name} ${PROJECT_BINARY_DIR})
  set_tests_properties(packaging.${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 1200 ${ARGN})
endfunction()

# A program that embeds these libraries would have to be built with their sanitizers.
if(NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  # The longest of all tests, so it starts first.
  packaging_test(a_project_fetches_the_engine_and_builds_it_with_clang_and_without_qt COST 1000)
  packaging_test(a_project_finds_the_installed_engine_wherever_it_was_moved COST 100)
  packaging_test(the_debian_package_holds_a_working_product COST 100)
  packaging_test(bash_completes_commands_options_examples_and_files)
  packaging_test(the_man_page_has_every_command_and_no_fault)
endif()
