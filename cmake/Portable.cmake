# The games with their content packed in: for the browser, and for the golden hashes on platforms
# that have no parsers. apps/pack stands in for the files that need a parser or a disk.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS formats/*.c games/*.c)
list(FILTER sources EXCLUDE REGEX "/(xml_expat|tiled_json|tiled_inflate|file_write|content_disk)[.]c$")
add_library(games STATIC ${sources} apps/pack/unpack.c ${FOEWIT_PACKED_CONTENT})
target_include_directories(games PUBLIC games PRIVATE formats src apps/pack)
target_link_libraries(games PUBLIC foewit)
add_subdirectory(tests/golden)

if(CMAKE_SYSTEM_PROCESSOR STREQUAL wasm32)
  add_subdirectory(apps/web)
endif()
set(list "")
foreach(name tanks invaders tactics platformer)
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/games/${name}/${name}.c)
    string(APPEND list "X(${name})")
  endif()
endforeach()
set_source_files_properties(games/all_games.c PROPERTIES COMPILE_DEFINITIONS "GAME_LIST=${list}")
