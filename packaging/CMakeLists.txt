# What `cmake --install` and the Debian package hold.

include(CMakePackageConfigHelpers)

set(data ${CMAKE_INSTALL_DATADIR})
set(bundle ${data}/elsewhen)
set(config ${CMAKE_INSTALL_LIBDIR}/cmake/Elsewhen)

# The command writes its own manual page and completions, so that they cannot fall behind it.
set(written)
function(write_with_command file destination)
  add_custom_command(OUTPUT ${file} COMMAND elsewhen ${ARGN} > ${file} DEPENDS elsewhen VERBATIM)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${file} DESTINATION ${destination})
  set(written ${written} ${file} PARENT_SCOPE)
endfunction()
write_with_command(elsewhen.1 ${CMAKE_INSTALL_MANDIR}/man1 --man)
write_with_command(elsewhen.bash ${data}/bash-completion/completions --completion bash)
write_with_command(_elsewhen ${data}/zsh/vendor-completions --completion zsh)
write_with_command(elsewhen.fish ${data}/fish/vendor_completions.d --completion fish)
add_custom_target(elsewhen_help_files ALL DEPENDS ${written})

install(TARGETS elsewhen)
install(DIRECTORY ../examples ../lualib ../templates DESTINATION ${bundle}
  REGEX "/examples/CMakeLists.txt$" EXCLUDE)
install(DIRECTORY ../docs DESTINATION ${bundle})
install(FILES ../README.md ../LICENSE DESTINATION ${bundle})
install(FILES copyright DESTINATION ${data}/doc/elsewhen)

if(ELSEWHEN_IDE)
  install(TARGETS elsewhen-ide)
  install(FILES elsewhen-ide.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES elsewhen-ide.desktop DESTINATION ${data}/applications)
  install(FILES ../ide/style/elsewhen.svg DESTINATION ${data}/icons/hicolor/scalable/apps)
endif()

# For find_package(Elsewhen).
foreach(name engine platform storage formats sandbox rules match bots lab net)
  get_target_property(folder elsewhen_${name} SOURCE_DIR)
  install(TARGETS elsewhen_${name} EXPORT Elsewhen)
  install(DIRECTORY ${folder}/include/ TYPE INCLUDE)
endforeach()
install(EXPORT Elsewhen NAMESPACE elsewhen:: FILE Targets.cmake DESTINATION ${config})
configure_package_config_file(ElsewhenConfig.cmake.in ElsewhenConfig.cmake
  INSTALL_DESTINATION ${config} PATH_VARS bundle)
write_basic_package_version_file(ElsewhenConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(
  FILES
    ../cmake/Compilers.cmake
    ../cmake/Dependencies.cmake
    installed_bundle.cpp.in
    ${CMAKE_CURRENT_BINARY_DIR}/ElsewhenConfig.cmake
    ${CMAKE_CURRENT_BINARY_DIR}/ElsewhenConfigVersion.cmake
  DESTINATION ${config})

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME elsewhen)
set(CPACK_PACKAGE_CONTACT "The Elsewhen authors")
set(CPACK_PACKAGE_DESCRIPTION
  "Every change of state is a row, so any match can be rewound, branched,
replayed under other rules and queried. Rules are cards in Lua or C++.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE zstd)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS sqlite3)
if(ELSEWHEN_IDE)
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "qt6-qpa-plugins, fonts-dejavu-core")
endif()
# What a program that embeds the engine needs to build.
string(JOIN ", " CPACK_DEBIAN_PACKAGE_SUGGESTS
  cmake g++ pkg-config libboost-graph1.81-dev libfmt-dev liblua5.4-dev libpugixml-dev
  libsqlite3-dev libsqlitecpp-dev libssl-dev libutf8proc-dev libxxhash-dev libzstd-dev
  nlohmann-json3-dev zlib1g-dev)
include(CPack)
