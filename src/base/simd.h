// Choosing among the compiled forms of a kernel.
//
// A kernel's file is compiled once for each instruction set (see cmake/Kernels.cmake), and names
// what it exports with ASH_KERNEL, which adds the set's name:
//
//     typedef void ash_blur_kernel(uint8_t *row);        // in a header
//     ASH_DECLARE_KERNEL(ash_blur_kernel, ash_blur);
//     void ASH_KERNEL(ash_blur)(uint8_t *row) { ... }    // in the kernel's file
//     ASH_PICK_KERNEL(simd, ash_blur)(row);              // anywhere else
#pragma once

#include "ashfall/base.h"

#define ASH_JOIN_TOKENS(name, set) name##_##set
#define ASH_JOIN(name, set) ASH_JOIN_TOKENS(name, set)
#define ASH_KERNEL(name) ASH_JOIN(name, ASH_KERNEL_SET)

// Before a loop, promises that no pass reads what another writes, so that it can be vectorized.
#if defined(__clang__)
#define ASH_INDEPENDENT _Pragma("clang loop vectorize(assume_safety)")
#else
#define ASH_INDEPENDENT _Pragma("GCC ivdep")
#endif

#if !defined(__x86_64__)
#define ASH_ONLY_SET native
#endif

#if !defined(ASH_ONLY_SET)
#define ASH_DECLARE_KERNEL(type, name) extern type name##_sse2, name##_avx2, name##_avx512
#define ASH_PICK_KERNEL(simd, name)                                                                \
    ((simd) == ASH_SIMD_AVX512 ? name##_avx512                                                     \
     : (simd) == ASH_SIMD_AVX2 ? name##_avx2                                                       \
                               : name##_sse2)
#else
#define ASH_DECLARE_KERNEL(type, name) extern type ASH_JOIN(name, ASH_ONLY_SET)
#define ASH_PICK_KERNEL(simd, name) ((void)(simd), ASH_JOIN(name, ASH_ONLY_SET))
#endif

// Replaces ASH_SIMD_BEST with a real set, and refuses one that cannot run here.
ash_status ash_simd_resolve(ash_simd *simd, ash_error *error);
