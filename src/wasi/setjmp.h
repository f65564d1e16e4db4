// The <setjmp.h> that wasi-libc lacks, and that libpng reports its errors through.
//
// With -mllvm -wasm-enable-sjlj, Clang turns setjmp into a handler of WebAssembly exceptions, and
// longjmp into a throw. It leaves three small calls to the C library, which setjmp.c supplies. The
// contract is SetjmpLongjmp.md in WebAssembly's tool conventions.
#pragma once

#include <stdint.h>

typedef struct ash_jump {
    struct ash_jump *target; // Clang reads these two from what is thrown.
    int value;
    const void *frame;
    uint32_t place;
} jmp_buf[1];

__attribute__((returns_twice)) int setjmp(jmp_buf jump);
_Noreturn void longjmp(jmp_buf jump, int value);
