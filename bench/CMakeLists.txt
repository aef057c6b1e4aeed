find_package(PkgConfig REQUIRED)
pkg_check_modules(TCOD REQUIRED IMPORTED_TARGET libtcod)

# Every bench_* file or folder is a program. Other files, such as peers' hosts, are shared.
file(GLOB shared CONFIGURE_DEPENDS *.c *.cpp)
list(FILTER shared EXCLUDE REGEX "/bench_[^/]*$")
add_library(bench-support STATIC ${shared})
target_include_directories(bench-support PUBLIC .)
target_compile_definitions(bench-support PUBLIC SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")
target_link_libraries(bench-support PUBLIC games PkgConfig::FOEWIT_PARSERS PkgConfig::TCOD bulletml box2d)

foewit_programs("" bench_* bench-support)
target_link_libraries(bench_arcade PRIVATE desktop)
