#include "base/simd.h"

#include "base/error.h"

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
    case ASH_SIMD_AVX2: return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2");
    case ASH_SIMD_AVX512:
        return __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl") &&
               __builtin_cpu_supports("avx512vbmi");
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
