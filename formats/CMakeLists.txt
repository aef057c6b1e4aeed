find_package(PkgConfig REQUIRED)
pkg_check_modules(PARSERS REQUIRED IMPORTED_TARGET GLOBAL expat jansson zlib libzstd)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(foewit-formats STATIC ${sources})
add_library(foewit::formats ALIAS foewit-formats)
target_include_directories(foewit-formats PRIVATE . ../src)
target_link_libraries(foewit-formats PUBLIC foewit PRIVATE PkgConfig::PARSERS)
