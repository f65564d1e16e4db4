// Which parts of a view may look different from when it was last asked about.
//
// A chunk's looks follow from its cells, which change only where there was a stir; from the clock,
// if it holds gas, embers or glowing matter; and from the specks over it, of which a sum is kept to
// compare. What has changed is then widened by as far as light carries.
#include "ashfall/queries.h"
#include "paint/specks.h"
#include "world/world.h"

// A rule writes a little past the chunk that it dirties, and light carries on from there.
enum { CARRY = LONGEST_FALL + LIGHT_REACH + LIGHT_BLOCK };
enum { CARRY_BANDS = (CARRY + CHUNK_HEIGHT - 1) / CHUNK_HEIGHT };
_Static_assert((int)CARRY <= (int)CHUNK_WIDTH, "a change must not carry past the next column");

typedef struct watched_chunk {
    uint64_t specks, new_specks;
    uint8_t pace; // Every this many ticks the clock changes its looks; 0 for never.
    bool changed;
} watched_chunk;

// One block, which the world releases.
typedef struct ash_watch {
    ash_view view;
    int64_t tick;
    bool has_heat;
    ash_bounds range; // Of columns and bands: the view's, and those that can shine into it.
    watched_chunk chunks[];
} ash_watch;

static watched_chunk *chunk_at(ash_watch *watch, int column, int band) {
    const ash_bounds range = watch->range;
    return &watch->chunks[(band - range.top) * bounds_columns(range) + column - range.left];
}

static bool views_match(const ash_view *a, const ash_view *b) {
    return a->x == b->x && a->y == b->y && a->width == b->width && a->height == b->height &&
           a->scale == b->scale && a->background_top == b->background_top &&
           a->background_bottom == b->background_bottom && a->glow == b->glow &&
           a->thermal == b->thermal;
}

static ash_bounds chunks_of(ash_bounds area) {
    return (ash_bounds){area.left / CHUNK_WIDTH, area.top / CHUNK_HEIGHT, area.right / CHUNK_WIDTH,
                        area.bottom / CHUNK_HEIGHT};
}

static ash_bounds carried(ash_bounds range) {
    return (ash_bounds){range.left - 1, range.top - CARRY_BANDS, range.right + 1,
                        range.bottom + CARRY_BANDS};
}

static void forget_watch(ash_world *world) {
    ash_release(&world->def.allocator, world->watch);
    world->watch = NULL;
}

static ash_watch *start_watch(ash_world *world, const ash_view *view, ash_bounds area) {
    const ash_chunks *chunks = &world->grid.chunks;
    const ash_bounds range =
        bounds_shared(carried(chunks_of(area)),
                      (ash_bounds){0, 0, chunks->column_count - 1, chunks->band_count - 1});
    const size_t count = (size_t)bounds_columns(range) * (size_t)bounds_rows(range);
    forget_watch(world);
    ash_watch *const watch =
        ash_allocate(&world->def.allocator, 1, sizeof *watch + count * sizeof *watch->chunks);
    if (watch) *watch = (ash_watch){*view, world->tick, grid_has_heat(&world->grid), range};
    return world->watch = watch;
}

static uint8_t pace_of(const ash_grid *grid, int column, int band) {
    uint8_t signs = 0; // A gas's rank is negative, and TAG_BURNING is the same bit.
    uint8_t hot = 0;
    for (int y = band * CHUNK_HEIGHT; y < min_int((band + 1) * CHUNK_HEIGHT, grid->height); y++) {
        const ptrdiff_t at = grid_index(grid, column * CHUNK_WIDTH, y);
        for (int i = 0; i < CHUNK_WIDTH; i++)
            signs |= grid->plane[PLANE_RANK][at + i] | grid->plane[PLANE_TAG][at + i];
        if (!grid_has_heat(grid)) continue;
        for (int i = 0; i < CHUNK_WIDTH; i++)
            hot |= (int8_t)grid->plane[PLANE_HEAT_HIGH][at + i] >= GLOW_FAINT;
    }
    return signs & TAG_BURNING ? 1 : hot ? GLOW_DRIFT_TICKS : 0;
}

static bool sum_specks(ash_world *world, ash_watch *watch, ash_bounds area) {
    ash_specks specks;
    if (!ash_view_specks(world, &watch->view, &specks)) return false;
    const int bottom = min_int(area.bottom + 1 + LIGHT_REACH + LIGHT_BLOCK, world->grid.height);
    for (int y = max_int(specks.top, 0); y < bottom; y++) {
        for (size_t i = specks.starts[y - specks.top]; i < specks.starts[y - specks.top + 1]; i++) {
            const ash_speck *speck = &specks.items[i];
            uint64_t *const sum =
                &chunk_at(watch, speck->x / CHUNK_WIDTH, y / CHUNK_HEIGHT)->new_specks;
            const uint64_t beam =
                (uint64_t)speck->beam.r << 32 | (uint64_t)speck->beam.g << 16 | speck->beam.b;
            *sum = random_at(random_mix(*sum + speck->pixel, beam), speck->x, y);
        }
    }
    ash_release(&world->def.allocator, specks.starts);
    ash_release(&world->def.allocator, specks.items);
    return true;
}

