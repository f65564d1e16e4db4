// Finds the parts of a view that may look different since the last call.
//
// A chunk's picture changes in three ways: its cells change, which marks it dirty; it holds gas,
// embers, liquid or glowing matter, which are animated; or its foam or the overlay above it
// changes, which shows in a hash. The changed chunks are then widened by the distance that light
// travels. Under a light field that is further than most views are wide, so there any change in
// range counts for the whole view.
#include "ashfall/light.h"
#include "ashfall/queries.h"
#include "paint/anywhere.h"
#include "paint/overlay.h"
#include "world/world.h"

// How far a change can show: a rule writes a little past its dirty chunk, and light goes further.
enum { SPREAD = LONGEST_FALL + LIGHT_REACH + LIGHT_BLOCK };
enum { SPREAD_BANDS = (SPREAD + CHUNK_HEIGHT - 1) / CHUNK_HEIGHT };
_Static_assert((int)SPREAD <= (int)CHUNK_WIDTH, "a change must not carry past the next column");

_Static_assert((int)LIQUID_DEPTH + DEPTH_ROWS <= (int)SPREAD - LONGEST_FALL,
               "matter shades the liquid below it");
_Static_assert(GLOW_DRIFT_TICKS % SHIMMER_TICKS == 0, "a chunk has one period for both");

typedef struct tracked_chunk {
    uint64_t overlay, new_overlay; // Hashes of its foam and of the overlay's cells in it.
    uint8_t period;                // Ticks between the frames of its animation; 0 if it has none.
    bool changed;
} tracked_chunk;

// One allocation, which the world releases.
typedef struct ash_change_tracker {
    ash_view view;
    int64_t tick;
    bool has_heat;
    uint64_t lights; // A hash of the lighting, the lamps and the backdrop.
    ash_offset origin;
    ash_bounds range; // Of columns and bands: the view's, and those that can shine into it.
    tracked_chunk chunks[];
} ash_change_tracker;

static tracked_chunk *chunk_at(ash_change_tracker *tracker, int column, int band) {
    const ash_bounds range = tracker->range;
    return &tracker->chunks[(band - range.top) * bounds_columns(range) + column - range.left];
}

static bool views_match(const ash_view *a, const ash_view *b) {
    return a->x == b->x && a->y == b->y && a->width == b->width && a->height == b->height &&
           a->scale == b->scale && a->background_top == b->background_top &&
           a->background_bottom == b->background_bottom && a->glow == b->glow &&
           a->thermal == b->thermal && a->shimmer == b->shimmer && a->layer == b->layer;
}

static ash_bounds chunks_of(ash_bounds area) {
    return (ash_bounds){area.left / CHUNK_WIDTH, area.top / CHUNK_HEIGHT, area.right / CHUNK_WIDTH,
                        area.bottom / CHUNK_HEIGHT};
}

static ash_bounds widened(ash_bounds range) {
    return (ash_bounds){range.left - 1, range.top - SPREAD_BANDS, range.right + 1,
                        range.bottom + SPREAD_BANDS};
}

static void drop_tracker(ash_world *world) {
    ash_release(&world->def.allocator, world->tracker);
    world->tracker = NULL;
}

// A cell can shade a view from as far off as a lamp reaches, and from any height above it.
static ash_bounds range_of(const ash_world *world, const ash_view *view, ash_bounds area) {
    const ash_chunks *chunks = &world->grid.chunks;
    if (ash_view_is_lit(world, view)) {
        area = bounds_grown(area, world->lights.lamps.count ? LAMP_MARGIN : FIELD_MARGIN);
        if (ash_world_lighting(world).sky > 0) area.top = 0;
    }
    return bounds_shared(widened(chunks_of(area)),
                         (ash_bounds){0, 0, chunks->column_count - 1, chunks->band_count - 1});
}

static uint64_t hash_color(uint64_t sum, ash_color color) {
    return random_at(sum, color.r << 8 | color.g, color.b);
}

