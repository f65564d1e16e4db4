// A hash table from 64-bit keys to numbers. A name's key is its hash.
#pragma once

#include "base/memory.h"

typedef struct ash_map_slot {
    uint64_t key;
    int value;
    bool taken;
} ash_map_slot;

// Zeroed, it is empty. Its owner releases `items`. The slots in use are scattered, and `capacity`
// is a power of two.
typedef ASH_ARRAY(ash_map_slot) ash_map;

// Adds or replaces. False if memory runs out.
bool ash_map_put(const ash_allocator *allocator, ash_map *map, uint64_t key, int value);

// -1 if the key is not there.
int ash_map_get(const ash_map *map, uint64_t key);

uint64_t ash_map_key(const char *text, size_t length);
