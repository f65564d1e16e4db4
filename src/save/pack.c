#include "save/stream.h"

#include <string.h>

static void *allocate(void *allocator, uInt count, uInt size) {
    return ash_allocate(allocator, count, size);
}

static void release(void *allocator, void *memory) {
    ash_release(allocator, memory);
}

z_stream ash_zlib_stream(ash_allocator *allocator) {
    return (z_stream){.zalloc = allocate, .zfree = release, .opaque = allocator};
}

// Makes room after the file's end, and returns where it starts; NULL after any failure.
static uint8_t *room_for(ash_packer *out, uint64_t size) {
    if (!out->status && out->file.count + out->parts_size + size > ASH_MAX_SAVE_SIZE)
        out->status = ASH_ERROR_LIMIT;
    if (!out->status && !ASH_RESERVE(&out->allocator, &out->file, (size_t)size + 1))
        out->status = ASH_ERROR_MEMORY;
    return out->status ? NULL : (uint8_t *)out->file.items + out->file.count;
}

static void add_zeros(ash_packer *out, uint64_t size) {
    uint8_t *const room = room_for(out, size);
    if (!room) return;
    memset(room, 0, (size_t)size + 1);
    out->file.count += (size_t)size;
}

static void set_word(ash_packer *out, size_t at, uint64_t value) {
    if (!out->status) store_little((uint8_t *)out->file.items + at, value, WORD);
}

ash_packer *ash_pack_start(const ash_allocator *allocator) {
    ash_packer *const out = ash_allocate(allocator, 1, sizeof *out);
    if (!out) return NULL;
    out->allocator = *allocator;
    add_zeros(out, HEAD_SIZE);
    if (!out->status) memcpy(out->file.items, ASH_SAVE_MAGIC, VERSION_AT);
    set_word(out, VERSION_AT, SAVE_VERSION);
    return out;
}

static void open_section(ash_packer *out, const char *tag) {
    add_zeros(out, SECTION_HEAD_SIZE);
    out->section_start = out->file.count;
    out->parts_before_section = out->parts_size;
    if (!out->status) memcpy(out->file.items + out->section_start - SECTION_HEAD_SIZE, tag, WORD);
}

static void close_section(ash_packer *out) {
    set_word(out, out->section_start - WORD,
             out->file.count - out->section_start + out->parts_size - out->parts_before_section);
}

static void add_big_endian(ash_packer *out, uint32_t value, size_t size) {
    uint8_t *const room = room_for(out, size);
    if (!room) return;
    for (size_t i = 0; i < size; i++) room[i] = (uint8_t)(value >> 8 * (size - 1 - i));
    out->file.count += size;
}

// The stream's head and checksum are written here, since zlib does not see the parts that are
// reused.
void ash_pack_begin(ash_packer *out, const char *tag, bool runs) {
    enum { LEVEL = 3, MEMORY_LEVEL = 8, ZLIB_HEAD = 0x785E };
    open_section(out, tag);
    add_big_endian(out, ZLIB_HEAD, 2);
    out->adler = 1;
    out->zlib = ash_zlib_stream(&out->allocator);
    if (!out->status && deflateInit2(&out->zlib, LEVEL, Z_DEFLATED, -MAX_WBITS, MEMORY_LEVEL,
                                     runs ? Z_RLE : Z_DEFAULT_STRATEGY) != Z_OK)
        out->status = ASH_ERROR_MEMORY;
}

static void drain(ash_packer *out, int flush) {
    out->zlib.next_in = out->window;
    out->zlib.avail_in = (uInt)out->filled;
    out->adler = (uint32_t)adler32_z(out->adler, out->window, out->filled);
    out->filled = 0;
    while ((out->zlib.next_out = room_for(out, SAVE_WINDOW))) {
        out->zlib.avail_out = SAVE_WINDOW;
        deflate(&out->zlib, flush);
        out->file.count += SAVE_WINDOW - out->zlib.avail_out;
        if (out->zlib.avail_out) break;
    }
}

void ash_pack_end(ash_packer *out) {
    drain(out, Z_FINISH);
    deflateEnd(&out->zlib);
    add_big_endian(out, out->adler, WORD);
    close_section(out);
}

// Makes what follows independent of what came before. Returns the content's size since last time.
static uint32_t cut(ash_packer *out) {
    if (out->status || (!out->filled && !out->zlib.total_in)) return 0;
    drain(out, Z_SYNC_FLUSH);
    const uint32_t size = (uint32_t)out->zlib.total_in;
    deflateReset(&out->zlib);
    return size;
}