static uint64_t hash_floats(uint64_t sum, const float *values, int count) {
    for (int i = 0; i < count; i++) sum = random_mix(sum, float_bits(values[i]));
    return sum;
}

// False for want of memory.
static bool hash_lights(const ash_world *world, const ash_view *view, ash_bounds area,
                        uint64_t *sum) {
    const ash_lighting now = ash_world_lighting(world);
    *sum = random_at(0, now.horizon, ash_view_is_lit(world, view) + 2 * !world->lights.lamps.count);
    *sum = hash_floats(*sum, (float[]){now.ambient, now.sky}, 2);
    *sum = hash_color(hash_color(*sum, now.ambient_color), now.sky_color);
    *sum = hash_color(hash_color(*sum, now.sky_top), now.sky_bottom);
    for (size_t i = 0; i < world->lights.backdrops.count; i++)
        *sum = random_mix(*sum, world->lights.backdrops.items[i].digest);
    ash_beam_list beams = {0};
    const bool listed = !ash_view_is_lit(world, view) || ash_list_beams(&beams, world, area);
    for (size_t i = 0; i < beams.count; i++) {
        const ash_beam *beam = &beams.items[i];
        *sum = hash_floats(*sum + beam->traced,
                           (float[]){beam->x, beam->y, beam->reach, beam->cone}, 4);
        *sum = hash_floats(hash_floats(*sum, beam->color, 3), beam->direction, 2);
    }
    ash_release(&world->def.allocator, beams.items);
    return listed;
}

static ash_change_tracker *start_tracker(ash_world *world, const ash_view *view, ash_bounds area,
                                         uint64_t lights) {
    const ash_bounds range = range_of(world, view, area);
    const size_t count = (size_t)bounds_columns(range) * (size_t)bounds_rows(range);
    drop_tracker(world);
    ash_change_tracker *const tracker =
        ash_allocate(&world->def.allocator, 1, sizeof *tracker + count * sizeof *tracker->chunks);
    if (tracker)
        *tracker = (ash_change_tracker){*view,  world->tick,        grid_has_heat(&world->grid),
                                        lights, world->grid.origin, range};
    return world->tracker = tracker;
}

static uint8_t animation_period(const ash_grid *grid, bool shimmer, int column, int band) {
    uint8_t signs = 0; // A gas's rank is negative, and TAG_BURNING is the same bit.
    uint8_t hot = 0, liquid = 0;
    for (int y = band * CHUNK_HEIGHT; y < min_int((band + 1) * CHUNK_HEIGHT, grid->height); y++) {
        const ptrdiff_t at = grid_index(grid, column * CHUNK_WIDTH, y);
        for (int i = 0; i < CHUNK_WIDTH; i++)
            signs |= grid->plane[PLANE_RANK][at + i] | grid->plane[PLANE_TAG][at + i];
        for (int i = 0; i < CHUNK_WIDTH; i++) liquid |= rank_is_liquid(grid_rank(grid, at + i));
        if (!grid_has_heat(grid)) continue;
        for (int i = 0; i < CHUNK_WIDTH; i++)
            hot |= (int8_t)grid->plane[PLANE_HEAT_HIGH][at + i] >= GLOW_FAINT;
    }
    return signs & TAG_BURNING ? 1 : liquid && shimmer ? SHIMMER_TICKS : hot ? GLOW_DRIFT_TICKS : 0;
}

static bool hash_overlay(ash_world *world, ash_change_tracker *tracker, ash_bounds area) {
    ash_overlay overlay;
    if (!ash_view_overlay(world, &tracker->view, &overlay)) return false;
    const int bottom =
        min_int(area.bottom + 1 + ash_overlay_margin(world, &tracker->view), world->grid.height);
    for (int y = max_int(overlay.top, 0); y < bottom; y++) {
        for (size_t i = overlay.starts[y - overlay.top]; i < overlay.starts[y - overlay.top + 1];
             i++) {
            const ash_overlay_cell *item = &overlay.items[i];
            if (!grid_contains(&world->grid, item->x, y)) continue;
            uint64_t *const sum =
                &chunk_at(tracker, item->x / CHUNK_WIDTH, y / CHUNK_HEIGHT)->new_overlay;
            const uint64_t emission = (uint64_t)item->emission.r << 32 |
                                      (uint64_t)item->emission.g << 16 | item->emission.b;
            *sum = random_at(random_mix(*sum + item->pixel, emission), item->x, y);
        }
    }
    ash_release(&world->def.allocator, overlay.starts);
    ash_release(&world->def.allocator, overlay.items);
    return true;
}

