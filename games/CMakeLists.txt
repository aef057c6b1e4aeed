file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(games STATIC ${sources})
target_include_directories(games PUBLIC .)
target_link_libraries(games PUBLIC foewit-formats)
set_source_files_properties(common/content_disk.c PROPERTIES
  COMPILE_DEFINITIONS CONTENT_FOLDER="${PROJECT_SOURCE_DIR}/content")
