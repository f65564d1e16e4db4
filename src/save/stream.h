// The bytes of a save: an envelope around tagged sections, each a zlib stream.
// docs/reference/save-format.md has the format.
//
// Both ends work through a small window, and neither stops at a failure: it is noted, and from then
// on nothing is written and all that is read is zero. So callers check once, and in their loops.
#pragma once

#include "ashfall/saves.h"
#include "base/error.h"
#include "base/file.h"
#include "save/parts.h"

#define ZLIB_CONST
#include <zlib.h>

// A file of JOURNAL_VERSION holds a save of SAVE_VERSION in pieces; see journal.c.
enum { SAVE_VERSION = 1, JOURNAL_VERSION = 2, SAVE_WINDOW = 1 << 16 };

// The memory that a save's lists and materials may ask for is this much, and so much more for each
// byte of the file. A small file thus cannot take much, and one that packs too well is padded.
enum { SAVE_FREE_MEMORY = 32 << 20, SAVE_MEMORY_A_BYTE = 256 };

typedef struct ash_packer {
    ash_allocator allocator;
    ash_status status;
    ash_bytes file;
    z_stream zlib;
    uint32_t adler; // Of the section so far.
    ash_save_parts
        *parts; // NULL, or where the parts go. `file` then has only what is between them.
    size_t parts_size;
    size_t section_start, parts_before_section;
    uint64_t memory; // What loading will be charged.
    size_t filled;
    uint8_t window[SAVE_WINDOW];
} ash_packer;

// NULL if memory runs out.
ash_packer *ash_pack_start(const ash_allocator *allocator);

// Releases the packer, and hands over the file unless anything failed.
ash_status ash_pack_finish(ash_packer *out, ash_buffer *save, ash_error *error);

// `runs` is for content whose only repeats are runs of one byte, which is much faster to pack.
void ash_pack_begin(ash_packer *out, const char *tag, bool runs);
void ash_pack_end(ash_packer *out);

// Content that is packed on its own, so that a later save can use the same bytes.
typedef struct ash_part_source {
    uint64_t (*key)(void *context); // A hash of all that `write` depends on.
    void (*write)(void *context);
    void *context;
    bool unprepared; // It is in a section that ash_prepare_parts skips.
} ash_part_source;

void ash_pack_part(ash_packer *out, ash_part_source source);

void ash_pack_bytes(ash_packer *out, const void *bytes, size_t size);
void ash_pack_number(ash_packer *out, uint64_t number);
void ash_pack_text(ash_packer *out, const char *text);

typedef struct ash_unpacker {
    ash_allocator allocator;
    const char *name;
    ash_error error;
    uint8_t *joined; // The save that a journal holds, or NULL.
    const uint8_t *next_section, *end;
    z_stream zlib;
    bool section_ended;
    uint64_t memory_left;
    size_t taken, filled;
    uint8_t window[SAVE_WINDOW];
} ash_unpacker;

// Checks the envelope. `name` stands for the file in errors. NULL if memory runs out.
ash_unpacker *ash_unpack_start(const void *save, size_t size, const char *name,
                               const ash_allocator *allocator);

// Releases the unpacker, and returns how it all went.
ash_status ash_unpack_finish(ash_unpacker *in, ash_error *error);

// Whether the next section that cannot be skipped has this tag.
bool ash_unpack_has(ash_unpacker *in, const char *tag);

// Goes to the next section that cannot be skipped, which must have this tag.
void ash_unpack_begin(ash_unpacker *in, const char *tag);
void ash_unpack_end(ash_unpacker *in);

void ash_unpack_bytes(ash_unpacker *in, void *bytes, size_t size);
uint64_t ash_unpack_number(ash_unpacker *in);

// Into `size` bytes, with its zero.
void ash_unpack_text(ash_unpacker *in, char *text, size_t size);

// Takes memory for `count` items from what the file may ask for. False after any failure.
bool ash_unpack_charge(ash_unpacker *in, uint64_t count, size_t size);

// Refuses the file for its content, unless it has failed already. Returns false.
ASH_PRINTF(2) bool ash_unpack_refuse(ash_unpacker *in, const char *format, ...);

// Takes on the failure of another part.
void ash_unpack_fail(ash_unpacker *in, const ash_error *cause);
bool ash_unpack_fail_memory(ash_unpacker *in);

static inline bool unpack_ok(const ash_unpacker *in) {
    return in->error.status == ASH_OK;
}

// The envelope's numbers, and floats, are little-endian.
static inline void store_little(uint8_t *bytes, uint64_t value, size_t size) {
    for (size_t i = 0; i < size; i++) bytes[i] = (uint8_t)(value >> 8 * i);
}

static inline uint64_t load_little(const uint8_t *bytes, size_t size) {
    uint64_t value = 0;
    for (size_t i = 0; i < size; i++) value |= (uint64_t)bytes[i] << 8 * i;
    return value;
}

// Where the envelope's parts lie, and their sizes. Each number in it has WORD bytes.
enum { WORD = 4, VERSION_AT = 8, LENGTH_AT = 12, HEAD_SIZE = 16, SECTION_HEAD_SIZE = 2 * WORD };

// A stream whose memory comes from an allocator.
z_stream ash_zlib_stream(ash_allocator *allocator);
