// The cells of a page. Each step is a loop over rows that the compiler vectorizes.
//
// Noise is worked out at a few nodes and interpolated, and a table of fine noise, the grain,
// roughens each outline. The page is built as indices into the palette, and then written to planes.
#include "generator/terrain.h"

enum {
    SIDE = PAGE_SIDE,
    MARGIN = PAGE_MARGIN,
    FIELD_NODES = PADDED_SIDE / NODE_STEP + 1,
    LAYER_STEP = 8, // Cells between the nodes of a layer's noise.
    LAYER_SIDE = SIDE / LAYER_STEP + 1,
    LAYER_NODES = (LAYER_SIDE * LAYER_SIDE + 7) / 8 * 8,
    LINING = 3, // Cells thick.
};

typedef struct page {
    ash_generator *g;
    int left, top;
    int least; // Of the field.
    int x[LAYER_NODES], y[LAYER_NODES], depth[LAYER_NODES], strata[LAYER_NODES], biome[LAYER_NODES];
} page;

static const int8_t *grain_row(const ash_generator *g, int x, int y) {
    return &g->grain[y & (GRAIN_SIDE - 1)][x & (GRAIN_SIDE - 1)];
}

static void interpolate_field(const page *p, const int16_t *nodes) {
    int16_t rows[FIELD_NODES][PADDED_SIDE];
    for (int y = 0; y < FIELD_NODES; y++, nodes += FIELD_NODES)
        for (int x = 0; x < FIELD_NODES - 1; x++)
            for (int u = 0; u < NODE_STEP; u++)
                rows[y][x * NODE_STEP + u] = (int16_t)(nodes[x] * (4 - u) + nodes[x + 1] * u);
    for (int y = 0; y < PADDED_SIDE; y++) {
        const int8_t *const grain = grain_row(p->g, p->left - MARGIN, p->top - MARGIN + y);
        const int16_t *const upper = rows[y / 4], *const lower = rows[y / 4 + 1];
        const int16_t v = (int16_t)(y % 4), w = (int16_t)(4 - v);
        int16_t *const field = p->g->work.field[y];
        ASH_INDEPENDENT
        for (int x = 0; x < PADDED_SIDE; x++)
            field[x] = (int16_t)(((int16_t)(upper[x] * w + lower[x] * v) >> 4) + (grain[x] >> 1));
    }
}

// Counts the cells from each to the open one above it and below it. An open cell has 0.
static void measure_rock(ash_page_work *w) {
    for (int x = 0; x < PADDED_SIDE; x++) {
        w->below_open[0][x] = w->field[0][x] < 0 ? 0 : MARGIN + 1;
        w->above_open[PADDED_SIDE - 1][x] = w->field[PADDED_SIDE - 1][x] < 0 ? 0 : MARGIN + 1;
    }
    for (int y = 1, up = PADDED_SIDE - 2; y < PADDED_SIDE; y++, up--) {
        ASH_INDEPENDENT
        for (int x = 0; x < PADDED_SIDE; x++) {
            const uint8_t down = (uint8_t)(w->below_open[y - 1][x] + 1);
            const uint8_t rise = (uint8_t)(w->above_open[up + 1][x] + 1);
            w->below_open[y][x] = w->field[y][x] < 0 ? 0 : down;
            w->above_open[up][x] = w->field[up][x] < 0 ? 0 : rise;
        }
    }
    // Powder stays only where none of the three cells under it is open.
    for (int y = 0; y < SIDE; y++) {
        const uint8_t *const under = &w->below_open[y + MARGIN + 1][MARGIN];
        ASH_INDEPENDENT
        for (int x = 0; x < SIDE; x++)
            w->held[y][x] = (under[x - 1] != 0) & (under[x] != 0) & (under[x + 1] != 0);
    }
}

