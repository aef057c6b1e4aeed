set(site ${PROJECT_BINARY_DIR}/site)
file(GLOB sources CONFIGURE_DEPENDS *.c ../shell/*.c)
add_executable(site ${sources})
set_target_properties(site PROPERTIES OUTPUT_NAME foewit SUFFIX .wasm RUNTIME_OUTPUT_DIRECTORY ${site})
target_include_directories(site PRIVATE ../shell)
target_link_libraries(site PRIVATE games)

# main.c marks its own exports. These are the other functions that the page calls.
target_link_options(site PRIVATE -mexec-model=reactor
  -Wl,--export=malloc,--export=free,--export=fw_sprite_pixel,--export=fw_stream_write)

file(GLOB pages CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.html *.js)
foreach(page IN LISTS pages)
  configure_file(${page} ${site}/${page} COPYONLY)
endforeach()
