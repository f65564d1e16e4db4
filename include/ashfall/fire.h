// The two classic fires: grids of heat, shown through a palette. They need no world.
//
// The same definition and calls give the same frames, bit for bit, with any thread count and
// instruction set. Reading or painting a fire never changes it.
#pragma once

#include "base.h"

enum {
    ASH_MAX_FIRE_SIDE = 8192,
    ASH_MAX_FIRE_RATE = 120,
    ASH_MAX_FIRE_TEXT = 1024, ///< Bytes.
    ASH_MAX_MASK_SIDE = 16384,
    ASH_MAX_PALETTE_COLORS = 256,
    ASH_MAX_PALETTE_FILE = 1 << 20, ///< Bytes.
};

/// Colors from the coldest, which is the background, to the hottest.
typedef struct ash_palette {
    int count;   ///< From 2 to ASH_MAX_PALETTE_COLORS.
    bool smooth; ///< Blends from each color to the next. Otherwise only these colors appear.
    /// On a transparent background, dim colors are see-through. Otherwise all but the coldest are
    /// opaque.
    bool translucent;
    uint8_t colors[ASH_MAX_PALETTE_COLORS][3]; ///< Red, green, blue.
} ash_palette;

/// The name of a built-in palette, counting from 0; NULL past the last.
ASH_API const char *ash_palette_name(int index);

/// Fills in the built-in palette with this name in any letter case. The error lists the names.
ASH_API ash_status ash_palette_named(ash_palette *palette, const char *name, ash_error *error);

/// Reads the content of a GIMP .gpl or Lospec .hex file, whichever it is, keeping the colors in the
/// file's order. Of over ASH_MAX_PALETTE_COLORS, it keeps that many, evenly spaced. `file` names it
/// in errors. On failure, `palette` is as it was.
ASH_API ash_status ash_palette_parse(ash_palette *palette, const char *text, size_t size,
                                     const char *file, ash_error *error);

/// Orders the colors from dark to light, which makes a ramp of a palette that was not drawn as one.
ASH_API void ash_palette_sort(ash_palette *palette);

typedef enum ash_fire_kind {
    ASH_FIRE_DOOM, ///< Each cell takes the heat of one cell below it: ragged, with crisp pixels.
    ASH_FIRE_BLUR, ///< Each cell averages the cells below it: smooth.
} ash_fire_kind;

/// Start from ash_default_fire_def, so that new fields get their defaults.
typedef struct ash_fire_def {
    ash_fire_kind kind;
    int width, height; ///< Of the frame, in pixels: from 1 to ASH_MAX_FIRE_SIDE.
    /// The original rule, with a cell for each pixel and flames a few dozen rows tall.
    /// `flame_height`, `wind` and `rate` have no effect on it.
    bool classic;
    uint64_t seed;
    /// Above 0 and up to 1: the share of the room above the source that the flames fill.
    float flame_height;
    float wind; ///< From -1, a strong wind to the left, to 1.
    /// The frame rate at which the host will step the fire, up to ASH_MAX_FIRE_RATE. It sets the
    /// pace.
    int rate;
    int loop; ///< A settled fire repeats exactly after this many steps; 0 for never.

    // The rest changes how a fire runs, and never what it looks like.
    int threads; ///< Up to ASH_MAX_THREADS; 0 for one for each processor.
    ash_simd simd;
    ash_allocator allocator;
    ash_job_system jobs; ///< Gets up to `threads` tasks at a time.
} ash_fire_def;

typedef struct ash_fire ash_fire;

/// A 640×480 doom fire with flames 0.7 high and no wind, at 60 frames a second, on one thread.
ASH_API ash_fire_def ash_default_fire_def(void);

/// A cold fire whose source is the bottom edge, switched on; or NULL on failure. Creating and
/// settling are quick, so a window that changes its size makes a new fire.
ASH_API ash_fire *ash_fire_create(const ash_fire_def *def, ash_error *error);

/// Accepts NULL.
ASH_API void ash_fire_destroy(ash_fire *fire);

/// The definition, with `threads` and `simd` resolved, and the current height and wind.
ASH_API ash_fire_def ash_fire_get_def(const ash_fire *fire);

/// Advances one frame.
ASH_API void ash_fire_step(ash_fire *fire);

/// Makes the fire look as if it had always burned with its present source and settings. From here
/// on, a fire with a `loop` is exactly periodic.
ASH_API void ash_fire_settle(ash_fire *fire);

/// These take the ranges of ash_fire_def, and change nothing on failure.
ASH_API ash_status ash_fire_set_flame_height(ash_fire *fire, float flame_height, ash_error *error);
ASH_API ash_status ash_fire_set_wind(ash_fire *fire, float wind, ash_error *error);

/// Switches the source on or off. Without it, every cell cools to 0.
ASH_API void ash_fire_set_source(ash_fire *fire, bool on);

/// Makes a shape the source: a byte for each pixel, from 0 for nothing to 255 for fuel, with rows
/// `stride` bytes apart. A mask of the frame's size is used as it is. Any other is trimmed, and
/// scaled in proportion to fit with room for flames. NULL `mask` brings back the bottom edge.
/// A mask with no fuel is an error. On failure the source is as it was.
ASH_API ash_status ash_fire_set_mask(ash_fire *fire, const uint8_t *mask, int width, int height,
                                     size_t stride, ash_error *error);

/// Makes UTF-8 text the source, centered and as large as fits; "\n" starts a new line. The font has
/// printable ASCII. Any other character is an error that names it.
ASH_API ash_status ash_fire_set_text(ash_fire *fire, const char *text, ash_error *error);

/// Spreads a palette over the fire's range of heat. NULL restores the default palette.
ASH_API ash_status ash_fire_set_palette(ash_fire *fire, const ash_palette *palette,
                                        ash_error *error);

/// The highest heat: 37 for the classic doom fire, and 255 for the others.
ASH_API int ash_fire_max_heat(const ash_fire *fire);

/// Writes the frame as a byte of heat for each pixel, top row first, rows `stride` bytes apart.
/// It fails for a null buffer, or a stride that is shorter than a row.
ASH_API ash_status ash_fire_read_heat(const ash_fire *fire, uint8_t *heat, size_t stride);

typedef enum ash_fire_background {
    ASH_FIRE_OPAQUE,      ///< The palette's coldest color.
    ASH_FIRE_TRANSPARENT, ///< Straight alpha, not premultiplied.
} ash_fire_background;

/// Writes the frame as red, green, blue and alpha bytes. `stride` is as for ash_fire_read_heat.
ASH_API ash_status ash_fire_paint(const ash_fire *fire, ash_fire_background background,
                                  uint8_t *pixels, size_t stride);

/// Writes the 256 RGBA colors (1,024 bytes) that ash_fire_paint gives to the heat values. With
/// ash_fire_read_heat they make an indexed image, for a GIF or a shader.
ASH_API void ash_fire_get_colors(const ash_fire *fire, ash_fire_background background,
                                 uint8_t *colors);
