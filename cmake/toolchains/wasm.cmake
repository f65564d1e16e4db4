# WebAssembly with SIMD and no threads, by Clang 19 and wasi-libc. An executable is a WASI command;
# link one with -mexec-model=reactor to call into it from a page.
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR wasm32)
set(CMAKE_C_COMPILER clang-19 CACHE STRING "Clang 19 or later")
set(CMAKE_C_COMPILER_TARGET wasm32-wasi)
set(CMAKE_C_FLAGS_INIT "-msimd128 -mbulk-memory -mnontrapping-fptoint")
# The default stack is 64 kB. Placed first, it traps on overflow, and does not run into the data.
set(CMAKE_EXE_LINKER_FLAGS_INIT "-Wl,--stack-first,-z,stack-size=1048576")
# At any other level, Clang runs whatever wasm-opt it finds. With --no-wasm-opt, 19 links nothing.
add_link_options(-O0)
set(CMAKE_EXECUTABLE_SUFFIX_C .wasm)
set(CMAKE_CROSSCOMPILING_EMULATOR
    node --no-warnings ${CMAKE_CURRENT_LIST_DIR}/../../scripts/run-wasi.mjs)
