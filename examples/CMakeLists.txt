foewit_programs(example_ *.c foewit-formats)
target_link_libraries(example_09_sdl_loop PRIVATE PkgConfig::WINDOW)
set(example_09_sdl_loop_arguments 80)
foreach(name IN LISTS programs)
  add_test(NAME ${name} COMMAND ${name} ${${name}_arguments} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
endforeach()
set_tests_properties(example_09_sdl_loop PROPERTIES ENVIRONMENT "SDL_VIDEODRIVER=dummy;SDL_RENDER_DRIVER=software")

if(FOEWIT_SHARED)
  add_test(NAME example_10_from_python
    COMMAND python3 ${CMAKE_CURRENT_SOURCE_DIR}/10_from_python.py $<TARGET_FILE:foewit-shared>)
  add_test(NAME example_11_from_luajit
    COMMAND luajit ${CMAKE_CURRENT_SOURCE_DIR}/11_from_luajit.lua $<TARGET_FILE:foewit-shared>
      ${PROJECT_BINARY_DIR}/single/foewit.h)
endif()
