# Compiles `sources` once into the static library `name` and, if wanted, `name`-shared.
# Users link them as foewit::`alias` and foewit::`alias`-shared.
function(foewit_library name alias)
  add_library(${name}-objects OBJECT ${ARGN})
  target_include_directories(${name}-objects PRIVATE ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
  add_library(${name} STATIC $<TARGET_OBJECTS:${name}-objects>)
  set(suffixes "")
  if(FOEWIT_SHARED)
    set_target_properties(${name}-objects PROPERTIES POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)
    target_compile_definitions(${name}-objects PRIVATE FW_BUILD_SHARED)
    target_compile_options(${name}-objects PRIVATE $<$<C_COMPILER_ID:GNU,Clang>:-fno-semantic-interposition>)
    add_library(${name}-shared SHARED $<TARGET_OBJECTS:${name}-objects>)
    set_target_properties(${name}-shared PROPERTIES OUTPUT_NAME ${name} ARCHIVE_OUTPUT_NAME ${name}-shared
      VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
      LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} INSTALL_RPATH $ORIGIN)
    set(suffixes -shared)
  endif()
  foreach(suffix "" ${suffixes})
    add_library(foewit::${alias}${suffix} ALIAS ${name}${suffix})
    set_target_properties(${name}${suffix} PROPERTIES EXPORT_NAME ${alias}${suffix})
    target_include_directories(${name}${suffix} PUBLIC
      $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
    target_link_libraries(${name}${suffix} PUBLIC $<$<NOT:$<C_COMPILER_ID:MSVC>>:m>)
    set_property(GLOBAL APPEND PROPERTY FOEWIT_LIBRARIES ${name}${suffix})
  endforeach()
endfunction()
