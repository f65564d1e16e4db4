// Vectors of 16 signed bytes, which every supported processor has. They are for short runs of cells
// outside the kernels; see vec.h for those.
#pragma once

#include "base/numbers.h"

#include <string.h>

typedef int8_t ash_byte_vector __attribute__((vector_size(16)));

static inline ash_byte_vector bytes_load(const void *from) {
    ash_byte_vector bytes;
    memcpy(&bytes, from, sizeof bytes);
    return bytes;
}

static inline void bytes_store(void *to, ash_byte_vector bytes) {
    memcpy(to, &bytes, sizeof bytes);
}

static inline ash_byte_vector bytes_splat(int byte) {
    return (ash_byte_vector){0} + (int8_t)byte;
}

static inline ash_byte_vector bytes_counting(void) {
    return (ash_byte_vector){0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
}

// All ones in the lanes up to `last`, and zero in the rest.
static inline ash_byte_vector bytes_up_to(int last) {
    return (ash_byte_vector)(bytes_counting() <= (int8_t)clamp_int(last, -1, INT8_MAX));
}

static inline ash_byte_vector bytes_select(ash_byte_vector lanes, ash_byte_vector yes,
                                           ash_byte_vector no) {
    return (yes & lanes) | (no & ~lanes);
}

static inline bool bytes_any(ash_byte_vector bytes) {
    uint64_t halves[2];
    memcpy(halves, &bytes, sizeof halves);
    return halves[0] | halves[1];
}