// Packs a part at the file's end, and moves it from there to memory of its own.
static ash_save_part make_part(ash_packer *out, ash_part_source source, uint64_t key) {
    const size_t start = out->file.count;
    const uint32_t adler = out->adler;
    const uint64_t memory = out->memory;
    out->adler = 1;
    source.write(source.context);
    ash_save_part part = {.key = key, .content_size = cut(out)};
    part.size = (uint32_t)(out->file.count - start);
    part.adler = out->adler;
    part.memory = out->memory - memory;
    out->file.count = start;
    out->adler = adler;
    out->memory = memory;
    if (!out->status && !(part.bytes = ash_allocate(&out->allocator, part.size, 1)))
        out->status = ASH_ERROR_MEMORY;
    if (out->status) return part;
    memcpy(part.bytes, out->file.items + start, part.size);
    part.crc = (uint32_t)crc32_z(0, (const uint8_t *)part.bytes, part.size);
    return part;
}

// Makes sure that the next of `parts->now` is this part. False if that fails or is not wanted yet.
static bool find_part(ash_packer *out, ash_part_source source) {
    ash_save_parts *const parts = out->parts;
    const size_t later = parts->now.count - parts->passed;
    if (later && !source.unprepared) return true;
    if (parts->preparing && parts->work_left <= 0) return false;
    if (!ASH_RESERVE(&out->allocator, &parts->now, 1)) out->status = ASH_ERROR_MEMORY;
    if (out->status) return false;
    const uint64_t key = source.key(source.context);
    ash_save_part part, *const next = &parts->now.items[parts->passed];
    if (later && next->key == key) return true;
    const bool found = ash_parts_take(parts, key, &part);
    if (!found) part = make_part(out, source, key);
    if (out->status) return false;
    parts->work_left -= found ? 1 : WORK_TO_PACK_A_PART;
    memmove(next + 1, next, later * sizeof *next);
    *next = part;
    parts->now.count++;
    return true;
}

void ash_pack_part(ash_packer *out, ash_part_source source) {
    ash_save_parts *const parts = out->parts;
    cut(out);
    if (!parts) {
        source.write(source.context);
        cut(out);
    } else if (find_part(out, source)) {
        ash_save_part *const part = &parts->now.items[parts->passed++];
        part->at = out->file.count;
        out->parts_size += part->size;
        out->memory += part->memory;
        out->adler =
            (uint32_t)adler32_combine(out->adler, part->adler, (z_off_t)part->content_size);
    }
}

void ash_pack_bytes(ash_packer *out, const void *bytes, size_t size) {
    for (const char *next = bytes; size;) {
        if (out->filled == SAVE_WINDOW) drain(out, Z_NO_FLUSH);
        const size_t room = SAVE_WINDOW - out->filled, part = size < room ? size : room;
        memcpy(out->window + out->filled, next, part);
        out->filled += part;
        next += part;
        size -= part;
    }
}

void ash_pack_number(ash_packer *out, uint64_t number) {
    enum { LONGEST = 10 };
    if (out->filled > SAVE_WINDOW - LONGEST) drain(out, Z_NO_FLUSH);
    for (; number >= 0x80; number >>= 7) out->window[out->filled++] = (uint8_t)(number | 0x80);
    out->window[out->filled++] = (uint8_t)number;
}

void ash_pack_text(ash_packer *out, const char *text) {
    ash_pack_number(out, strlen(text));
    ash_pack_bytes(out, text, strlen(text));
}

static void pad(ash_packer *out) {
    const uint64_t allowed =
        SAVE_FREE_MEMORY + (uint64_t)(out->file.count + out->parts_size) * SAVE_MEMORY_A_BYTE;
    if (out->memory <= allowed) return;
    open_section(out, "void");
    add_zeros(out, (out->memory - allowed) / SAVE_MEMORY_A_BYTE);
    close_section(out);
}

// Of the file up to `end`, with the parts in their places.
static uLong checksum(const ash_packer *out, size_t end) {
    const uint8_t *const file = (const uint8_t *)out->file.items;
    uLong crc = 0;
    size_t at = 0;
    for (size_t i = 0; out->parts && i < out->parts->passed; i++) {
        const ash_save_part *part = &out->parts->now.items[i];
        crc = crc32_combine(crc32_z(crc, file + at, part->at - at), part->crc, (z_off_t)part->size);
        at = part->at;
    }
    return crc32_z(crc, file + at, end - at);
}

ash_status ash_pack_finish(ash_packer *out, ash_buffer *save, ash_error *error) {
    pad(out);
    const size_t checked = out->file.count;
    add_zeros(out, WORD);
    set_word(out, LENGTH_AT, out->file.count + out->parts_size);
    const ash_allocator allocator = out->allocator;
    const ash_status status = out->status;
    if (status) {
        ash_release(&allocator, out->file.items);
    } else {
        set_word(out, checked, checksum(out, checked));
        *save = (ash_buffer){out->file.items, out->file.count, allocator};
    }
    ash_release(&allocator, out);
    if (status == ASH_ERROR_LIMIT)
        return ash_fail(error, status, "the save would be larger than the limit of %d MiB",
                        ASH_MAX_SAVE_MIB);
    return status ? ash_fail_memory(error) : ASH_OK;
}
