// The processor's floating-point mode: how it rounds, whether it flushes tiny numbers to zero, and
// which faults trap. Each thread has its own, and game engines change it. Ashfall's results must
// not follow it, so each job, and each public function (see cmake/Entries.cmake), sets the default
// mode while it runs. A thread that is in that mode already pays only for reading it.
#pragma once

#include <stdint.h>

#if defined(__x86_64__)
// The mode of SSE is in the low half. That of the x87 is above it, since strtod and printf read it.
#define FLOAT_MODE_DEFAULT UINT64_C(0x1F80)
#define FLOAT_MODE_BITS UINT64_C(0xC000000FFC0)

static inline uint64_t float_mode_get(void) {
    uint32_t sse;
    uint16_t x87;
    __asm__ volatile("stmxcsr %0\n\tfnstcw %1" : "=m"(sse), "=m"(x87));
    return (uint64_t)x87 << 32 | sse;
}

static inline void float_mode_set(uint64_t mode) {
    const uint32_t sse = (uint32_t)mode;
    const uint16_t x87 = (uint16_t)(mode >> 32);
    __asm__ volatile("ldmxcsr %0\n\tfldcw %1" : : "m"(sse), "m"(x87) : "memory");
}
#elif defined(__aarch64__)
#define FLOAT_MODE_DEFAULT UINT64_C(0)
#define FLOAT_MODE_BITS UINT64_MAX

static inline uint64_t float_mode_get(void) {
    uint64_t mode;
    __asm__ volatile("mrs %0, fpcr" : "=r"(mode));
    return mode;
}

static inline void float_mode_set(uint64_t mode) {
    __asm__ volatile("msr fpcr, %0" : : "r"(mode) : "memory");
}
#else
// WebAssembly has only one mode.
#define FLOAT_MODE_DEFAULT UINT64_C(0)
#define FLOAT_MODE_BITS UINT64_C(0)
#define float_mode_get() FLOAT_MODE_DEFAULT
#define float_mode_set(mode) (void)(mode)
#endif

// Sets the default mode, and returns the host's for float_mode_leave. A compiler may move
// arithmetic across either, so do the work between them in a function that it cannot inline.
static inline uint64_t float_mode_enter(void) {
    const uint64_t host = float_mode_get();
    if ((host & FLOAT_MODE_BITS) != FLOAT_MODE_DEFAULT)
        float_mode_set((host & ~FLOAT_MODE_BITS) | FLOAT_MODE_DEFAULT);
    return host;
}

static inline void float_mode_leave(uint64_t host) {
    if ((host & FLOAT_MODE_BITS) != FLOAT_MODE_DEFAULT) float_mode_set(host);
}
