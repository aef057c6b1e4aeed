file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
foewit_library(foewit foewit ${sources})
