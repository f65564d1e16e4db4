// A palette file, and a fire that burns in its colors. The same bytes are the fire's text.
#include "fuzz.h"

enum { WIDTH = 24, HEIGHT = 16 };

static void burn(const ash_palette *palette, const uint8_t *data, size_t size) {
    ash_fire_def def = ash_default_fire_def();
    def.width = WIDTH;
    def.height = HEIGHT;
    def.kind = size & 1;
    def.classic = size & 2;
    ash_error error = {0};
    ash_fire *const fire = ash_fire_create(&def, &error);
    require_ok(ash_fire_set_palette(fire, palette, &error), &error);
    char text[32] = "";
    memcpy(text, data, size < sizeof text ? size : sizeof text - 1);
    if (ash_fire_set_text(fire, text, &error)) require_explained(&error);
    ash_fire_step(fire);
    uint8_t pixels[HEIGHT][4 * WIDTH];
    REQUIRE(!ash_fire_paint(fire, size >> 2 & 1, *pixels, sizeof *pixels));
    ash_fire_destroy(fire);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    ash_palette palette = {0};
    ash_error error = {0};
    if (ash_palette_parse(&palette, (const char *)data, size, "fuzz.gpl", &error)) {
        require_explained(&error);
        REQUIRE(palette.count == 0);
        return 0;
    }
    REQUIRE(palette.count >= 2 && palette.count <= ASH_MAX_PALETTE_COLORS);
    ash_palette_sort(&palette);
    burn(&palette, data, size);
    return 0;
}