static void locate_nodes(page *p) {
    const ash_generator *g = p->g;
    int surface[16];
    for (int i = 0; i < 16; i++) surface[i] = surface_at(g, p->left + i * LAYER_STEP);
    for (int n = 0; n < LAYER_NODES; n++) {
        p->x[n] = p->left + n % LAYER_SIDE * LAYER_STEP;
        p->y[n] = p->top + min_int(n / LAYER_SIDE, LAYER_SIDE - 1) * LAYER_STEP;
        p->depth[n] = p->y[n] * SUBCELLS - surface[n % LAYER_SIDE];
    }
    const ash_noise_field strata = g->strata, biomes = g->biomes;
    for (int n = 0; n < LAYER_NODES; n++) {
        p->strata[n] = noise_at(strata, p->x[n], p->y[n]);
        p->biome[n] = noise_at(biomes, p->x[n], p->y[n]) + (p->strata[n] >> 4);
    }
}

// Each of these sets how far inside the layer each node is, in subcells, and returns the most.
static int measure_zone(const page *p, ash_zone zone, int *restrict inside) {
    int most = -FURTHEST;
    for (int n = 0; n < LAYER_NODES; n++) {
        const int top = zone.depth[0] * SUBCELLS + bound_shift(zone.depth[0], p->strata[n]);
        const int bottom = zone.depth[1] * SUBCELLS + bound_shift(zone.depth[1], p->strata[n]);
        const int biome = 2 * min_int(p->biome[n] - zone.biome[0], zone.biome[1] - p->biome[n]);
        inside[n] = min_int(min_int(p->depth[n] - top, bottom - p->depth[n]), biome);
        most = max_int(most, inside[n]);
    }
    return most;
}

static int measure_patches(const page *p, const ash_rock_layer *layer, ash_noise_field field,
                           int *restrict inside) {
    const int size = min_int(layer->size[0], layer->size[1]), level = layer->level;
    const bool veins = layer->veins;
    int most = -FURTHEST;
    for (int n = 0; n < LAYER_NODES; n++) {
        const int noise = noise_at(field, p->x[n], p->y[n]);
        const int over = veins ? level - abs_int(noise) : noise - level;
        inside[n] = min_int(inside[n], (over * size) >> 7);
        most = max_int(most, inside[n]);
    }
    return most;
}

static bool is_powder(const ash_generator *g, int material) {
    return cell_rank(g->cells[material]) < RANK_BODY;
}

static void fill_layer(const page *p, const ash_rock_layer *layer, const int *inside, int shift) {
    ash_page_work *const w = &p->g->work;
    int16_t rows[LAYER_SIDE][SIDE];
    for (int y = 0; y < LAYER_SIDE; y++, inside += LAYER_SIDE) {
        for (int x = 0; x < LAYER_SIDE - 1; x++) {
            const int16_t from = (int16_t)inside[x], step = (int16_t)(inside[x + 1] - inside[x]);
            for (int16_t u = 0; u < (int16_t)LAYER_STEP; u++)
                rows[y][x * LAYER_STEP + u] = (int16_t)(from + ((int16_t)(step * u) >> 3));
        }
    }
    const int16_t rough = (int16_t)layer->rough;
    const int16_t near = (int16_t)(layer->near ? layer->near * SUBCELLS : 2 * FURTHEST);
    const uint8_t floor = (uint8_t)(layer->floor || layer->ceiling ? layer->floor : UINT8_MAX);
    const uint8_t ceiling = (uint8_t)layer->ceiling, material = (uint8_t)layer->material;
    const uint8_t is_solid = !is_powder(p->g, material);
    for (int y = 0; y < SIDE; y++) {
        const int8_t *const grain = grain_row(p->g, p->left + shift, p->top + y + (shift >> 8));
        const int16_t *const upper = rows[y / 8], *const lower = rows[y / 8 + 1];
        const int16_t *const field = &w->field[y + MARGIN][MARGIN], v = (int16_t)(y % 8);
        const uint8_t *const below = &w->below_open[y + MARGIN][MARGIN];
        const uint8_t *const above = &w->above_open[y + MARGIN][MARGIN];
        ASH_INDEPENDENT
        for (int x = 0; x < SIDE; x++) {
            const int16_t bump = (int16_t)((int16_t)(grain[x] * rough) >> 3);
            const int16_t level = (int16_t)(upper[x] + ((int16_t)((lower[x] - upper[x]) * v) >> 3));
            const uint8_t is_in = (level > bump) & ((int16_t)(field[x] + bump) < near);
            const uint8_t fits =
                ((below[x] <= floor) | (above[x] <= ceiling)) & (w->held[y][x] | is_solid);
            const uint8_t old = w->cells[y][x];
            w->cells[y][x] = is_in & fits ? material : old;
        }
    }
}

