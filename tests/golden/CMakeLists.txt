file(GLOB scenes CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.c)
add_executable(golden ${scenes})
target_link_libraries(golden PRIVATE games)

list(REMOVE_ITEM scenes main.c)
list(TRANSFORM scenes REPLACE "(.*)[.]c" "X(\\1)")
list(JOIN scenes "" scenes)
target_compile_definitions(golden PRIVATE "GOLDEN_LIST=${scenes}")
