// The storage that pages spill to unless the game has its own: a file with no name, which the
// system removes however the process ends.
#pragma once

#include "ashfall/world.h"
#include "base/memory.h"

#include <stdio.h>

// A page takes a slot of some number of units, and a discarded slot serves the next of that size.
enum { SPILL_UNIT = 256, SPILL_SLOT_SIZES = 512 };

// Zero all but the first two members. The file is made when first needed.
typedef struct ash_spill_file {
    const ash_allocator *allocator;
    const char *folder; // "" for the system's choice.
    FILE *stream;
    int failure; // The errno of the last write that failed.
    uint64_t size;
    ASH_ARRAY(uint64_t) free_keys[SPILL_SLOT_SIZES];
} ash_spill_file;

// Any thread may fetch, while one stores and discards.
ash_page_storage ash_spill_file_storage(ash_spill_file *file);

void ash_spill_file_close(ash_spill_file *file);
