// Carries out the matches of a band.
#include "patterns/patterns.h"
#include "rules/visit.h"

// A match's pattern, laid on the grid.
typedef struct placed_pattern {
    const ash_cell_pattern *pattern;
    ash_material owner;
    ash_offset offsets[SPOT_COUNT]; // Of the spots that it writes.
} placed_pattern;

// Returns those of the `cells` that write no cell that is written already, and notes what they
// write. They must not overlap each other.
static uint64_t claim(const ash_grid *grid, const placed_pattern *placed, uint64_t *own_word,
                      uint64_t cells) {
    const ptrdiff_t stride = (ptrdiff_t)written_stride(grid);
    for (uint64_t spots = pattern_written(placed->pattern); spots;) {
        const ash_offset offset = placed->offsets[take_lowest_bit(&spots)];
        const uint64_t *const word = own_word + offset.y * stride;
        cells &= ~(offset.x < 0   ? word[0] << 1 | word[-1] >> 63
                   : offset.x > 0 ? word[0] >> 1 | word[1] << 63
                                  : word[0]);
    }
    for (uint64_t spots = pattern_written(placed->pattern); spots;) {
        const ash_offset offset = placed->offsets[take_lowest_bit(&spots)];
        uint64_t *const word = own_word + offset.y * stride;
        word[0] |= offset.x < 0 ? cells >> 1 : cells << offset.x;
        if (offset.x) word[offset.x] |= offset.x < 0 ? cells << 63 : cells >> 63;
    }
    return cells;
}

static ptrdiff_t index_of(const ash_visit *visit, const placed_pattern *placed, int spot) {
    return visit->at + grid_index(visit->grid, placed->offsets[spot].x, placed->offsets[spot].y);
}

// Whether the collapse must hear that a cell is replaced. An anchor that leaves by its own rule was
// no support, or a bee would bring down each floating platform that it brushed against.
static inline bool is_terrain(const ash_grid *grid, const placed_pattern *placed, ptrdiff_t at) {
    const int rank = grid_rank(grid, at);
    return (rank == RANK_SOLID) |
           ((rank == RANK_ANCHOR) & (grid_material(grid, at) != placed->owner));
}

static inline void put(const ash_visit *visit, const placed_pattern *placed, ptrdiff_t at,
                       ash_grid_cell cell) {
    if (cell_rank(cell) == RANK_SOLID || is_terrain(visit->grid, placed, at)) {
        visit_put(visit, at, &cell);
    } else {
        grid_put(visit->grid, at, cell);
    }
}

// A material with no temperature of its own takes that of the cell that it replaces.
static inline void replace(ash_visit *visit, const placed_pattern *placed, ptrdiff_t at,
                           ash_material material) {
    const ash_grid_cell cell = cell_make(visit->materials, material, &visit->rng);
    const bool takes_heat = grid_has_heat(visit->grid) && !cell_heat(cell);
    put(visit, placed, at, takes_heat ? cell_with_heat(cell, grid_heat(visit->grid, at)) : cell);
}

static void put_counter(const ash_visit *visit, ptrdiff_t at, int counter) {
    if (!visit_props(visit, at)->has_counter) return;
    visit->sweep->rules->grid->planes |= 1u << PLANE_COUNTER;
    visit->grid->plane[PLANE_COUNTER][at] = (uint8_t)counter;
}

// The partner is what the first cell that it replaces, other than the owner's, was.
static void report(const ash_visit *visit, const placed_pattern *placed) {
    ash_material other = ASH_NO_MATERIAL;
    for (uint64_t spots = pattern_written(placed->pattern); spots && other == ASH_NO_MATERIAL;) {
        other = grid_material(visit->grid, index_of(visit, placed, take_lowest_bit(&spots)));
        if (other == placed->owner) other = ASH_NO_MATERIAL;
    }
    happenings_add_reaction(&visit->grid->happenings, visit->x, visit->y, placed->owner, other);
}

static void swap(const ash_visit *visit, const placed_pattern *placed) {
    uint64_t spots = placed->pattern->swapped;
    const ptrdiff_t one = index_of(visit, placed, take_lowest_bit(&spots));
    const ptrdiff_t other = index_of(visit, placed, take_lowest_bit(&spots));
    const ash_grid_cell kept = grid_get(visit->grid, one);
    put(visit, placed, one, grid_get(visit->grid, other));
    put(visit, placed, other, kept);
}

static void act(ash_visit *visit, const placed_pattern *placed) {
    const ash_cell_pattern *const pattern = placed->pattern;
    const int base = pattern->counter < 0 ? grid_counter(visit->grid, visit->at) : pattern->counter;
    const int counter = clamp_int(base + pattern->add, 0, MAX_COUNTER);
    uint8_t *const tags = visit->grid->plane[PLANE_TAG];
    const int faces = (tags[visit->at] ^ pattern->turns) & TAG_FACES_LEFT;
    if (pattern->report) report(visit, placed);
    if (pattern->turns && grid_rank(visit->grid, visit->at) != RANK_AIR)
        tags[visit->at] ^= TAG_FACES_LEFT;
    if (pattern_writes_counter(pattern)) put_counter(visit, visit->at, counter);
    for (uint64_t spots = pattern->made; spots;) {
        const int spot = take_lowest_bit(&spots);
        const ptrdiff_t at = index_of(visit, placed, spot);
        const ash_material material =
            pattern_material(outcome_pick(&pattern->becomes[spot], &visit->rng), placed->owner);
        if (material == ASH_NO_MATERIAL) continue;
        replace(visit, placed, at, material);
        if (counter) put_counter(visit, at, counter);
        if (pattern->mirror == MIRROR_FACING &&
            visit->materials->properties[material].pattern_count)
            tags[at] = (uint8_t)((tags[at] & ~TAG_FACES_LEFT) | faces);
    }
    if (pattern->swapped) swap(visit, placed);
}

