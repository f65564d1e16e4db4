// Looking at a world.
#include "bodies/packing.h"
#include "world/paging.h"
#include "world/window.h"

#include <string.h>

ash_cell ash_world_cell(const ash_world *world, int x, int y) {
    if (!world || !(world = view_of_cell(world, &x, &y)))
        return (ash_cell){.material = ASH_NO_MATERIAL, .temperature = ASH_ROOM_TEMPERATURE};
    const ash_grid_cell cell = grid_get(&world->grid, grid_index(&world->grid, x, y));
    const int full_life = world->materials->properties[cell_material(cell)].life;
    const int motion = cell_rank(cell) < RANK_BODY ? cell.plane[PLANE_MOTION] : 0;
    const int speed = motion & MOTION_SPEED;
    const bool falling = rank_falls(cell_rank(cell)) && speed != SPEED_LANDED;
    const ash_flow flow = cell_rank(cell) != RANK_AIR && cell_rank(cell) < RANK_POWDER
                              ? ash_currents_at(&world->currents, (float)x + 0.5f, (float)y + 0.5f)
                              : (ash_flow){0};
    return (ash_cell){
        .material = cell_material(cell),
        .burning = tag_is_alight(cell.plane[PLANE_TAG]),
        .life = full_life ? (float)cell.plane[PLANE_LIFE] / (float)full_life : 1,
        .vx = flow.vx + (float)(!!(motion & MOTION_RIGHT) - !!(motion & MOTION_LEFT)),
        .vy = flow.vy + (falling ? (float)speed / 2 : 0),
        .temperature = heat_celsius(
            grid_felt_heat(&world->grid, world->materials, grid_index(&world->grid, x, y))),
    };
}

typedef struct reading {
    ash_region region;
    void *values; // One for each cell of the region.
} reading;

static void read_materials(void *context, const ash_world *view, ash_bounds part) {
    const reading *r = context;
    const ash_grid grid = view->grid; // A copy, which the compiler knows that `cells` is not.
    for (int y = part.top; y <= part.bottom; y++) {
        ash_material *cell =
            (ash_material *)r->values + region_index_of(r->region, &grid, part.left, y);
        for (int x = part.left; x <= part.right; x++)
            *cell++ = grid_material(&grid, grid_index(&grid, x, y));
    }
}

static size_t region_size(ash_region region) {
    return (size_t)max_int(region.width, 0) * (size_t)max_int(region.height, 0);
}

void ash_world_read(const ash_world *world, int x, int y, int width, int height,
                    ash_material *cells) {
    if (!world || !cells) return;
    reading r = {{x, y, width, height}, cells};
    if (!bounds_cover(grid_area(&world->grid), region_bounds(r.region)))
        for (size_t i = 0; i < region_size(r.region); i++) cells[i] = ASH_NO_MATERIAL;
    const ash_shape rect = rect_in_world(world, r.region);
    ash_each_view(world, &rect, read_materials, &r);
}

static void read_temperatures(void *context, const ash_world *view, ash_bounds part) {
    const reading *r = context;
    const ash_grid *grid = &view->grid;
    for (int y = part.top; y <= part.bottom; y++) {
        float *celsius = (float *)r->values + region_index_of(r->region, grid, part.left, y);
        for (int x = part.left; x <= part.right; x++)
            *celsius++ =
                heat_celsius(grid_felt_heat(grid, view->materials, grid_index(grid, x, y)));
    }
}

void ash_world_read_temperatures(const ash_world *world, int x, int y, int width, int height,
                                 float *celsius) {
    if (!world || !celsius) return;
    reading r = {{x, y, width, height}, celsius};
    for (size_t i = 0; i < region_size(r.region); i++) celsius[i] = ASH_ROOM_TEMPERATURE;
    const ash_shape rect = rect_in_world(world, r.region);
    ash_each_view(world, &rect, read_temperatures, &r);
}

typedef struct totals {
    const ash_grid *grid;
    int64_t *counts;
    int64_t filled, burning;
} totals;

static void count_chunk(const ash_grid *grid, ash_bounds chunk, void *context) {
    totals *const sum = context;
    int64_t *const counts = sum->counts;
    int filled = 0, burning = 0;
    for (int y = chunk.top; y <= chunk.bottom; y++) {
        const ptrdiff_t row = grid_index(grid, 0, y);
        for (ptrdiff_t at = row + chunk.left; at <= row + chunk.right; at++) {
            // Without branches, since matter is often as random as noise. Air's count is replaced
            // later.
            const int rank = grid_rank(grid, at);
            const bool loose = rank != RANK_BODY;
            filled += rank != RANK_AIR;
            burning += loose & tag_is_alight(grid->plane[PLANE_TAG][at]);
            if (counts) counts[grid_material(grid, at)] += loose;
        }
    }
    sum->filled += filled;
    sum->burning += burning;
}

