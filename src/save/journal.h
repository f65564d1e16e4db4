// A journal is a file that holds a save in pieces, so that saving again adds only the new ones.
//
// It ends in a list of the pieces, and its head says where it ends. New pieces and a new list go
// after that end, and the head changes only once they are on the disk. So a kill at any moment
// leaves the last save whole, at worst with bytes after it that nothing reads.
#pragma once

#include "save/stream.h"

#include <stdio.h>

// What a writer knows of the file that it last wrote. Zeroed, there is none.
typedef struct ash_journal {
    uint32_t size, save_size;
    uint32_t crc;      // The file's last word.
    uint32_t body_crc; // Of all after its head.
} ash_journal;

// Opens the file for ash_journal_write, if it is that journal and still worth adding to; or NULL.
FILE *ash_journal_reopen(const ash_journal *journal, const char *path);

// Writes the save that `rest` and the parts make up. It adds to `file` and closes that, or with
// NULL replaces what is at `path`. Afterwards the parts are only in the journal.
ash_status ash_journal_write(ash_journal *journal, FILE *file, const char *path,
                             const ash_buffer *rest, ash_save_parts *parts, ash_error *error);

// The size of a file without what an unfinished save has added to it.
size_t ash_journal_size(const uint8_t *file, size_t size);

// The save that a journal holds, which the caller releases; NULL on failure. `size` changes from
// the journal's to the save's.
uint8_t *ash_journal_join(ash_unpacker *in, const uint8_t *file, size_t *size);