// Whether a pattern only turns the cell itself into one material, as a cellular automaton's do.
static bool only_replaces(const ash_cell_pattern *pattern) {
    return pattern->made == 1 << SPOT_SELF && pattern->becomes[SPOT_SELF].below[0] == ASH_CERTAIN &&
           !pattern->swapped && !pattern->turns && !pattern->report &&
           !pattern_writes_counter(pattern) && pattern->mirror != MIRROR_FACING;
}

// Does for such a pattern what `act` would, a plane at a time. Returns the cells that need `act`.
static uint64_t replace_row(const ash_visit *visit, const placed_pattern *placed, ptrdiff_t start,
                            uint64_t key, uint64_t cells) {
    const ash_grid *const grid = visit->grid;
    const ash_material material =
        pattern_material(placed->pattern->becomes[SPOT_SELF].material[0], placed->owner);
    const ash_grid_cell cell = cell_make(visit->materials, material, &(ash_rng){0});
    const bool notes_edits = visit->sweep->rules->notes_edits;
    if (visit->materials->properties[material].has_counter ||
        (notes_edits && cell_rank(cell) == RANK_SOLID))
        return cells;
    uint8_t xs[CHUNK_WIDTH];
    int count = 0;
    for (uint64_t left = cells; left;) {
        const int x = take_lowest_bit(&left);
        if (notes_edits && is_terrain(grid, placed, start + x)) continue;
        xs[count++] = (uint8_t)x;
        cells &= ~((uint64_t)1 << x);
    }
    const bool keeps_heat = material != ASH_AIR && !cell_heat(cell);
    EACH_PLANE(p, grid->planes & ~(keeps_heat ? (unsigned)PLANES_HEAT : 0)) {
        uint8_t *const row = grid->plane[p] + start;
        const uint8_t value = cell.plane[p];
        for (int i = 0; i < count; i++) row[xs[i]] = value;
    }
    const uint8_t *const shades = noise_stream(&visit->sweep->rules->noise, key, STREAM_SLIDING);
    uint8_t *const tags = grid->plane[PLANE_TAG] + start;
    for (int i = 0; material != ASH_AIR && i < count; i++) tags[xs[i]] |= shades[xs[i]] & TAG_SHADE;
    return cells;
}

static void apply_match(ash_visit *visit, const ash_match *match, uint64_t *written) {
    placed_pattern placed = {
        .pattern = &visit->materials->properties[match->owner].patterns[match->pattern],
        .owner = match->owner};
    const uint32_t spots = pattern_written(placed.pattern);
    for (uint64_t left = spots; left;) {
        const int spot = take_lowest_bit(&left);
        placed.offsets[spot] = spot_offset(spot, match->orientation);
    }
    uint64_t *const word =
        written_word(visit->grid, written, match->left, match->y - visit->sweep->top);
    // Where each match writes one cell, no two in a row overlap.
    const bool apart = !(spots & (spots - 1));
    const uint64_t key = grid_random_at(visit->grid, visit->key, match->left, match->y);
    uint64_t cells = apart ? claim(visit->grid, &placed, word, match->cells) : match->cells;
    if (only_replaces(placed.pattern))
        cells =
            replace_row(visit, &placed, grid_index(visit->grid, match->left, match->y), key, cells);
    visit->y = match->y;
    while (cells) {
        const int x = take_lowest_bit(&cells);
        if (!apart && !claim(visit->grid, &placed, word, (uint64_t)1 << x)) continue;
        visit->x = match->left + x;
        visit->at = grid_index(visit->grid, visit->x, visit->y);
        visit->rng = rng_for(key, x);
        act(visit, &placed);
    }
}

// Matching has marked the chunks dirty.
void ash_apply_matches(ash_rules *rules, int band, const ash_match *matches, size_t count,
                       uint64_t *written) {
    ash_sweep sweep = {.rules = rules,
                       .grid = rules->grid,
                       .work = &rules->bands[band],
                       .band = band,
                       .top = band * CHUNK_HEIGHT};
    ash_visit visit = visits_begin(&sweep, FOR_PATTERNS);
    visit.key = sweep_key(&sweep, FOR_PATTERNS); // apply_match adds the world position itself.
    for (size_t i = 0; i < count; i++) {
        const ptrdiff_t ahead =
            grid_index(rules->grid, matches[i].left + CHUNK_WIDTH, matches[i].y);
        EACH_PLANE(p, rules->grid->planes) __builtin_prefetch(rules->grid->plane[p] + ahead);
        apply_match(&visit, &matches[i], written);
    }
}