// Foam is animated, so its hash takes in the frame. Nodes also color the cells before and above
// them, which is well within SPREAD.
static uint64_t hash_foam(const ash_world *world, int column, int band, uint64_t sum) {
    enum { ROWS = CHUNK_HEIGHT / BLOCK };
    for (int row = band * ROWS; world->currents.regions.count && row < (band + 1) * ROWS; row++) {
        ash_foam_nodes foam;
        if (!ash_find_foam(&world->currents, column, row, &foam)) continue;
        uint64_t words[2];
        memcpy(words, &foam, sizeof foam);
        const int frame = (int)(world->tick & 0xFFFF) / FOAM_DRIFT_TICKS;
        sum = random_at(random_mix(random_mix(sum, words[0]), words[1]), frame, row);
    }
    return sum;
}

static bool has_changed(const ash_band *band, int column) {
    return columns_has(&band->unreported, column) || columns_has(&band->dirty, column);
}

// Gas may have come in from a chunk next door.
static bool is_near_change(const ash_band *band, int column) {
    for (const ash_band *b = band - 1; b <= band + 1; b++)
        for (int c = max_int(column - 1, 0); c <= min_int(column + 1, MAX_CHUNK_COLUMNS - 1); c++)
            if (has_changed(b, c)) return true;
    return false;
}

// Sets each chunk's `changed`, and returns whether any has changed.
static bool find_changed(ash_world *world, ash_change_tracker *tracker, bool fresh) {
    bool any = false;
    const ash_bounds range = tracker->range;
    for (int band = range.top; band <= range.bottom; band++) {
        const ash_band *dirty_chunks = &world->grid.chunks.bands[band];
        const ash_columns occupied = ash_chunks_occupied(&world->grid.chunks, band);
        for (int column = range.left; column <= range.right; column++) {
            tracked_chunk *const chunk = chunk_at(tracker, column, band);
            chunk->new_overlay = hash_foam(world, column, band, chunk->new_overlay);
            chunk->changed =
                has_changed(dirty_chunks, column) || chunk->overlay != chunk->new_overlay ||
                (chunk->period && world->tick / chunk->period != tracker->tick / chunk->period);
            any |= chunk->changed;
            chunk->overlay = chunk->new_overlay;
            chunk->new_overlay = 0;
            if (fresh || is_near_change(dirty_chunks, column))
                chunk->period =
                    columns_has(&occupied, column)
                        ? animation_period(&world->grid, tracker->view.shimmer, column, band)
                        : 0;
        }
    }
    for (int band = range.top; band <= range.bottom; band++)
        world->grid.chunks.bands[band].unreported = (ash_columns){{0}};
    tracker->tick = world->tick;
    return any;
}

static bool is_affected(ash_change_tracker *tracker, int column, int band) {
    const ash_bounds near =
        bounds_shared(widened((ash_bounds){column, band, column, band}), tracker->range);
    for (int b = near.top; b <= near.bottom; b++)
        for (int c = near.left; c <= near.right; c++)
            if (chunk_at(tracker, c, b)->changed) return true;
    return false;
}

typedef struct region_list {
    ash_region *items;
    int count, capacity;
} region_list;

static int64_t area_of(ash_bounds b) {
    return (int64_t)bounds_columns(b) * bounds_rows(b);
}

