#include "save/journal.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

bool ash_unpack_refuse(ash_unpacker *in, const char *format, ...) {
    if (!unpack_ok(in)) return false;
    char cause[sizeof in->error.message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    ash_fail_at(&in->error, ASH_ERROR_FORMAT, in->name, 0, "the save makes no sense: %s", cause);
    return false;
}

bool ash_unpack_fail_memory(ash_unpacker *in) {
    if (unpack_ok(in)) ash_fail_memory(&in->error);
    return false;
}

void ash_unpack_fail(ash_unpacker *in, const ash_error *cause) {
    if (cause->status == ASH_ERROR_MEMORY) ash_unpack_fail_memory(in);
    ash_unpack_refuse(in, "%s", cause->message);
}

// What is wrong with the envelope, or NULL.
static const char *fault_in(const uint8_t *file, size_t size) {
    if (!size) return "the file is empty";
    if (memcmp(file, ASH_SAVE_MAGIC, size < VERSION_AT ? size : VERSION_AT) != 0)
        return ash_is_save(file, size) ? "the save is damaged, perhaps by being copied as text"
                                       : "this is not an Ashfall save";
    if (size < HEAD_SIZE + WORD || size < load_little(file + LENGTH_AT, WORD))
        return "the save is cut off";
    if (size > load_little(file + LENGTH_AT, WORD))
        return "the save is damaged: it is longer than it says";
    if (crc32_z(0, file, size - WORD) != load_little(file + size - WORD, WORD))
        return "the save is damaged: its checksum is wrong";
    return NULL;
}

static void open_envelope(ash_unpacker *in, const uint8_t *file, size_t size) {
    size = ash_journal_size(file, size);
    const char *const fault = fault_in(file, size);
    if (fault) {
        ash_fail_at(&in->error, ASH_ERROR_FORMAT, in->name, 0, "%s", fault);
        return;
    }
    const unsigned long version = (unsigned long)load_little(file + VERSION_AT, WORD);
    if (!version) ash_unpack_refuse(in, "its version is 0");
    if (version > JOURNAL_VERSION)
        ash_fail_at(&in->error, ASH_ERROR_UNSUPPORTED, in->name, 0,
                    "the save is from a newer Ashfall: its format is version %lu, and this one "
                    "reads up to %d",
                    version, JOURNAL_VERSION);
    if (version == JOURNAL_VERSION) {
        if (in->joined) ash_unpack_refuse(in, "it is a journal of a journal");
        if (unpack_ok(in) && (in->joined = ash_journal_join(in, file, &size)))
            open_envelope(in, in->joined, size);
        return;
    }
    in->next_section = file + HEAD_SIZE;
    in->end = file + size - WORD;
    in->memory_left = SAVE_FREE_MEMORY + (uint64_t)size * SAVE_MEMORY_A_BYTE;
}

ash_unpacker *ash_unpack_start(const void *save, size_t size, const char *name,
                               const ash_allocator *allocator) {
    ash_unpacker *const in = ash_allocate(allocator, 1, sizeof *in);
    if (!in) return NULL;
    in->allocator = *allocator;
    in->name = name;
    open_envelope(in, save, size);
    in->zlib = ash_zlib_stream(&in->allocator);
    if (unpack_ok(in) && inflateInit(&in->zlib) != Z_OK) ash_unpack_fail_memory(in);
    return in;
}

// The next section whose tag does not start with a small letter, or NULL.
static const uint8_t *take_section(ash_unpacker *in) {
    while (unpack_ok(in) && in->next_section < in->end) {
        const uint8_t *const section = in->next_section;
        const size_t left = (size_t)(in->end - section);
        if (left < SECTION_HEAD_SIZE ||
            load_little(section + WORD, WORD) > left - SECTION_HEAD_SIZE) {
            ash_unpack_refuse(in, "a section runs past the end");
            break;
        }
        in->next_section += SECTION_HEAD_SIZE + load_little(section + WORD, WORD);
        if (section[0] < 'a' || section[0] > 'z') return section;
    }
    return NULL;
}

ash_status ash_unpack_finish(ash_unpacker *in, ash_error *error) {
    if (take_section(in)) ash_unpack_refuse(in, "it has a section too many");
    const ash_status status = in->error.status;
    if (status && error) *error = in->error;
    const ash_allocator allocator = in->allocator;
    inflateEnd(&in->zlib);
    ash_release(&allocator, in->joined);
    ash_release(&allocator, in);
    return status;
}

bool ash_unpack_has(ash_unpacker *in, const char *tag) {
    const uint8_t *const section = take_section(in);
    if (section) in->next_section = section;
    return section && memcmp(section, tag, WORD) == 0;
}

void ash_unpack_begin(ash_unpacker *in, const char *tag) {
    const uint8_t *const section = take_section(in);
    if (!section || memcmp(section, tag, WORD) != 0) {
        ash_unpack_refuse(in, "the section %s is not where it should be", tag);
        return;
    }
    inflateReset(&in->zlib);
    in->zlib.next_in = section + SECTION_HEAD_SIZE;
    in->zlib.avail_in = (uInt)(in->next_section - in->zlib.next_in);
    in->taken = in->filled = 0;
    in->section_ended = false;
}

// Whether the window has a byte to take.
static bool refill(ash_unpacker *in) {
    if (!unpack_ok(in)) return false;
    if (in->taken < in->filled) return true;
    if (in->section_ended) return false;
    in->zlib.next_out = in->window;
    in->zlib.avail_out = SAVE_WINDOW;
    const int result = inflate(&in->zlib, Z_NO_FLUSH);
    in->taken = 0;
    in->filled = SAVE_WINDOW - in->zlib.avail_out;
    in->section_ended = result == Z_STREAM_END;
    if (result == Z_MEM_ERROR) return ash_unpack_fail_memory(in);
    if (!in->section_ended && (result != Z_OK || in->zlib.avail_out))
        return ash_unpack_refuse(in, "a section cannot be unpacked");
    return in->filled > 0;
}

void ash_unpack_end(ash_unpacker *in) {
    if (refill(in) || in->zlib.avail_in) ash_unpack_refuse(in, "a section is too long");
}

void ash_unpack_bytes(ash_unpacker *in, void *bytes, size_t size) {
    char *next = bytes;
    while (size && refill(in)) {
        const size_t left = in->filled - in->taken, part = size < left ? size : left;
        memcpy(next, in->window + in->taken, part);
        in->taken += part;
        next += part;
        size -= part;
    }
    if (!size) return;
    memset(next, 0, size);
    ash_unpack_refuse(in, "a section is too short");
}

uint64_t ash_unpack_number(ash_unpacker *in) {
    uint64_t number = 0;
    for (int shift = 0; shift < 64 && refill(in); shift += 7) {
        const uint8_t byte = in->window[in->taken++];
        number |= (uint64_t)(byte & 0x7F) << shift;
        if (byte < 0x80) return number;
    }
    return ash_unpack_refuse(in, "a number does not end");
}

void ash_unpack_text(ash_unpacker *in, char *text, size_t size) {
    const uint64_t length = ash_unpack_number(in);
    memset(text, 0, size);
    if (length < size) ash_unpack_bytes(in, text, (size_t)length);
    if (strlen(text) != length) ash_unpack_refuse(in, "a name is too long, or has a zero in it");
}

bool ash_unpack_charge(ash_unpacker *in, uint64_t count, size_t size) {
    if (count > in->memory_left / size)
        return ash_unpack_refuse(in, "it asks for more memory than a file of its size can");
    in->memory_left -= count * size;
    return unpack_ok(in);
}
