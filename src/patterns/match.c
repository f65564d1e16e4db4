// Finds where patterns match in a surveyed chunk, and rolls for their chances.
#include "patterns/patterns.h"

// A bit for each cell of a chunk.
typedef struct chunk_bits {
    uint64_t rows[CHUNK_HEIGHT];
} chunk_bits;

enum { KEPT_TAGS = 16 };

typedef struct matcher {
    const ash_rules *rules;
    const ash_survey *survey;
    ash_matches *matches;
    chunk_bits idle; // The cells at which no pattern is to act yet.
    ash_material owner;
    int index; // Among the owner's patterns.
    const ash_cell_pattern *pattern;
    // The cells of the tags that were last asked for, since many patterns name the same few.
    ash_material tags[KEPT_TAGS];
    ash_bitmap *tagged;
} matcher;

static const int ORIENTATION_COUNTS[] = {
    [MIRROR_NONE] = 1, [MIRROR_SIDEWAYS] = 2, [MIRROR_FACING] = 2, [MIRROR_ALL] = ORIENTATIONS};

static void add_cells(ash_bitmap *to, const ash_bitmap *cells) {
    for (int row = 0; row < RINGED_ROWS; row++) to->rows[row] |= cells->rows[row];
    for (int side = 0; side < 2; side++) to->sides[side] |= cells->sides[side];
}

// Whether any cell is left.
static bool remove_cells(ash_bitmap *from, const ash_bitmap *cells) {
    uint64_t left = 0;
    for (int row = 0; row < RINGED_ROWS; row++) left |= from->rows[row] &= ~cells->rows[row];
    for (int side = 0; side < 2; side++) left |= from->sides[side] &= ~cells->sides[side];
    return left;
}

static const ash_bitmap *cells_with_tag(matcher *m, ash_material tag) {
    ash_bitmap *const cells = &m->tagged[tag % KEPT_TAGS];
    if (m->tags[tag % KEPT_TAGS] == tag) return cells;
    m->tags[tag % KEPT_TAGS] = tag;
    *cells = (ash_bitmap){0};
    for (int i = 0; i < m->survey->count; i++) {
        const ash_material material = m->survey->materials[i];
        if (material != ASH_NO_MATERIAL && material_is(m->rules->materials, material, tag))
            add_cells(cells, &m->survey->cells[i]);
    }
    return cells;
}

// Beyond an open edge there is air, and beyond a closed one a solid of no material.
static void add_selected(matcher *m, ash_material selector, ash_bitmap *to) {
    const ash_survey *const survey = m->survey;
    const ash_material wanted = pattern_material(selector, m->owner);
    if (wanted >= ASH_FIRST_TAG) {
        add_cells(to, cells_with_tag(m, wanted));
    } else if (survey->slots[wanted]) {
        add_cells(to, &survey->cells[survey->slots[wanted] - 1]);
    }
    const int outside = survey->slots[ASH_MAX_MATERIALS];
    if (outside && selector == (m->rules->grid->open ? ASH_AIR : ASH_FIRST_TAG + ASH_SOLID))
        add_cells(to, &survey->cells[outside - 1]);
}

// False if there are none.
static bool cells_meeting(matcher *m, const ash_condition *condition, ash_bitmap *cells) {
    ash_bitmap refused = {0};
    const bool all_negated = condition->negated == (1u << condition->count) - 1;
    memset(cells, all_negated ? 0xFF : 0, sizeof *cells);
    for (int i = 0; i < condition->count; i++)
        add_selected(m, condition->selectors[i], condition->negated >> i & 1 ? &refused : cells);
    return remove_cells(cells, &refused);
}

// For each cell of a chunk's row, the bit of the cell at an offset from it.
static inline uint64_t bits_at(const ash_bitmap *cells, int row, int dx, int dy) {
    row += 1 + dy;
    if (dx < 0) return cells->rows[row] << 1 | (cells->sides[0] >> row & 1);
    if (dx > 0) return cells->rows[row] >> 1 | (uint64_t)(cells->sides[1] >> row) << 63;
    return cells->rows[row];
}

// Adds three numbers of one bit, for 64 cells at once.
static inline uint64_t add_bits(uint64_t a, uint64_t b, uint64_t c, uint64_t *carry) {
    *carry = (a & b) | ((a ^ b) & c);
    return a ^ b ^ c;
}