static void draw_layer(const page *p, int index) {
    const ash_rock_layer *layer = &p->g->is.layers[index];
    const int grain = MAX_GRAIN * layer->rough / 8 + 1;
    if ((layer->near && p->least > layer->near * SUBCELLS + grain + MAX_GRAIN) ||
        ((layer->floor || layer->ceiling) && p->least >= MAX_GRAIN / 2))
        return;
    const uint64_t key = random_mix(p->g->key, FOR_LAYERS + (uint64_t)index);
    int inside[LAYER_NODES];
    if (measure_zone(p, layer->zone, inside) < -grain) return;
    if (abs_int(layer->level) != UNBOUNDED &&
        measure_patches(p, layer, noise_field(key, layer->size[0], layer->size[1]), inside) <
            -grain)
        return;
    for (int n = 0; n < LAYER_NODES; n++) inside[n] = clamp_int(inside[n], -FURTHEST, FURTHEST);
    fill_layer(p, layer, inside, (int)(key >> 48));
}

// Sets `liquid` to 1 + the kind of pool in each open cell. False if there is no pool.
static bool find_liquid(const page *p) {
    ash_page_work *const w = &p->g->work;
    const int column = page_of(p->left), row = page_of(p->top);
    uint8_t kinds[PAGE_NODES + 4][PAGE_NODES + 4] = {{0}}, any = 0;
    for (int i = 0; i < 9; i++) {
        const int dx = i % 3 - 1, dy = i / 3 - 1;
        // Pools keep further from a basin's edge than their lining reaches.
        if (((column + dx) ^ column) & -BASIN_PAGES || ((row + dy) ^ row) & -BASIN_PAGES) continue;
        const ash_page_plan *plan = ash_plan_pools(p->g, column + dx, row + dy);
        for (int y = dy < 0 ? PAGE_NODES - 1 : 0; y < (dy > 0 ? 1 : PAGE_NODES); y++)
            for (int x = dx < 0 ? PAGE_NODES - 1 : 0; x < (dx > 0 ? 1 : PAGE_NODES); x++)
                any |= kinds[dy * PAGE_NODES + y + 2][dx * PAGE_NODES + x + 2] = plan->pools[y][x];
    }
    for (int y = 0; any && y < PADDED_SIDE; y++) {
        uint8_t wide[PADDED_SIDE];
        for (int x = 0; x < PAGE_NODES + 4; x++) memset(wide + 4 * x, kinds[y / 4][x], 4);
        for (int x = 0; x < PADDED_SIDE; x++) w->liquid[y][x] = w->below_open[y][x] ? 0 : wide[x];
    }
    return any;
}

static uint8_t max_byte(uint8_t a, uint8_t b) {
    return a > b ? a : b;
}

