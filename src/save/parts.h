// The packed parts of the last save, which the next one uses again where nothing has changed.
#pragma once

#include "base/map.h"

typedef struct ash_save_part {
    uint64_t key;
    uint64_t memory;    // What loading will be charged for it.
    size_t at;          // Where it belongs among the bytes that are in no part.
    uint32_t size, crc; // Of its packed bytes.
    uint32_t content_size, adler;
    uint32_t offset; // In the journal, or 0.
    char *bytes;     // NULL once it is in the journal.
} ash_save_part;

typedef struct ash_save_parts {
    ash_allocator allocator;
    ASH_ARRAY(ash_save_part) now, before; // Of this snapshot so far, and of the last one.
    ash_map places;                       // From a key to its place in `before`.
    size_t passed;                        // How many of `now` this pass over the world has met.
    // A pass that only prepares parts skips the rest once it has used up `work_left`.
    bool preparing;
    int work_left;
} ash_save_parts;

// In the units of `work_left`, of which finding a part takes 1.
enum { WORK_TO_PACK_A_PART = 16 };

// Starts on other content. With `forget_journal`, drops the parts that are only in the journal.
void ash_parts_restart(ash_save_parts *parts, bool forget_journal);

// Hands over a part of the last save. False if it had none with this key.
bool ash_parts_take(ash_save_parts *parts, uint64_t key, ash_save_part *part);

// Leaves it empty, and ready for use.
void ash_parts_clear(ash_save_parts *parts);
