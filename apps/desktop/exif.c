#include "desktop/exif.h"

#include <stdbool.h>
#include <string.h>

enum { UPRIGHT = 1, ORIENTATION_TAG = 0x0112, TIFF_ENTRY_SIZE = 12 };
enum { JPEG_APP1 = 0xE1, JPEG_START_OF_SCAN = 0xDA };

// Reading past its end gives zeros.
typedef struct span {
    const uint8_t *bytes;
    size_t size;
} span;

static span slice(span s, uint64_t start, uint64_t size) {
    if (start >= s.size) return (span){0};
    return (span){s.bytes + start, (size_t)(size < s.size - start ? size : s.size - start)};
}

static bool has_at(span s, uint64_t at, const char *text, size_t size) {
    return s.bytes && at + size <= s.size && !memcmp(s.bytes + at, text, size);
}

static uint32_t number_at(span s, uint64_t at, unsigned size, bool big_endian) {
    if (at + size > s.size) return 0;
    uint32_t number = 0;
    for (unsigned i = 0; i < size; i++)
        number = number << 8 | s.bytes[at + (big_endian ? i : size - 1 - i)];
    return number;
}

static span find_in_jpeg(span file) {
    for (uint64_t at = 2; number_at(file, at, 1, true) == 0xFF;) {
        const uint32_t marker = number_at(file, at + 1, 1, true),
                       size = number_at(file, at + 2, 2, true);
        if (marker == JPEG_START_OF_SCAN) break;
        if (marker == JPEG_APP1 && has_at(file, at + 4, "Exif", 4))
            return slice(file, at + 4, size - 2);
        at += marker == 0xFF ? 1 : 2 + size; // Any number of 0xFF may pad a marker.
    }
    return (span){0};
}

static span find_in_png(span file) {
    for (uint64_t at = 8, size; at < file.size; at += 12 + size) {
        size = number_at(file, at, 4, true);
        if (has_at(file, at + 4, "eXIf", 4)) return slice(file, at + 8, size);
    }
    return (span){0};
}

static span find_in_webp(span file) {
    for (uint64_t at = 12, size; at < file.size; at += 8 + size + size % 2) {
        size = number_at(file, at + 4, 4, false);
        if (has_at(file, at, "EXIF", 4)) return slice(file, at + 8, size);
    }
    return (span){0};
}

int exif_orientation(const uint8_t *file, size_t size) {
    const span all = {file, size};
    span tiff = has_at(all, 0, "\xFF\xD8", 2) ? find_in_jpeg(all)
                : has_at(all, 1, "PNG", 3)    ? find_in_png(all)
                : has_at(all, 8, "WEBP", 4)   ? find_in_webp(all)
                                              : (span){0};
    if (has_at(tiff, 0, "Exif", 4)) tiff = slice(tiff, 6, tiff.size);
    const bool big_endian = has_at(tiff, 0, "MM", 2);
    const uint64_t directory = number_at(tiff, 4, 4, big_endian);
    for (uint64_t i = 0; i < number_at(tiff, directory, 2, big_endian); i++) {
        const uint64_t entry = directory + 2 + i * TIFF_ENTRY_SIZE;
        const uint32_t value = number_at(tiff, entry + 8, 2, big_endian);
        if (number_at(tiff, entry, 2, big_endian) == ORIENTATION_TAG && value >= 1 && value <= 8)
            return (int)value;
    }
    return UPRIGHT;
}

void exif_turn_upright(int orientation, const uint32_t *from, uint32_t *to, int *width,
                       int *height) {
    const int columns = *width, rows = *height;
    const bool transposed = orientation >= 5;
    const bool from_right = orientation == 2 || orientation == 3 || orientation >= 7;
    const bool from_bottom =
        orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
    *width = transposed ? rows : columns;
    *height = transposed ? columns : rows;
    for (int y = 0; y < *height; y++) {
        for (int x = 0; x < *width; x++) {
            const int column = transposed ? y : x, row = transposed ? x : y;
            *to++ = from[(ptrdiff_t)(from_bottom ? rows - 1 - row : row) * columns +
                         (from_right ? columns - 1 - column : column)];
        }
    }
}
