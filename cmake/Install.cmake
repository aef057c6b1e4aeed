include(CMakePackageConfigHelpers)
get_property(libraries GLOBAL PROPERTY FOEWIT_LIBRARIES)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/foewit)
add_custom_target(products DEPENDS ${libraries})

install(TARGETS ${libraries} EXPORT foewit-targets)
install(EXPORT foewit-targets NAMESPACE foewit:: DESTINATION ${package_folder})
install(DIRECTORY include/foewit TYPE INCLUDE PATTERN formats EXCLUDE)
install(FILES LICENSE README.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)

set(pkg_config_names foewit)
set(has_formats OFF)
if(TARGET foewit-formats)
  install(DIRECTORY include/foewit/formats DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/foewit)
  list(APPEND pkg_config_names foewit-formats)
  set(has_formats ON)
endif()

configure_file(cmake/foewit-config.cmake.in foewit-config.cmake @ONLY)
write_basic_package_version_file(foewit-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/foewit-config.cmake ${PROJECT_BINARY_DIR}/foewit-config-version.cmake
  DESTINATION ${package_folder})

# Paths are relative to the .pc file, so that an unpacked tarball works anywhere.
file(RELATIVE_PATH pc_to_includes ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
foreach(name IN LISTS pkg_config_names)
  configure_file(cmake/${name}.pc.in ${name}.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endforeach()

if(FOEWIT_PROGRAMS)
  find_package(Python3 REQUIRED)
  file(GLOB_RECURSE library_files CONFIGURE_DEPENDS src/*.[ch] include/*.h)
  set(pair ${PROJECT_BINARY_DIR}/single/foewit.h ${PROJECT_BINARY_DIR}/single/foewit.c)
  add_custom_command(OUTPUT ${pair} DEPENDS ${library_files} scripts/amalgamate.py
    COMMAND Python3::Interpreter ${PROJECT_SOURCE_DIR}/scripts/amalgamate.py single)
  add_custom_target(single ALL DEPENDS ${pair})
  add_dependencies(products foewit-cli foewit-arcade single)
  install(TARGETS foewit-cli foewit-arcade)
  install(DIRECTORY content DESTINATION share/foewit)
  install(FILES ${pair} DESTINATION share/foewit/single)
endif()

set(CPACK_GENERATOR TGZ DEB)
set(CPACK_PACKAGE_CONTACT "The Foewit authors")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS fonts-dejavu-core)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
  "fonts-wqy-microhei, fonts-noto-core, libexpat1-dev, libjansson-dev, zlib1g-dev, libzstd-dev")
include(CPack)