static void count_cells(totals *sum, ash_grid_cell cell, int count) {
    sum->burning += tag_is_alight(cell.plane[PLANE_TAG]) ? count : 0;
    if (sum->counts && cell_has_matter(cell)) sum->counts[cell_material(cell)] += count;
}

static void count_flight(totals *sum, const ash_flight *flight) {
    for (size_t i = 0; i < flight->count; i++) count_cells(sum, flight->items[i].cell, 1);
}

// The grid has counted the part of a page that is live, which starts at the page's corner.
static ash_status count_page(void *context, const ash_block *leaf) {
    totals *const sum = context;
    const ash_page *page = leaf_page(leaf);
    const ash_bounds live = page_part_in(sum->grid, page->column, page->row);
    const int width = bounds_are_empty(live) ? 0 : bounds_columns(live);
    const int height = width ? bounds_rows(live) : 0;
    if (!leaf_has(leaf, PAGE_HAS_CELLS) || width * height == PAGE_AREA) return ASH_OK;
    ash_block *const block = ash_leaf_fetch(leaf, NULL);
    const ash_packed_page *packed = block ? block_bytes(block) : NULL;
    for (int i = 0, at = 0; packed && at < PAGE_AREA; i++) {
        const ash_page_run run = packed_runs(packed)[i];
        int count = run_length(run);
        for (int k = at; k < min_int(at + run_length(run), height * PAGE_SIDE); k++)
            count -= k % PAGE_SIDE < width;
        count_cells(sum, packed_kinds(packed)[run_kind(run)], count);
        at += run_length(run);
    }
    ash_block_release(block);
    return ASH_OK;
}

int64_t ash_world_count(const ash_world *world, int64_t *counts) {
    if (!world) return 0;
    totals sum = {.grid = &world->grid, .counts = counts};
    if (counts) memset(counts, 0, (size_t)world->materials->count * sizeof *counts);
    ash_grid_each_filled_chunk(&world->grid, count_chunk, &sum);
    if (counts) counts[ASH_AIR] = (int64_t)world->grid.width * world->grid.height - sum.filled;
    ash_store_each(world->pages, NULL, count_page, &sum);
    count_flight(&sum, &world->flight);
    count_flight(&sum, &world->waiting_flight);
    EACH_BODY(body, &world->bodies) {
        for (size_t i = 0; i < body_run_count(body); i++)
            count_cells(&sum, body_run(body, i).cell, body_run(body, i).length);
    }
    return sum.burning;
}

ash_world_stats ash_world_get_stats(const ash_world *world) {
    if (!world) return (ash_world_stats){0};
    const int dirty = ash_chunks_count_dirty(&world->grid.chunks);
    // With no dirty chunks, some may still be waiting for the pressure pass, or have a current.
    const int waiting =
        ash_pressure_count_pending(&world->rules.pressure) + (int)world->currents.regions.count;
    const int awake = dirty ? dirty : waiting;
    int awake_bodies = 0;
    EACH_NEAR_BODY(body, &world->bodies) awake_bodies += body_moves(&world->bodies, body);
    return (ash_world_stats){.awake_chunks = awake,
                             .flying_cells = (int)world->flight.count,
                             .bodies = world->bodies.count,
                             .awake_bodies = awake_bodies};
}

const char *ash_event_kind_name(ash_event_kind kind) {
    static const char *const names[] = {"body_damaged",
                                        "body_hit",
                                        "body_split",
                                        "body_shattered",
                                        "body_destroyed",
                                        "terrain_fell",
                                        "joint_broke",
                                        "blast",
                                        "character_hurt",
                                        "character_died",
                                        "character_lit",
                                        "character_put_out",
                                        "lightning",
                                        "character_coated",
                                        "character_ragdoll",
                                        "shot_hit",
                                        "shot_hit_character",
                                        "shot_ended",
                                        "mined"};
    _Static_assert(ASH_COUNT_OF(names) == ASH_EVENT_KIND_COUNT, "each kind has a name");
    return (unsigned)kind < ASH_EVENT_KIND_COUNT ? names[kind] : NULL;
}

const char *ash_cause_name(ash_cause cause) {
    return (unsigned)cause < ASH_CAUSE_COUNT ? ash_cause_words[cause] : NULL;
}

const ash_event *ash_world_events(const ash_world *world, int *count) {
    if (count) *count = world ? (int)world->events.count : 0;
    return world ? world->events.items : NULL;
}