static bool has_news(const ash_band *band, int column) {
    return columns_has(&band->unseen, column) || columns_has(&band->dirty, column);
}

// Gas may have come in from a chunk next door.
static bool is_near_news(const ash_band *band, int column) {
    for (const ash_band *b = band - 1; b <= band + 1; b++)
        for (int c = max_int(column - 1, 0); c <= min_int(column + 1, MAX_CHUNK_COLUMNS - 1); c++)
            if (has_news(b, c)) return true;
    return false;
}

// True if any has.
static bool find_changed(ash_world *world, ash_watch *watch, bool fresh) {
    bool any = false;
    const ash_bounds range = watch->range;
    for (int band = range.top; band <= range.bottom; band++) {
        const ash_band *dirty_chunks = &world->grid.chunks.bands[band];
        const ash_columns occupied = ash_chunks_occupied(&world->grid.chunks, band);
        for (int column = range.left; column <= range.right; column++) {
            watched_chunk *const chunk = chunk_at(watch, column, band);
            chunk->changed =
                has_news(dirty_chunks, column) || chunk->specks != chunk->new_specks ||
                (chunk->pace && world->tick / chunk->pace != watch->tick / chunk->pace);
            any |= chunk->changed;
            chunk->specks = chunk->new_specks;
            chunk->new_specks = 0;
            if (fresh || is_near_news(dirty_chunks, column))
                chunk->pace =
                    columns_has(&occupied, column) ? pace_of(&world->grid, column, band) : 0;
        }
    }
    for (int band = range.top; band <= range.bottom; band++)
        world->grid.chunks.bands[band].unseen = (ash_columns){{0}};
    watch->tick = world->tick;
    return any;
}

static bool is_affected(ash_watch *watch, int column, int band) {
    const ash_bounds near =
        bounds_shared(carried((ash_bounds){column, band, column, band}), watch->range);
    for (int b = near.top; b <= near.bottom; b++)
        for (int c = near.left; c <= near.right; c++)
            if (chunk_at(watch, c, b)->changed) return true;
    return false;
}

typedef struct region_list {
    ash_region *items;
    int count, capacity;
} region_list;

static ash_bounds bounds_of(ash_region r) {
    return (ash_bounds){r.x, r.y, r.x + r.width - 1, r.y + r.height - 1};
}

static int64_t area_of(ash_bounds b) {
    return (int64_t)bounds_columns(b) * bounds_rows(b);
}

// The region that `added` should be joined to, or -1: one that it overlaps or fits exactly, and
// failing that, if there is no room, the one that wastes least.
static int partner_of(const region_list *list, ash_bounds added) {
    int best = -1;
    int64_t least = list->count < list->capacity ? 1 : INT64_MAX;
    for (int i = list->count; i-- > 0;) {
        const ash_bounds other = bounds_of(list->items[i]);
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
    for (int i; (i = partner_of(list, added)) >= 0;) {
        added = bounds_joined(added, bounds_of(list->items[i]));
        list->items[i] = list->items[--list->count];
    }
    list->items[list->count++] =
        (ash_region){added.left, added.top, bounds_columns(added), bounds_rows(added)};
}

static void list_changes(ash_watch *watch, ash_bounds area, region_list *list) {
    const ash_bounds shown = chunks_of(area);
    for (int band = shown.top; band <= shown.bottom; band++) {
        for (int column = shown.left; column <= shown.right; column++) {
            const int first = column;
            while (column <= shown.right && is_affected(watch, column, band)) column++;
            if (column == first) continue;
            add_region(list, (ash_bounds){max_int(first * CHUNK_WIDTH, area.left),
                                          max_int(band * CHUNK_HEIGHT, area.top),
                                          min_int(column * CHUNK_WIDTH - 1, area.right),
                                          min_int((band + 1) * CHUNK_HEIGHT - 1, area.bottom)});
        }
    }
}

// Short of memory it forgets what it knew, and so reports the whole view.
int ash_world_take_changes(ash_world *world, const ash_view *view, ash_region *regions,
                           int capacity) {
    if (!world || !view || !regions || capacity < 1 || ash_check_view(view, SIZE_MAX)) return -1;
    const ash_bounds area = ash_visible_area(&world->grid, view);
    ash_watch *watch = world->watch;
    const bool fresh = !watch || !views_match(&watch->view, view) ||
                       watch->has_heat != grid_has_heat(&world->grid);
    if (fresh) watch = start_watch(world, view, area);
    const bool known = watch && (bounds_are_empty(area) || sum_specks(world, watch, area));
    const bool any = known && find_changed(world, watch, fresh);
    if (!known) forget_watch(world);
    if (fresh || !known) {
        regions[0] = (ash_region){view->x, view->y, view->width, view->height};
        return view->width && view->height;
    }
    region_list list = {regions, 0, min_int(capacity, ASH_MAX_CHANGES)};
    if (any && !bounds_are_empty(area)) list_changes(watch, area, &list);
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
    if (status) forget_watch(world);
    return status;
}