// The region to merge `added` with, or -1. That is one that it overlaps or extends exactly or, if
// the list is full, the one whose merging adds the least area.
static int region_to_merge(const region_list *list, ash_bounds added) {
    int best = -1;
    int64_t least = list->count < list->capacity ? 1 : INT64_MAX;
    for (int i = list->count; i-- > 0;) {
        const ash_bounds other = region_bounds(list->items[i]);
        if (bounds_meet(other, added)) return i;
        const int64_t waste =
            area_of(bounds_joined(other, added)) - area_of(other) - area_of(added);
        if (waste >= least) continue;
        least = waste;
        best = i;
    }
    return best;
}

static void add_region(region_list *list, ash_bounds added) {
    for (int i; (i = region_to_merge(list, added)) >= 0;) {
        added = bounds_joined(added, region_bounds(list->items[i]));
        list->items[i] = list->items[--list->count];
    }
    list->items[list->count++] =
        (ash_region){added.left, added.top, bounds_columns(added), bounds_rows(added)};
}

static void list_changes(ash_change_tracker *tracker, ash_bounds area, region_list *list) {
    const ash_bounds shown = chunks_of(area);
    for (int band = shown.top; band <= shown.bottom; band++) {
        for (int column = shown.left; column <= shown.right; column++) {
            const int first = column;
            while (column <= shown.right && is_affected(tracker, column, band)) column++;
            if (column == first) continue;
            add_region(list, (ash_bounds){max_int(first * CHUNK_WIDTH, area.left),
                                          max_int(band * CHUNK_HEIGHT, area.top),
                                          min_int(column * CHUNK_WIDTH - 1, area.right),
                                          min_int((band + 1) * CHUNK_HEIGHT - 1, area.bottom)});
        }
    }
}

// When out of memory it drops the tracker, and so reports the whole view.
int ash_take_grid_changes(ash_world *world, const ash_view *view, ash_region *regions,
                          int capacity) {
    const ash_bounds area = ash_visible_area(&world->grid, view);
    ash_change_tracker *tracker = world->tracker;
    uint64_t lights;
    const bool hashed = hash_lights(world, view, area, &lights);
    const bool fresh =
        !tracker || tracker->lights != lights || tracker->origin.x != world->grid.origin.x ||
        tracker->origin.y != world->grid.origin.y || !views_match(&tracker->view, view) ||
        tracker->has_heat != grid_has_heat(&world->grid);
    if (fresh) tracker = start_tracker(world, view, area, lights);
    const bool known =
        hashed && tracker && (bounds_are_empty(area) || hash_overlay(world, tracker, area));
    const bool any = known && find_changed(world, tracker, fresh);
    if (!known) drop_tracker(world);
    if (fresh || !known || (any && ash_view_is_lit(world, view))) {
        regions[0] = (ash_region){view->x, view->y, view->width, view->height};
        return view->width && view->height;
    }
    region_list list = {regions, 0, min_int(capacity, ASH_MAX_CHANGES)};
    if (any && !bounds_are_empty(area)) list_changes(tracker, area, &list);
    return list.count;
}

ash_status ash_world_repaint(ash_world *world, const ash_view *view, void *pixels, size_t stride,
                             ash_region *regions, int capacity, int *count) {
    if (count) *count = 0;
    if (!world || !view || !pixels || !regions || capacity < 1 || !count) return ASH_ERROR_ARGUMENT;
    ash_status status = ash_check_view(view, stride);
    if (status) return status;
    *count = ash_world_take_changes(world, view, regions, capacity);
    for (int i = 0; i < *count && !status; i++) {
        ash_view part = *view;
        part.x = regions[i].x;
        part.y = regions[i].y;
        part.width = regions[i].width;
        part.height = regions[i].height;
        const size_t offset =
            (size_t)(part.y - view->y) * stride + (size_t)(part.x - view->x) * sizeof(ash_pixel);
        status =
            ash_world_paint(world, &part, (char *)pixels + offset * (size_t)view->scale, stride);
    }
    if (status) drop_tracker(world);
    return status;
}
