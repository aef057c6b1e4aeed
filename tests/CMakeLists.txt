find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

# Every test_*.c is a program. Other files, such as plain references, are shared by all of them.
file(GLOB shared CONFIGURE_DEPENDS */*.c)
list(FILTER shared EXCLUDE REGEX "/test_[^/]*$|/tests/(golden|fuzz|conformance|packages|soak)/[^/]*$")
add_library(test-support STATIC ${shared})
target_include_directories(test-support PUBLIC .)
target_compile_definitions(test-support PUBLIC SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")
target_compile_definitions(test-support PRIVATE FOEWIT_PROGRAM="$<TARGET_FILE:foewit-cli>")
target_link_libraries(test-support PUBLIC shell PkgConfig::CMOCKA PkgConfig::FOEWIT_PARSERS Threads::Threads)

foewit_programs("" */test_*.c test-support)
foreach(name IN LISTS programs)
  file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/scratch/${name})
  add_test(NAME ${name} COMMAND ${name} WORKING_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/scratch/${name})
endforeach()
target_link_libraries(test_shell PRIVATE desktop)

add_executable(soak soak/main.c games/trial.c)
target_include_directories(soak PRIVATE .)
target_link_libraries(soak PRIVATE games)

# Each script plays the real window under Xvfb.
file(GLOB scripts CONFIGURE_DEPENDS window/*.sh)
foreach(script IN LISTS scripts)
  get_filename_component(name ${script} NAME_WE)
  add_test(NAME window_${name} COMMAND bash ${script} $<TARGET_FILE:foewit-arcade>)
  set_tests_properties(window_${name} PROPERTIES LABELS window)
endforeach()

add_subdirectory(golden)
add_test(NAME golden COMMAND sh -c "$<TARGET_FILE:golden> | diff ${CMAKE_CURRENT_SOURCE_DIR}/golden/expected.txt -")
