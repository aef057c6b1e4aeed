file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(games STATIC ${sources})
target_include_directories(games PUBLIC .)
target_link_libraries(games PUBLIC foewit-formats)
set_source_files_properties(common/content_disk.c PROPERTIES
  COMPILE_DEFINITIONS CONTENT_FOLDER="${PROJECT_SOURCE_DIR}/content")

set(list "")
foreach(name tanks invaders tactics platformer)
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${name}/${name}.c)
    string(APPEND list "X(${name})")
  endif()
endforeach()
set_source_files_properties(all_games.c PROPERTIES COMPILE_DEFINITIONS "GAME_LIST=${list}")
