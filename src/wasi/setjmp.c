// These are weak, so that a C library that has them can take their place.
#include "setjmp.h"

enum { LONGJMP_TAG = 1 };

__attribute__((weak)) void __wasm_setjmp(jmp_buf jump, uint32_t place, const void *frame) {
    *jump = (struct ash_jump){.target = jump, .frame = frame, .place = place};
}

__attribute__((weak)) uint32_t __wasm_setjmp_test(jmp_buf jump, const void *frame) {
    return jump->frame == frame ? jump->place : 0;
}

__attribute__((weak)) void __wasm_longjmp(jmp_buf jump, int value) {
    jump->value = value ? value : 1;
    __builtin_wasm_throw(LONGJMP_TAG, jump);
}
