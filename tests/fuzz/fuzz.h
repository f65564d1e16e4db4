// What the fuzzers share. A finding is a sanitizer's report, or a failed check, which aborts.
#pragma once

#include "ashfall/ashfall.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#define LENGTH(array) (sizeof(array) / sizeof *(array))

#define REQUIRE(promise) ((promise) ? (void)0 : broken(#promise, __FILE__, __LINE__))
_Noreturn void broken(const char *promise, const char *file, int line);

// A refusal has a status and one line of text, with nothing in it that a terminal would obey.
void require_explained(const ash_error *error);

// Stops at a failure, and shows its message.
void require_ok(ash_status status, const ash_error *error);

// Reads a fuzzer's input as a sequence of choices. Past its end, all are zero.
typedef struct choices {
    const uint8_t *next, *end;
} choices;

uint64_t take_bytes(choices *from, int count);

static inline int take_below(choices *from, int limit) {
    REQUIRE(limit > 0);
    return (int)(take_bytes(from, limit > 65536 ? 4 : limit > 256 ? 2 : 1) % (unsigned)limit);
}

// Refuses what is too large for a fuzzer, which also tries the out-of-memory paths.
ash_allocator modest_allocator(void);

// The built-in materials, read once.
const ash_materials *builtin_materials(void);

// A twin is the same world without sleep, on the first available instruction set.
ash_world_def twin_def(ash_world_def def);

// A twin from a world's save, with the same hash. NULL if memory runs out.
ash_world *reload(const ash_world *world);

// Steps a world, beside its reloaded twin if `twinned`, often paints it, and destroys it.
void play_out(ash_world *world, int ticks, bool twinned);
