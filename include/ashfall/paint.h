// Painting any part of a world to RGBA pixels.
//
// A cell looks the same in every view that holds it, with any thread count and instruction set.
// So pictures of neighboring rectangles fit together, and fire outside a view still glows into it.
#pragma once

#include "world.h"

enum {
    ASH_MAX_SCALE = 64,
    ASH_MAX_PICTURE_SIDE = 65536, ///< Pixels, after scaling.
};

/// What a picture shows. The color times the light, plus the emission, comes close to the whole.
typedef enum ash_layer {
    ASH_LAYER_PICTURE = 0,  ///< Everything.
    ASH_LAYER_COLOR = 1,    ///< Cells, backdrop and background, unlit. What glows is black.
    ASH_LAYER_EMISSION = 2, ///< Flames and whatever else glows, on black.
    ASH_LAYER_LIGHT = 3,    ///< The light on each cell, where 128 leaves a color as it is.
    ASH_LAYER_OCCLUSION = 4 ///< How much of the red, green and blue light each cell stops.
} ash_layer;

/// Start from ash_default_view, so that new fields get their defaults.
typedef struct ash_view {
    /// The cells to show. They may lie partly or wholly outside the world, where there is only
    /// background.
    int x, y, width, height;
    int scale; ///< Pixels on each side of a cell, from 1 to ASH_MAX_SCALE.

    /// The background at the world's top and bottom, as 0xRRGGBBAA; it shades from one to the
    /// other. Set both to 0 for a transparent picture.
    uint32_t background_top, background_bottom;
    bool glow;    ///< Fire, and whatever else has `glow`, lights what is around it.
    bool thermal; ///< Colors matter by its temperature, and ignores light and `layer`.
    /// The light in liquid moves even at rest. Without it, a still lake never needs repainting.
    bool shimmer;
    ash_layer layer; ///< The last three are opaque, whatever the background.
} ash_view;

/// The whole world, or its live area, at scale 1, with glow, on an opaque night sky.
ASH_API ash_view ash_default_view(const ash_world *world);

/// Paints width × scale by height × scale pixels, each four bytes in the order R, G, B, A, with
/// straight (not premultiplied) alpha. Rows go from the top and start `stride` bytes apart.
///
/// It never changes what happens in the world, but uses its threads and keeps working memory in it.
/// It fails with ASH_ERROR_ARGUMENT (a null pointer, a negative size, a scale below 1 or a stride
/// shorter than a row), ASH_ERROR_LIMIT or ASH_ERROR_MEMORY, and then leaves the pixels alone.
ASH_API ash_status ash_world_paint(ash_world *world, const ash_view *view, void *pixels,
                                   size_t stride);
