// The overlay: single cells drawn over the grid, for flyers, characters, sprites, seams and ropes.
//
// A counting sort puts them in row order, so each source is walked twice: once to count its cells,
// and once to place them. What is added first is drawn last.
#pragma once

#include "paint/frame.h"

struct ash_bodies;

typedef struct ash_overlay_builder {
    ash_bounds area;
    ash_overlay overlay; // Its `items` is NULL during the counting pass.
} ash_overlay_builder;

static inline void overlay_add(ash_overlay_builder *builder, int y, ash_overlay_cell item) {
    if (!bounds_hold(builder->area, item.x, y)) return;
    size_t *const start = &builder->overlay.starts[y - builder->overlay.top];
    if (builder->overlay.items) {
        builder->overlay.items[--*start] = item;
    } else {
        ++*start;
    }
}

void ash_overlay_bodies(ash_overlay_builder *builder, const struct ash_bodies *bodies,
                        const ash_frame *frame);

struct ash_characters;
void ash_overlay_characters(ash_overlay_builder *builder, const struct ash_characters *characters,
                            const ash_cell_palette *palette, int clock);

// The circuits must be up to date.
struct ash_circuits;
void ash_overlay_electricity(ash_overlay_builder *builder, const struct ash_circuits *circuits,
                             const ash_frame *frame);
struct ash_combat;
void ash_overlay_shots(ash_overlay_builder *builder, const struct ash_combat *combat);

// Whether painting the view takes a light field.
bool ash_view_is_lit(const ash_world *world, const ash_view *view);

// How far round a view its overlay goes.
int ash_overlay_margin(const ash_world *world, const ash_view *view);

// Builds the overlay for a view that is partly in the world. On success the caller releases its two
// arrays.
bool ash_view_overlay(ash_world *world, const ash_view *view, ash_overlay *overlay);
