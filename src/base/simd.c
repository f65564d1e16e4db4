#include "base/simd.h"

#include "base/error.h"

#if defined(__x86_64__)
#include <cpuid.h>

// Whether the processor has the features in leaf 7 of cpuid, and the system saves the registers
// that they use. __builtin_cpu_supports would need a runtime library that clang-cl and Zig do not
// link.
static bool has_features(unsigned in_ebx, unsigned in_ecx, unsigned registers) {
    unsigned eax, ebx, ecx, edx;
    if (!__get_cpuid(1, &eax, &ebx, &ecx, &edx) || !(ecx & bit_OSXSAVE)) return false;
    __asm__ volatile("xgetbv" : "=a"(eax), "=d"(edx) : "c"(0));
    return (eax & registers) == registers && __get_cpuid_count(7, 0, &eax, &ebx, &ecx, &edx) &&
           (ebx & in_ebx) == in_ebx && (ecx & in_ecx) == in_ecx;
}

enum { YMM_REGISTERS = 0x06, ZMM_REGISTERS = 0xE6 };
#endif

const char *ash_simd_name(ash_simd simd) {
    static const char *const names[ASH_SIMD_COUNT] = {"best",   "sse2", "avx2",
                                                      "avx512", "neon", "wasm"};
    return (unsigned)simd < ASH_SIMD_COUNT ? names[simd] : NULL;
}

bool ash_simd_available(ash_simd simd) {
#if defined(ASH_ONLY_SIMD)
    if (simd == ASH_SIMD_BEST) simd = ASH_ONLY_SIMD;
    if (simd != ASH_ONLY_SIMD) return false;
#endif
    switch (simd) {
    case ASH_SIMD_BEST:
#if defined(__x86_64__)
    case ASH_SIMD_SSE2: return true;
    case ASH_SIMD_AVX2: return has_features(bit_AVX2 | bit_BMI2, 0, YMM_REGISTERS);
    case ASH_SIMD_AVX512:
        return has_features(bit_AVX512BW | bit_AVX512VL, bit_AVX512VBMI, ZMM_REGISTERS);
#elif defined(__aarch64__)
    case ASH_SIMD_NEON: return true;
#else
    case ASH_SIMD_WASM: return true;
#endif
    default: return false;
    }
}

ash_simd ash_simd_best(void) {
    int simd = ASH_SIMD_COUNT - 1;
    while (simd > ASH_SIMD_BEST && !ash_simd_available((ash_simd)simd)) simd--;
    return (ash_simd)simd;
}

ash_status ash_simd_resolve(ash_simd *simd, ash_error *error) {
    if (!ash_simd_name(*simd))
        return ash_fail(error, ASH_ERROR_ARGUMENT, "there is no instruction set %d", (int)*simd);
    if (!ash_simd_available(*simd))
        return ash_fail(error, ASH_ERROR_UNSUPPORTED, "this processor or build cannot run %s",
                        ash_simd_name(*simd));
    if (*simd == ASH_SIMD_BEST) *simd = ash_simd_best();
    return ASH_OK;
}
