set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR wasm32)
set(CMAKE_C_COMPILER clang)
set(CMAKE_C_COMPILER_TARGET wasm32-wasi)
# No -msimd128: with it, clang 14 changes the golden hash of steering.
set(CMAKE_C_FLAGS_INIT "--sysroot=/usr -mbulk-memory -ftls-model=local-exec -mnontrapping-fptoint")
# With the stack first in memory, an overflow traps and does not overwrite data.
set(CMAKE_EXE_LINKER_FLAGS_INIT "-Wl,--stack-first,-z,stack-size=2097152,--strip-all")
