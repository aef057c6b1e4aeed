foewit_programs(example_ *.c foewit-formats)
foreach(name IN LISTS programs)
  add_test(NAME ${name} COMMAND ${name} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
endforeach()