// Fills the pools, and lines the rock around them so that no layer reacts with the liquid.
static void draw_pools(const page *p) {
    const ash_description *is = &p->g->is;
    ash_page_work *const w = &p->g->work;
    for (int y = 0; y < PADDED_SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            uint8_t kind = 0;
            for (int i = -LINING; i <= LINING; i++)
                kind = max_byte(kind, w->liquid[y][MARGIN + x + i]);
            w->beside_liquid[y][x] = kind;
        }
    }
    for (int y = 0; y < SIDE; y++) {
        uint8_t near[SIDE], most = 0;
        for (int x = 0; x < SIDE; x++) {
            near[x] = 0;
            for (int i = -LINING; i <= LINING; i++)
                near[x] = max_byte(near[x], w->beside_liquid[MARGIN + y + i][x]);
            most = max_byte(most, near[x]);
        }
        for (uint8_t kind = 1; kind <= most; kind++) {
            const uint8_t liquid = (uint8_t)is->pools[kind - 1].material;
            const uint8_t lining = (uint8_t)is->pools[kind - 1].lining;
            const uint8_t unheld = is_powder(p->g, lining) ? (uint8_t)is->rock : lining;
            for (int x = 0; x < SIDE; x++) {
                const uint8_t old = w->cells[y][x], bank = w->held[y][x] ? lining : unheld;
                const uint8_t lined =
                    ((near[x] == kind) & (w->below_open[MARGIN + y][MARGIN + x] != 0)) ? bank : old;
                w->cells[y][x] = w->liquid[MARGIN + y][MARGIN + x] == kind ? liquid : lined;
            }
        }
    }
}

// A page has few materials, so each is blended in, in place of a lookup for each cell.
static void write_material(const ash_generator *g, uint8_t material, ash_page_cells *to) {
    const uint8_t *const cells = (const uint8_t *)g->work.cells;
    for (int plane = 0; plane < PLANE_COUNT; plane++) {
        const uint8_t byte = g->cells[material].plane[plane];
        uint8_t *const bytes = to->plane[plane];
        if (!byte) continue;
        ASH_INDEPENDENT
        for (int n = 0; n < PAGE_AREA; n++) bytes[n] |= cells[n] == material ? byte : 0;
    }
}

static void write_shades(const page *p, ash_page_cells *to) {
    const uint8_t *const cells = (const uint8_t *)p->g->work.cells;
    uint8_t shades[PAGE_AREA];
    for (int n = 0; n < PAGE_AREA; n += 16) {
        const int x = p->left + n % SIDE, y = p->top + n / SIDE;
        const uint64_t sixteen[] = {page_shades(x, y), page_shades(x + 8, y)};
        memcpy(shades + n, sixteen, sizeof sixteen);
    }
    ASH_INDEPENDENT
    for (int n = 0; n < PAGE_AREA; n++)
        to->plane[PLANE_TAG][n] |= shades[n] & (cells[n] ? 0xFF : 0);
}

static void draw_rock(page *p, const int16_t *nodes) {
    ash_page_work *const w = &p->g->work;
    interpolate_field(p, nodes);
    measure_rock(w);
    locate_nodes(p);
    memset(w->cells, p->g->is.rock, sizeof w->cells);
    for (int i = 0; i < p->g->is.layer_count; i++) draw_layer(p, i);
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            w->cells[y][x] &= w->below_open[MARGIN + y][MARGIN + x] ? 0xFF : 0;
}

bool ASH_KERNEL(ash_make_page)(ash_generator *g, int column, int row, ash_page_cells *to) {
    const int x = column * SIDE, y = row * SIDE;
    page p = {.g = g, .left = x, .top = y, .least = FURTHEST};
    int16_t nodes[FIELD_NODES * FIELD_NODES];
    ash_gather_field(g, node_of_cell(x - MARGIN), node_of_cell(y - MARGIN), FIELD_NODES, nodes);
    int most = -FURTHEST;
    for (int n = 0; n < ASH_COUNT_OF(nodes); n++) {
        p.least = min_int(p.least, nodes[n]);
        most = max_int(most, nodes[n]);
    }
    if (most < -MAX_GRAIN / 2) {
        memset(g->work.cells, 0, sizeof g->work.cells);
        memset(g->work.below_open, 0, sizeof g->work.below_open);
    } else {
        draw_rock(&p, nodes);
    }
    if (p.least < MAX_GRAIN / 2) {
        if (find_liquid(&p)) draw_pools(&p);
        ash_draw_props(g, column, row);
    }
    bool has_matter = false;
    for (int material = 1; material < g->is.palette_count; material++) {
        if (!memchr(g->work.cells, material, PAGE_AREA)) continue;
        write_material(g, (uint8_t)material, to);
        has_matter = true;
    }
    if (has_matter) write_shades(&p, to);
    return has_matter;
}
