// For tests that change the state through its tables, and must leave the lengths of arrays alone.
#pragma once

#include "world/state.h"

static inline size_t array_lengths(const ash_record *record, const void *item) {
    size_t sum = 0;
    EACH_MEMBER(member, record) sum += member->type == MEMBER_ARRAY ? member->count(item) : 0;
    return sum;
}
