# A kernel's file is written once and compiled for each instruction set; see src/base/simd.h.

# The compiler is asked, since CMAKE_SYSTEM_PROCESSOR has many spellings and may be the host's.
include(CheckSymbolExists)
check_symbol_exists(__x86_64__ "" ASHFALL_X86_64)

# ASHFALL_FLAGS_scalar is for the other files. Given a -march that can, GCC 12's vectorizer fuses
# the multiplies and adds of a rotation in spite of -ffp-contract=off, which changes bodies' paths.
if(ASHFALL_X86_64)
    set(ASHFALL_KERNEL_SETS sse2 avx2 avx512)
    if(ASHFALL_SIMD IN_LIST ASHFALL_KERNEL_SETS)
        set(ASHFALL_KERNEL_SETS ${ASHFALL_SIMD})
        string(TOUPPER ${ASHFALL_SIMD} upper)
        add_compile_definitions(ASH_ONLY_SET=${ASHFALL_SIMD} ASH_ONLY_SIMD=ASH_SIMD_${upper})
    elseif(ASHFALL_SIMD)
        message(FATAL_ERROR "ASHFALL_SIMD is ${ASHFALL_SIMD}, and must be sse2, avx2 or avx512.")
    endif()
    # Each set also rules out the wider ones, in case a game passes -march.
    set(ASHFALL_FLAGS_sse2 -mno-avx)
    # GCC would otherwise build each constant vector anew from an integer, even inside a loop.
    set(ASHFALL_FLAGS_avx2 -mno-avx512f -mno-fma -mavx2 -mbmi -mbmi2 -mpopcnt
        $<$<C_COMPILER_ID:GNU>:-mtune-ctrl=^inter_unit_moves_to_vec>)
    set(ASHFALL_FLAGS_avx512 -mbmi -mbmi2 -mpopcnt -mavx512bw -mavx512vl -mavx512vbmi
        # Zig takes -mtune for -mcpu, and does not turn on 512-bit registers by itself.
        $<$<NOT:$<BOOL:${ZIG}>>:-mtune=icelake-server> $<$<BOOL:${ZIG}>:-mevex512>)
    set(ASHFALL_FLAGS_scalar -mno-avx)
else()
    set(ASHFALL_KERNEL_SETS native)
endif()

# ashfall_kernel_sources(<file>...)
function(ashfall_kernel_sources)
    foreach(set IN LISTS ASHFALL_KERNEL_SETS)
        target_sources(ashfall_${set} PRIVATE ${ARGN})
    endforeach()
endfunction()
