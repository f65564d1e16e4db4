// The orientation of photos that the window opens.
#include "desktop/exif.h"
#include "stage.h"

#include <stdlib.h>
#include <string.h>

// Each has another tag before the orientation, which is 6 in the first and 8 in the second.
#define BIG_ENDIAN_TIFF                                                                            \
    "MM\0*\0\0\0\x08\0\x02"                                                                        \
    "\x01\x00\0\x03\0\0\0\x01\0\x03\0\0"                                                           \
    "\x01\x12\0\x03\0\0\0\x01\0\x06\0\0"
#define LITTLE_ENDIAN_TIFF                                                                         \
    "II*\0\x08\0\0\0\x02\0"                                                                        \
    "\x00\x01\x03\0\x01\0\0\0\x03\0\0\0"                                                           \
    "\x12\x01\x03\0\x01\0\0\0\x08\0\0\0"
#define FILE_OF(text, orientation)                                                                 \
    { text, sizeof(text) - 1, orientation }

static const struct {
    const char *bytes;
    size_t size;
    int orientation;
} FILES[] = {
    FILE_OF("\xFF\xD8\xFF\xE0\0\x04JF\xFF\xE1\0\x06http\xFF\xFF\xE1\0\x2A"
            "Exif\0\0" BIG_ENDIAN_TIFF,
            6),
    FILE_OF("\xFF\xD8\xFF\xE1\0\x2A"
            "Exif\0\0" LITTLE_ENDIAN_TIFF,
            8),
    FILE_OF("\x89PNG\r\n\x1A\n\0\0\0\x01IHDR-crc.\0\0\0\x22"
            "eXIf" BIG_ENDIAN_TIFF,
            6),
    FILE_OF("RIFFsizeWEBPVP8X\x01\0\0\0--EXIF\x22\0\0\0" LITTLE_ENDIAN_TIFF, 8),
    FILE_OF("\xFF\xD8\xFF\xDA\0\x02\xFF\xE1\0\x2A"
            "Exif\0\0" BIG_ENDIAN_TIFF,
            1),
    FILE_OF("GIF89a", 1),
};

static void the_tag_is_found_in_each_format_and_a_cut_file_has_none(void **state) {
    (void)state;
    for (size_t i = 0; i < sizeof FILES / sizeof *FILES; i++) {
        assert_int_equal(exif_orientation((const uint8_t *)FILES[i].bytes, FILES[i].size),
                         FILES[i].orientation);
        for (size_t size = 1; size < FILES[i].size - 2; size++) {
            uint8_t *cut = malloc(size); // So that a sanitizer sees a read past its end.
            assert_non_null(cut);
            assert_int_equal(exif_orientation(memcpy(cut, FILES[i].bytes, size), size), 1);
            free(cut);
        }
    }
}

static void all_eight_orientations_come_out_upright(void **state) {
    (void)state;
    // How a picture with the rows 1 2 3 and 4 5 6 is stored.
    static const uint32_t stored[8][6] = {
        {1, 2, 3, 4, 5, 6}, {3, 2, 1, 6, 5, 4}, {6, 5, 4, 3, 2, 1}, {4, 5, 6, 1, 2, 3},
        {1, 4, 2, 5, 3, 6}, {3, 6, 2, 5, 1, 4}, {6, 3, 5, 2, 4, 1}, {4, 1, 5, 2, 6, 3}};
    for (int i = 0; i < 8; i++) {
        uint32_t upright[6];
        int width = i < 4 ? 3 : 2, height = 5 - width;
        exif_turn_upright(i + 1, stored[i], upright, &width, &height);
        assert_true(width == 3 && height == 2);
        assert_memory_equal(upright, stored[0], sizeof upright);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_tag_is_found_in_each_format_and_a_cut_file_has_none),
        cmocka_unit_test(all_eight_orientations_come_out_upright),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
