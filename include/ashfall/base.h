// What every part of Ashfall shares: errors, hooks for memory and jobs, and instruction sets.
//
// The library has no global state, prints nothing, and never exits or aborts on a caller's input.
// One object may be used by one thread at a time; separate objects are independent.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(__GNUC__) && !defined(_WIN32) && !defined(ASH_INNER)
#define ASH_EXPORT __attribute__((visibility("default")))
#else
#define ASH_EXPORT
#endif

#ifdef __cplusplus
#define ASH_API extern "C" ASH_EXPORT
#else
#define ASH_API ASH_EXPORT
#endif

/// The library's version, as "major.minor.patch".
ASH_API const char *ash_version(void);

typedef enum ash_status {
    ASH_OK,
    ASH_ERROR_ARGUMENT,    ///< A value passed in makes no sense, such as NaN or a null pointer.
    ASH_ERROR_LIMIT,       ///< A size is past a documented limit.
    ASH_ERROR_MEMORY,      ///< An allocation failed.
    ASH_ERROR_FILE,        ///< A file could not be read or written.
    ASH_ERROR_FORMAT,      ///< A file's content is wrong.
    ASH_ERROR_UNSUPPORTED, ///< This build or processor cannot do it.
} ash_status;

/// Why a call failed. Functions that take one accept NULL, and write to it only on failure.
typedef struct ash_error {
    ash_status status;
    int line;           ///< Counted from 1; 0 when the cause is not on a line of a file.
    char message[1024]; ///< One line for people, as "file:line: cause" where there is a file.
} ash_error;

/// A sentence fragment for a status, such as "out of memory".
ASH_API const char *ash_status_text(ash_status status);

/// Where memory comes from. Leave it zeroed for calloc and free.
typedef struct ash_allocator {
    /// Returns zeroed memory, aligned as malloc's is, or NULL. A world asks for its cells in one
    /// block and writes only where there is matter, so fresh pages keep empty space free.
    void *(*allocate)(size_t size, void *context);
    void (*release)(void *memory, void *context);
    void *context;
} ash_allocator;

/// A game's own job system. Leave it zeroed for Ashfall's thread pool.
typedef struct ash_job_system {
    /// Calls task(data, i) once for each i below count, in any order and on any threads, and
    /// returns when all have finished. A task waits only for others that are already running.
    void (*run)(void (*task)(void *data, int index), void *data, int count, void *context);
    void *context;
} ash_job_system;

enum { ASH_MAX_THREADS = 64 };

/// An instruction set. All of them give the same results, bit for bit.
typedef enum ash_simd {
    ASH_SIMD_BEST, ///< The fastest one that this processor has.
    ASH_SIMD_SSE2,
    ASH_SIMD_AVX2,
    ASH_SIMD_AVX512,
    ASH_SIMD_NEON,
    ASH_SIMD_WASM,
    ASH_SIMD_COUNT
} ash_simd;

/// The lower-case name, such as "avx2"; NULL for a value outside the enum.
ASH_API const char *ash_simd_name(ash_simd simd);

/// Whether this build has kernels for it and this processor can run them.
ASH_API bool ash_simd_available(ash_simd simd);

/// What ASH_SIMD_BEST stands for here.
ASH_API ash_simd ash_simd_best(void);
