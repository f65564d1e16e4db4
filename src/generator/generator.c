// A generator's life, and its cache of plans.
#include "generator/terrain.h"

static void prepare(ash_generator *g, const ash_world_def *def) {
    const ash_description *is = &g->is;
    for (int i = 1; i < is->palette_count; i++) {
        const ash_material_props *props = &def->materials->properties[is->palette[i]];
        g->cells[i] = cell_make(def->materials, is->palette[i], &(ash_rng){0});
        g->cells[i].plane[PLANE_MOTION] = props->motion;
        g->cells[i].plane[PLANE_TAG] = props->tag;
        g->heat_flags |= props->heat.flags;
    }
    g->key = random_mix(0x7E44A1u, def->seed);
    const int hill = is->hills[0];
    g->hills = noise_field(random_mix(g->key, FOR_FIELDS), hill, hill);
    g->bumps = noise_field(random_mix(g->key, FOR_FIELDS + 1), hill / 5, hill / 5);
    g->crags = noise_field(random_mix(g->key, FOR_FIELDS + 2), 44, 36);
    g->caverns =
        noise_field(random_mix(g->key, FOR_FIELDS + 3), is->cavern_size[0], is->cavern_size[1]);
    g->biomes =
        noise_field(random_mix(g->key, FOR_FIELDS + 4), is->biome_size[0], is->biome_size[1]);
    g->strata = noise_field(random_mix(g->key, FOR_FIELDS + 5), 110, 70);
}

ash_generator *ash_generator_from_node(const ash_yaml *yaml, const ash_node *node,
                                       const ash_world_def *def) {
    if (!def->endless) {
        ash_yaml_fail(yaml, node->line,
                      "a generator needs an endless world; set \"endless\" to true");
        return NULL;
    }
    ash_generator *const g = ash_allocate(&def->allocator, 1, sizeof *g);
    if (!g) {
        yaml_fail_memory(yaml);
        return NULL;
    }
    g->allocator = def->allocator;
    g->text.allocator = &g->allocator;
    g->simd = def->simd;
    if (!ash_read_description(g, yaml, node, def)) {
        ash_generator_destroy(g);
        return NULL;
    }
    prepare(g, def);
    return g;
}

ash_generator *ash_generator_from_text(const char *text, const ash_world_def *def,
                                       ash_error *error) {
    ash_error cause;
    ash_yaml yaml = {.name = "generator", .allocator = &def->allocator, .error = &cause};
    ash_generator *const g = ash_yaml_parse(&yaml, text, strlen(text))
                                 ? ash_generator_from_node(&yaml, &yaml.root, def)
                                 : NULL;
    ash_yaml_free(&yaml);
    if (!g && error) *error = cause;
    return g;
}

void ash_generator_destroy(ash_generator *g) {
    if (!g) return;
    const ash_allocator allocator = g->allocator;
    ash_release(&allocator, g->text.bytes.items);
    ash_release(&allocator, g->prop_cells.items);
    ash_release(&allocator, g->body_cells.items);
    ash_release(&allocator, g);
}

const char *ash_generator_text(const ash_generator *g) {
    return g->text.bytes.items;
}

uint64_t ash_generator_hash(const ash_generator *g) {
    const uint64_t hash = ash_page_hash(&g->is, sizeof g->is);
    return random_mix(hash, ash_page_hash(g->prop_cells.items, g->prop_cells.count));
}

int ash_generator_horizon(const ash_generator *generator) {
    return min_int(generator->is.start[1] + generator->is.hills[1], ASH_MAX_COORDINATE);
}

int ash_generator_heat_flags(const ash_generator *g) {
    return g->heat_flags;
}

ash_page_plan *ash_plan_field(ash_generator *g, int column, int row) {
    ash_page_plan *const plan = &g->plans[row & (CACHE_SIDE - 1)][column & (CACHE_SIDE - 1)];
    if (plan->has_field && plan->column == column && plan->row == row) return plan;
    if (!g->has_grain) ASH_PICK_KERNEL(g->simd, ash_make_grain)(g);
    g->has_grain = true;
    *plan = (ash_page_plan){.column = column, .row = row, .has_field = true};
    ASH_PICK_KERNEL(g->simd, ash_carve_field)(g, plan);
    return plan;
}

void ash_gather_field(ash_generator *g, int left, int top, int side, int16_t *nodes) {
    for (int y = 0, rows; y < side; y += rows) {
        const int first_row = (top + y) & (PAGE_NODES - 1);
        rows = min_int(PAGE_NODES - first_row, side - y);
        for (int x = 0, count; x < side; x += count) {
            const int first = (left + x) & (PAGE_NODES - 1);
            count = min_int(PAGE_NODES - first, side - x);
            const ash_page_plan *plan =
                ash_plan_field(g, page_of_node(left + x), page_of_node(top + y));
            for (int i = 0; i < rows; i++)
                memcpy(nodes + (y + i) * side + x, &plan->field[first_row + i][first],
                       (size_t)count * sizeof *nodes);
        }
    }
}

bool ash_zone_holds(const ash_generator *g, const ash_zone *zone, int x, int y) {
    const int depth = y * SUBCELLS - surface_at(g, x), shift = noise_at(g->strata, x, y);
    if (depth < zone->depth[0] * SUBCELLS + bound_shift(zone->depth[0], shift) ||
        depth > zone->depth[1] * SUBCELLS + bound_shift(zone->depth[1], shift))
        return false;
    const int biome = noise_at(g->biomes, x, y) + (shift >> 4);
    return biome >= zone->biome[0] && biome <= zone->biome[1];
}

static bool fill_page(void *generator, int column, int row, ash_page_cells *cells) {
    ash_generator *const g = generator;
    return ASH_PICK_KERNEL(g->simd, ash_make_page)(g, column, row, cells);
}

ash_ground ash_generator_ground(ash_generator *g) {
    bool has_bodies = false;
    for (int i = 0; i < g->is.prop_count; i++) has_bodies |= g->is.props[i].body[0] != 0;
    return (ash_ground){fill_page, has_bodies ? ash_body_prop : NULL, g};
}
