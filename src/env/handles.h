// Finding what a handle or a name stands for.
#pragma once

#include "ashfall/commands.h"
#include "base/error.h"

#include <stddef.h>

static inline bool ref_is_given(const ash_body_ref *ref) {
    return ref->handle || ref->name[0];
}

// A handle comes before a name.
static inline bool ref_is_by_name(const ash_body_ref *ref) {
    return !ref->handle && ref->name[0];
}

static inline ash_status fail_missing(const char *noun, const ash_body_ref *ref, ash_error *error) {
    if (ref_is_by_name(ref))
        return ash_fail(error, ASH_ERROR_ARGUMENT, "there is no %s named \"%s\"", noun, ref->name);
    return ash_fail(error, ASH_ERROR_ARGUMENT, "there is no %s %llu", noun,
                    (unsigned long long)ref->handle);
}

// For an ASH_ARRAY that is in order of its items' `handle`. NULL if none has this one.
#define FIND_BY_HANDLE(array, wanted)                                                              \
    find_by_handle((array).items, (array).count, sizeof *(array).items,                            \
                   offsetof(__typeof__(*(array).items), handle), wanted)

static inline void *find_by_handle(void *items, size_t count, size_t size, size_t offset,
                                   uint64_t wanted) {
    for (size_t low = 0, high = count; low < high;) {
        const size_t middle = (low + high) / 2;
        char *const item = (char *)items + middle * size;
        const uint64_t handle = *(const uint64_t *)(item + offset);
        if (handle == wanted) return item;
        if (handle < wanted) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return NULL;
}
