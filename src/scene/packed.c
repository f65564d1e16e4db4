#include "scene/packed.h"

#include "save/stream.h"
#include "scene/base64.h"

#include <string.h>

static const char PREFIX[] = "zlib:";

enum { BEST_ZLIB_RATIO = 1032, ZLIB_MEMORY_LEVEL = 8 };

// An item's further bytes may be left out, and are then zero: a stored cell need not have a `look`.
enum { REQUIRED_BYTES = 8 };

static void transpose(uint8_t *to, const uint8_t *from, size_t rows, size_t columns) {
    for (size_t row = 0; row < rows; row++)
        for (size_t column = 0; column < columns; column++) to[column * rows + row] = *from++;
}

void ash_emit_packed(ash_text *text, const void *items, size_t count, size_t item_size) {
    ash_allocator allocator = *text->allocator;
    z_stream zlib = ash_zlib_stream(&allocator);
    const size_t size = count * item_size;
    const bool ready =
        deflateInit2(&zlib, 1, Z_DEFLATED, MAX_WBITS, ZLIB_MEMORY_LEVEL, Z_RLE) == Z_OK;
    const size_t room = deflateBound(&zlib, (uLong)size);
    uint8_t *const plain = ash_allocate(&allocator, size, 1);
    uint8_t *const packed = ash_allocate(&allocator, room, 1);
    if (ready && plain && packed) {
        transpose(plain, items, count, item_size);
        zlib.next_in = plain, zlib.avail_in = (uInt)size;
        zlib.next_out = packed, zlib.avail_out = (uInt)room;
        deflate(&zlib, Z_FINISH);
        ash_emit(text, "\"%s\n", PREFIX);
        ash_emit_base64(text, "      ", packed, zlib.total_out);
        ash_emit(text, "      \"");
    } else {
        text->out_of_memory = true;
    }
    deflateEnd(&zlib);
    ash_release(&allocator, plain);
    ash_release(&allocator, packed);
}

bool ash_node_is_packed(const ash_node *node) {
    return strncmp(node->text, PREFIX, strlen(PREFIX)) == 0;
}

// Z_OK if the text holds exactly `size` or `least` bytes. `plain` is the caller's to release in any
// case.
static int unpack(ash_allocator allocator, const ash_node *node, size_t least, size_t size,
                  uint8_t **plain) {
    // A short text must not be able to ask for much memory.
    if (!ash_node_is_packed(node) || least / BEST_ZLIB_RATIO > (size_t)node->count)
        return Z_DATA_ERROR;
    uint8_t *const packed = ash_allocate(&allocator, (size_t)node->count, 1);
    *plain = ash_allocate(&allocator, size, 1);
    z_stream zlib = ash_zlib_stream(&allocator);
    int result = packed && *plain ? inflateInit(&zlib) : Z_MEM_ERROR;
    size_t length = 0;
    if (result == Z_OK && !ash_read_base64(node->text + strlen(PREFIX), packed, &length))
        result = Z_DATA_ERROR;
    zlib.next_in = packed, zlib.avail_in = (uInt)length;
    zlib.next_out = *plain, zlib.avail_out = (uInt)size;
    if (result == Z_OK) result = inflate(&zlib, Z_FINISH);
    inflateEnd(&zlib);
    ash_release(&allocator, packed);
    if (result == Z_MEM_ERROR) return result;
    const bool whole = zlib.total_out == size || zlib.total_out == least;
    return result == Z_STREAM_END && !zlib.avail_in && whole ? Z_OK : Z_DATA_ERROR;
}

void *ash_read_packed(const ash_yaml *yaml, const char *key, const ash_node *node, size_t count,
                      size_t item_size) {
    uint8_t *plain = NULL;
    const size_t least = item_size < REQUIRED_BYTES ? item_size : REQUIRED_BYTES;
    const int result = unpack(*yaml->allocator, node, count * least, count * item_size, &plain);
    uint8_t *const items = result == Z_OK ? ash_allocate(yaml->allocator, count, item_size) : NULL;
    if (items) {
        transpose(items, plain, item_size, count);
    } else if (result == Z_DATA_ERROR) {
        ash_yaml_fail(yaml, node->line, "\"%s\" is damaged: it must be \"%s\" and %zu packed cells",
                      key, PREFIX, count);
    } else {
        yaml_fail_memory(yaml);
    }
    ash_release(yaml->allocator, plain);
    return items;
}