// The cells of a row for which `counts` has the number of their neighbors that are among `cells`.
static uint64_t with_count(const ash_bitmap *cells, int row, uint32_t counts) {
    uint64_t ones[3], twos[4], fours, digits[4];
    for (int dy = -1; dy <= 1; dy++)
        ones[dy + 1] = add_bits(bits_at(cells, row, -1, dy), dy ? bits_at(cells, row, 0, dy) : 0,
                                bits_at(cells, row, 1, dy), &twos[dy + 1]);
    digits[0] = add_bits(ones[0], ones[1], ones[2], &twos[3]);
    const uint64_t odd_twos = add_bits(twos[0], twos[1], twos[2], &fours);
    digits[1] = odd_twos ^ twos[3];
    digits[2] = add_bits(fours, odd_twos & twos[3], 0, &digits[3]);

    uint64_t found = 0;
    for (uint64_t left = counts; left;) {
        const int count = take_lowest_bit(&left);
        uint64_t same = UINT64_MAX;
        for (int d = 0; d < 4; d++) same &= digits[d] ^ ((uint64_t)(count >> d & 1) - 1);
        found |= same;
    }
    return found;
}

static uint64_t within_one_cell(const ash_bitmap *cells, int row) {
    uint64_t near = 0;
    for (int dy = -1; dy <= 1; dy++)
        near |=
            bits_at(cells, row, -1, dy) | bits_at(cells, row, 0, dy) | bits_at(cells, row, 1, dy);
    return near;
}

// What a pattern asks of the cells at one spot.
typedef struct spot_test {
    ash_bitmap cells;
    int spot;
} spot_test;

// The bitmaps of one pattern's conditions, in one chunk.
typedef struct pattern_tests {
    ash_bitmap counted;
    spot_test spots[SPOT_COUNT]; // The cell itself is first.
    int spot_count;
} pattern_tests;

// False if some condition holds nowhere.
static bool prepare_tests(matcher *m, pattern_tests *tests) {
    const uint32_t written = pattern_written(m->pattern);
    tests->spot_count = 0;
    for (int i = 0; i < SPOT_COUNT; i++) {
        const int spot = (SPOT_SELF + i) % SPOT_COUNT;
        if (!m->pattern->conditions[spot].count && !(written >> spot & 1)) continue;
        spot_test *const test = &tests->spots[tests->spot_count++];
        test->spot = spot;
        if (!cells_meeting(m, &m->pattern->conditions[spot], &test->cells)) return false;
        if (written >> spot & 1 && !remove_cells(&test->cells, &m->survey->fixed)) return false;
    }
    return !m->pattern->counts || cells_meeting(m, &m->pattern->counted, &tests->counted) ||
           m->pattern->counts & 1;
}

// Takes out the cells whose counter is out of range, and the orientations that they do not face.
static void test_state(const matcher *m, int row, uint64_t cells, uint64_t *oriented) {
    const ash_grid *const grid = m->rules->grid;
    const ptrdiff_t start = grid_index(grid, m->survey->left, m->survey->top + row);
    const int32_t *const range = m->pattern->counter_range;
    uint64_t in_range = 0, faces_left = 0;
    while (cells) {
        const int x = take_lowest_bit(&cells);
        const int counter = grid_counter(grid, start + x);
        in_range |= (uint64_t)(counter >= range[0] && counter <= range[1]) << x;
        faces_left |= (uint64_t)(grid->plane[PLANE_TAG][start + x] & TAG_FACES_LEFT) << x;
    }
    for (int o = 0; o < ORIENTATION_COUNTS[m->pattern->mirror]; o++) oriented[o] &= in_range;
    if (m->pattern->mirror != MIRROR_FACING) return;
    oriented[0] &= ~faces_left;
    oriented[FLIP_X] &= faces_left;
}

// Takes out the cells whose chance fails, and leaves each of the others one orientation.
static void roll(const matcher *m, int row, uint64_t cells, uint64_t *oriented) {
    const int count = ORIENTATION_COUNTS[m->pattern->mirror];
    const ash_chance chance = (ash_chance)(m->pattern->chance * ASH_CERTAIN + 0.5f);
    const uint64_t pattern_key =
        random_at(m->rules->key, FOR_MATCHING, m->owner * MAX_PATTERNS + m->index);
    const uint64_t key =
        grid_random_at(m->rules->grid, pattern_key, m->survey->left, m->survey->top + row);
    uint64_t kept[ORIENTATIONS] = {0};
    while (cells) {
        const int x = take_lowest_bit(&cells);
        ash_rng rng = rng_for(key, x);
        if (!rng_chance(&rng, chance)) continue;
        int choices[ORIENTATIONS] = {0}, choice_count = 0;
        for (int o = 0; o < count; o++)
            if (oriented[o] >> x & 1) choices[choice_count++] = o;
        kept[choices[rng_below(&rng, choice_count)]] |= (uint64_t)1 << x;
    }
    memcpy(oriented, kept, sizeof kept);
}

