// Plain drawing, FILL_LANES cells at a time. Rows are padded, so lanes past the edge can be read.
#include "bodies/field.h"
#include "world/brush.h"

#include <string.h>

typedef uint64_t lane_words __attribute__((vector_size(FILL_LANES)));

static const fill_lanes LANE = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};

static fill_lanes load(const uint8_t *cells) {
    fill_lanes lanes;
    memcpy(&lanes, cells, sizeof lanes);
    return lanes;
}

static void blend(uint8_t *cells, fill_lanes chosen, fill_lanes values) {
    const fill_lanes blended = (load(cells) & ~chosen) | (values & chosen);
    memcpy(cells, &blended, sizeof blended);
}

static bool any(fill_lanes mask) {
    return ((lane_words)mask)[0] | ((lane_words)mask)[1];
}

static inline ash_grid_cell unshaded(const ash_brush *b, ash_material material) {
    return cell_make(b->world->materials, material, &(ash_rng){0});
}

static const fill_lanes *all_of(ash_brush *b, ash_material material) {
    if (material == b->fresh_material) return b->fresh;
    const ash_grid_cell cell = unshaded(b, b->fresh_material = material);
    for (int p = 0; p < PLANE_COUNT; p++) b->fresh[p] = (fill_lanes){0} + (int8_t)cell.plane[p];
    return b->fresh;
}

// The fresh cells for a stamp's `part`, in its lanes, or NULL. Those that it leaves alone are taken
// out of `chosen`. `mixed` is room for the result.
static const fill_lanes *from_stamp(ash_brush *b, ash_run part, int y, fill_lanes *chosen,
                                    fill_lanes *mixed) {
    const ash_shape *stamp = &b->command->shape;
    const ash_material *cells = &stamp->cells[shape_stamp_index(stamp, part.first, y)];
    const int count = part.last - part.first + 1;
    if (count == FILL_LANES && !memcmp(cells, cells + 1, (FILL_LANES - 1) * sizeof *cells))
        return cells[0] == ASH_NO_MATERIAL ? NULL : all_of(b, cells[0]);

    uint8_t planes[PLANE_COUNT][FILL_LANES] = {{0}}, drawn[FILL_LANES] = {0};
    for (int i = 0, lane = part.first % FILL_LANES; i < count; i++, lane++) {
        const ash_grid_cell cell = unshaded(b, material_or_air(cells[i]));
        for (int p = 0; p < PLANE_COUNT; p++) planes[p][lane] = cell.plane[p];
        drawn[lane] = cells[i] != ASH_NO_MATERIAL;
    }
    *chosen &= load(drawn) != 0;
    return memcpy(mixed, planes, sizeof planes);
}

// The same cells as brush.c picks for a density.
static fill_lanes picked(const ash_brush *b, ash_run part, int y) {
    uint8_t passed[FILL_LANES] = {0};
    for (int x = part.first; x <= part.last; x++)
        passed[(unsigned)x % FILL_LANES] =
            rng_chance(&(ash_rng){brush_random(b, x, y)}, b->density);
    return load(passed) != 0;
}

static fill_lanes shades(const ash_brush *b, int left, int y) {
    // With the key 0 these are page_shades, which cost a stored page nothing.
    const uint64_t key = b->world->def.endless ? 0 : ~b->key;
    const uint64_t bits = grid_random_at(&b->world->grid, key, left, y);
    return (fill_lanes)(lane_words){bits, bits >> 4} & TAG_SHADE;
}

static void note_edits(const ash_brush *b, ash_edit_kind kind, fill_lanes lanes, int left, int y) {
    if (!any(lanes)) return;
    const lane_words words = (lane_words)lanes;
    ash_bodies_note_edits(&b->world->bodies, kind, left, y,
                          top_bits_of(words[0]) | top_bits_of(words[1]) << 8);
}

// `part` lies among the lanes from `left` on.
static void fill_part(ash_brush *b, int left, ash_run part, int y) {
    ash_grid *const grid = &b->world->grid;
    const ash_command *command = b->command;
    fill_lanes chosen =
        (LANE >= (int8_t)(part.first - left)) & (LANE <= (int8_t)(part.last - left));
    fill_lanes mixed[PLANE_COUNT];
    const fill_lanes *fresh = command->shape.kind == ASH_SHAPE_STAMP
                                  ? from_stamp(b, part, y, &chosen, mixed)
                                  : all_of(b, command->material);
    if (!fresh) return;

    const ptrdiff_t at = grid_index(grid, left, y);
    const fill_lanes old = load(grid->plane[PLANE_RANK] + at), matter = fresh[PLANE_RANK] != 0;
    // Air is not written over air, which may have no memory behind it.
    chosen &= command->only_air ? (old == 0) & matter : (old != 0) | matter;
    if (b->density < ASH_CERTAIN && any(chosen)) chosen &= picked(b, part, y);
    if (!any(chosen)) return;

    if (b->damages) {
        const fill_lanes removed = chosen & (old > fresh[PLANE_RANK]);
        note_edits(b, EDIT_REMOVED, removed & (old == RANK_SOLID), left, y);
        note_edits(b, EDIT_SUPPORT_REMOVED, removed & (old == RANK_ANCHOR), left, y);
    }
    fill_lanes tags = fresh[PLANE_TAG] | (shades(b, left, y) & matter);
    if (command->burning) tags |= ((tags & TAG_FUEL) != 0) & (int8_t)TAG_BURNING;
    const ash_plane_set planes = grid->planes;
    EACH_PLANE_UNROLLED(p, planes)
        blend(grid->plane[p] + at, chosen, p == PLANE_TAG ? tags : fresh[p]);
    chunks_mark_dirty(&grid->chunks, left, y);
}

void ash_fill_run(ash_brush *b, ash_run run, int y) {
    for (int left = run.first & -FILL_LANES; left <= run.last; left += FILL_LANES) {
        const ash_run part = {max_int(run.first, left), min_int(run.last, left + FILL_LANES - 1)};
        fill_part(b, left, part, y);
    }
}
