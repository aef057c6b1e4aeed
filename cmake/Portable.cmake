# The games with their content packed in: for the browser, and for the golden hashes on platforms
# that have no parsers. apps/pack stands in for the files that need a parser or a disk.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS formats/*.c games/*.c)
list(FILTER sources EXCLUDE REGEX "/(xml_expat|xml_mend|tiled_json|tiled_inflate|file_write|content_disk)[.]c$")
add_library(games STATIC ${sources} apps/pack/unpack.c ${FOEWIT_PACKED_CONTENT})
target_include_directories(games PUBLIC games PRIVATE formats src apps/pack)
target_link_libraries(games PUBLIC foewit)
add_subdirectory(tests/golden)

if(CMAKE_SYSTEM_PROCESSOR STREQUAL wasm32)
  add_subdirectory(apps/web)
endif()