static uint64_t in_any(const uint64_t *oriented, int count) {
    uint64_t cells = 0;
    for (int o = 0; o < count; o++) cells |= oriented[o];
    return cells;
}

// Returns those of a row's `cells` that match, and sorts them by orientation.
static uint64_t match_row(const matcher *m, const pattern_tests *tests, int row, uint64_t cells,
                          uint64_t *oriented) {
    const int count = ORIENTATION_COUNTS[m->pattern->mirror];
    if (m->pattern->counts) cells &= with_count(&tests->counted, row, m->pattern->counts);
    for (int o = 0; o < count; o++) {
        oriented[o] = cells;
        for (int i = 1; i < tests->spot_count && oriented[o]; i++) {
            const ash_offset offset = spot_offset(tests->spots[i].spot, o);
            oriented[o] &= bits_at(&tests->spots[i].cells, row, offset.x, offset.y);
        }
    }
    if (m->pattern->mirror == MIRROR_FACING || pattern_reads_counter(m->pattern))
        test_state(m, row, in_any(oriented, count), oriented);
    return in_any(oriented, count);
}

static void add_matches(matcher *m, int row, const uint64_t *oriented) {
    for (int o = 0; o < ORIENTATION_COUNTS[m->pattern->mirror]; o++) {
        m->idle.rows[row] &= ~oriented[o];
        m->matches->items[m->matches->count] =
            (ash_match){oriented[o], (uint16_t)m->survey->left, (uint16_t)(m->survey->top + row),
                        m->owner,    (uint8_t)m->index,         (uint8_t)o};
        m->matches->count += oriented[o] != 0;
    }
}

// `near` has the cells that are of the pattern's owner, or touch one.
static void match_pattern(matcher *m, const chunk_bits *near) {
    ash_columns *const dirty = &m->rules->grid->chunks.bands[m->survey->top / CHUNK_HEIGHT].dirty;
    const int column = m->survey->left / CHUNK_WIDTH;
    const bool due = m->pattern->every == 1 || m->rules->tick % m->pattern->every == 0;
    const bool random = m->pattern->chance < 1 || m->pattern->mirror == MIRROR_SIDEWAYS ||
                        m->pattern->mirror == MIRROR_ALL;
    pattern_tests tests;
    if (!due && columns_has(dirty, column)) return;
    if (!prepare_tests(m, &tests)) return;
    uint64_t any = 0, oriented[ORIENTATIONS] = {0};
    for (int row = 0; row < CHUNK_HEIGHT; row++) {
        uint64_t cells = m->idle.rows[row] & near->rows[row] & tests.spots[0].cells.rows[row + 1];
        if (cells) cells = match_row(m, &tests, row, cells, oriented);
        any |= cells;
        if (!cells || !due) continue;
        if (random) roll(m, row, cells, oriented);
        add_matches(m, row, oriented);
    }
    if (any) columns_add(dirty, column);
}

// The index in the survey of the next material after `last` that has patterns, or -1.
static int next_owner(const matcher *m, int last) {
    int found = -1;
    for (int i = 0, least = ASH_NO_MATERIAL; i < m->survey->count; i++) {
        const ash_material material = m->survey->materials[i];
        if (material <= last || material >= least ||
            !m->rules->materials->properties[material].pattern_count)
            continue;
        least = material;
        found = i;
    }
    return found;
}

void ash_match_chunk(const ash_rules *rules, const ash_survey *survey, ash_matches *matches) {
    ash_bitmap tagged[KEPT_TAGS];
    matcher m = {.rules = rules, .survey = survey, .matches = matches, .tagged = tagged};
    const int outside = survey->slots[ASH_MAX_MATERIALS];
    for (int row = 0; row < CHUNK_HEIGHT; row++)
        m.idle.rows[row] = outside ? ~survey->cells[outside - 1].rows[row + 1] : UINT64_MAX;
    for (int slot; (slot = next_owner(&m, m.owner)) >= 0;) {
        m.owner = survey->materials[slot];
        const ash_material_props *const props = &rules->materials->properties[m.owner];
        chunk_bits near;
        for (int row = 0; row < CHUNK_HEIGHT; row++)
            near.rows[row] = within_one_cell(&survey->cells[slot], row);
        for (m.index = 0; m.index < props->pattern_count; m.index++) {
            m.pattern = &props->patterns[m.index];
            match_pattern(&m, &near);
        }
    }
}
