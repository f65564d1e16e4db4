// Reading a description. What it leaves out comes from data/generator.yaml.
#include "base/embedded.h"
#include "generator/terrain.h"
#include "materials/files.h"
#include "materials/map.h"

typedef struct reader {
    ash_generator *g;
    const ash_materials *materials;
} reader;

static int per_mille(float share) {
    return (int)(share * 1000 + 0.5f);
}

// The level that the noise is above in a share of all places, in thousandths.
static int level_above(int share) {
    static const int16_t SHARES[] = {1, 5, 10, 25, 50, 100, 200, 300, 500};
    static const int16_t LEVELS[] = {2900, 2500, 2300, 1980, 1690, 1340, 890, 560, 0};
    if (share > 500) return -level_above(1000 - share);
    if (!share) return UNBOUNDED;
    int i = 1;
    while (SHARES[i] < share) i++;
    return LEVELS[i] +
           (LEVELS[i - 1] - LEVELS[i]) * (SHARES[i] - share) / (SHARES[i] - SHARES[i - 1]);
}

static bool add_to_palette(const reader *r, const ash_yaml *yaml, int line, ash_material material,
                           int *index) {
    ash_description *const is = &r->g->is;
    for (*index = 0; *index < is->palette_count; ++*index)
        if (is->palette[*index] == material) return true;
    if (is->palette_count == MAX_PALETTE)
        return ash_yaml_fail_limit(yaml, line, "a generator has at most %d materials",
                                   MAX_PALETTE - 1);
    is->palette[is->palette_count++] = material;
    return true;
}

// The key's `low` is a set of phases, and its first word says what they are.
static bool read_material(const ash_form *form, const ash_key *key, const ash_node *node,
                          void *field) {
    const reader *r = form->context;
    ash_material material;
    if (!ash_materials_read_name(r->materials, form->yaml, key->name, node, &material))
        return false;
    if (!((int)key->low >> rank_phase(r->materials->properties[material].rank) & 1))
        return ash_fail_value(form->yaml, key->name, node, key->words[0]);
    return add_to_palette(r, form->yaml, node->line, material, field);
}

// A pair, or one number for both.
static bool read_size(const ash_form *form, const ash_key *key, const ash_node *node, void *field) {
    int *const size = field;
    if (node->kind == NODE_LIST) return ash_read_ints(form, key, node, field);
    if (!ash_read_int(form, key, node, size)) return false;
    size[1] = size[0];
    return true;
}

// A range, or one number for all that is deeper. A range from 0 takes in what juts above the hills.
static bool read_depth(const ash_form *form, const ash_key *key, const ash_node *node,
                       void *field) {
    int *const depth = field;
    depth[1] = UNBOUNDED;
    if (!(node->kind == NODE_LIST ? ash_read_ints : ash_read_int)(form, key, node, field))
        return false;
    if (depth[0] > depth[1]) return ash_fail_value(form->yaml, key->name, node, "in rising order");
    if (!depth[0]) depth[0] = -UNBOUNDED;
    return true;
}

static bool read_biome(const ash_form *form, const ash_key *key, const ash_node *node,
                       void *field) {
    float range[2];
    if (!ash_read_floats(form, key, node, range)) return false;
    for (int i = 0; i < 2; i++) ((int *)field)[i] = -level_above(per_mille(range[i]));
    return range[0] <= range[1] || ash_fail_value(form->yaml, key->name, node, "in rising order");
}

// Into an int, in thousandths.
static bool read_share(const ash_form *form, const ash_key *key, const ash_node *node,
                       void *field) {
    float share;
    if (!ash_read_float(form, key, node, &share)) return false;
    *(int *)field = max_int(per_mille(share), share > 0);
    return true;
}

static bool read_flag(const ash_form *form, const ash_key *key, const ash_node *node, void *field) {
    bool flag;
    if (!ash_read_bool(form, key, node, &flag)) return false;
    *(int *)field = flag;
    return true;
}

static bool read_name(const ash_form *form, const ash_key *key, const ash_node *node, void *field) {
    if (!node->count || node->kind != NODE_TEXT || (size_t)node->count >= key->size ||
        !ash_is_name(node->text))
        return ash_fail_value(form->yaml, key->name, node, "a short name");
    strncpy(field, node->text, key->size);
    return true;
}

static const char *const RANGE[] = {"from", "to", NULL}, *const SIZE[] = {"width", "height", NULL},
                         *const PLACE[] = {"x", "y", NULL}, *const SOLID[] = {"a solid"},
                         *const GROUND[] = {"a solid or a powder"}, *const LIQUID[] = {"a liquid"};

enum { FAR = 1000000 };
static const ash_zone ANYWHERE = {{-UNBOUNDED, UNBOUNDED}, {-UNBOUNDED, UNBOUNDED}};

// clang-format off
// NOLINTBEGIN(bugprone-macro-parentheses): `path` names a member.
#define ZONE_KEYS(type, path) \
    {ASH_KEY(type, "depth", path.depth, read_depth), .high = 2 * FAR, .words = RANGE}, \
    {ASH_KEY(type, "biome", path.biome, read_biome), .high = 1, .words = RANGE}
// NOLINTEND(bugprone-macro-parentheses)
#define ANY_GROUND .low = 1 << ASH_SOLID | 1 << ASH_POWDER, .words = GROUND

static const ash_key LAYER_KEYS[] = {
    {ASH_KEY(ash_rock_layer, "material", material, read_material), ANY_GROUND},
    ZONE_KEYS(ash_rock_layer, zone),
    {ASH_KEY(ash_rock_layer, "share", level, read_share), .high = 1},
    {ASH_KEY(ash_rock_layer, "size", size, read_size), .low = 12, .high = 4096, .words = SIZE},
    {ASH_KEY(ash_rock_layer, "veins", veins, read_flag)},
    {ASH_KEY(ash_rock_layer, "rough", rough, read_share), .high = 8},
    {ASH_KEY(ash_rock_layer, "near", near, ash_read_int), .high = 48},
    {ASH_KEY(ash_rock_layer, "floor", floor, ash_read_int), .high = PAGE_MARGIN},
    {ASH_KEY(ash_rock_layer, "ceiling", ceiling, ash_read_int), .high = PAGE_MARGIN},
    {0},
};

static const ash_key POOL_KEYS[] = {
    {ASH_KEY(ash_pool_kind, "material", material, read_material), .low = 1 << ASH_LIQUID, .words = LIQUID},
    ZONE_KEYS(ash_pool_kind, zone),
    {ASH_KEY(ash_pool_kind, "share", chance, read_share), .high = 1},
    {ASH_KEY(ash_pool_kind, "deepest", deepest, ash_read_int), .low = 8, .high = 200},
    {ASH_KEY(ash_pool_kind, "lining", lining, read_material), ANY_GROUND},
    {0},
};

typedef struct prop_keys {
    ash_prop_kind kind;
    ash_node map, legend;
} prop_keys;

static const ash_key PROP_KEYS[] = {
    {ASH_KEY(prop_keys, "map", map, ash_read_node)},
    {ASH_KEY(prop_keys, "legend", legend, ash_read_node)},
    ZONE_KEYS(prop_keys, kind.zone),
    {ASH_KEY(prop_keys, "every", kind.every, ash_read_int), .low = NODE_STEP, .high = FAR},
    {ASH_KEY(prop_keys, "hangs", kind.hangs, read_flag)},
    {ASH_KEY(prop_keys, "body", kind.body, read_name)},
    {0},
};
// clang-format on

static bool fail_missing(const ash_yaml *yaml, const ash_node *node, const char *what,
                         const char *key) {
    return ash_yaml_fail(yaml, node->line, "%s needs a \"%s\"", what, key);
}

static bool read_layer(reader *r, const ash_yaml *yaml, const ash_node *node) {
    ash_rock_layer *const layer = &r->g->is.layers[r->g->is.layer_count++];
    *layer = (ash_rock_layer){.zone = ANYWHERE, .size = {48, 48}, .level = 1000, .rough = 1000};
    if (!ash_read_keys(&(ash_form){yaml, layer, NULL, r}, LAYER_KEYS, node, "a layer"))
        return false;
    if (!layer->level) layer->zone.depth[0] = UNBOUNDED;
    layer->level = level_above(layer->veins ? (1000 - layer->level) / 2 : layer->level);
    layer->rough = layer->rough * 8 / 1000;
    return layer->material || fail_missing(yaml, node, "a layer", "material");
}

static bool read_pool(reader *r, const ash_yaml *yaml, const ash_node *node) {
    ash_pool_kind *const pool = &r->g->is.pools[r->g->is.pool_count++];
    *pool =
        (ash_pool_kind){.zone = ANYWHERE, .lining = r->g->is.rock, .chance = 500, .deepest = 24};
    if (!ash_read_keys(&(ash_form){yaml, pool, NULL, r}, POOL_KEYS, node, "a pool")) return false;
    pool->chance = pool->chance * ASH_CERTAIN / 1000;
    return pool->material || fail_missing(yaml, node, "a pool", "material");
}

// Turns the map's materials, at the end of `body_cells`, into its cells and their mirror image.
static bool keep_prop(reader *r, const ash_yaml *yaml, int line, ash_prop_kind *kind) {
    const int width = kind->width, area = width * kind->height;
    ash_material *const materials = r->g->body_cells.items + kind->first_cell;
    uint8_t *const cells = r->g->prop_cells.items + kind->first_cell;
    kind->foot[0] = width;
    for (int i = 0; i < area; i++) {
        const int x = i % width, y = i / width, mirrored = area + y * width + width - 1 - x;
        materials[mirrored] = materials[i] = material_or_air(materials[i]);
        int index;
        if (!add_to_palette(r, yaml, line, materials[i], &index)) return false;
        cells[mirrored] = cells[i] = (uint8_t)index;
        if (index && kind->body[0] && r->materials->properties[materials[i]].rank < RANK_SOLID)
            return ash_yaml_fail(yaml, line, "a body is made of solids, and \"%s\" is not one",
                                 ash_materials_name(r->materials, materials[i]));
        if (!index || y != (kind->hangs ? 0 : kind->height - 1)) continue;
        kind->foot[0] = min_int(kind->foot[0], x);
        kind->foot[1] = x;
    }
    r->g->body_cells.count = r->g->prop_cells.count += 2 * (size_t)area;
    return kind->foot[0] < width ||
           ash_yaml_fail(yaml, line,
                         "the %s row of a prop's map meets the rock, so it cannot be empty",
                         kind->hangs ? "first" : "last");
}

static bool read_prop_map(reader *r, const ash_yaml *yaml, const prop_keys *keys,
                          ash_legend *legend, ash_prop_kind *kind) {
    ash_generator *const g = r->g;
    if (!ash_measure_map(yaml, r->materials, &keys->map, legend, &kind->width, &kind->height))
        return false;
    if (max_int(kind->width, kind->height) > MAX_PROP_SIDE)
        return ash_yaml_fail_limit(yaml, keys->map.line,
                                   "a prop is at most %d cells a side, not %dx%d", MAX_PROP_SIDE,
                                   kind->width, kind->height);
    const size_t size = 2 * (size_t)(kind->width * kind->height) + 1;
    if (!ASH_RESERVE(&g->allocator, &g->prop_cells, size) ||
        !ASH_RESERVE(&g->allocator, &g->body_cells, size))
        return yaml_fail_memory(yaml);
    kind->first_cell = (int)g->prop_cells.count;
    return ash_fill_map(yaml, &keys->map, legend, kind->width,
                        g->body_cells.items + kind->first_cell) &&
           keep_prop(r, yaml, keys->map.line, kind);
}

static bool read_prop(reader *r, const ash_yaml *yaml, const ash_node *node) {
    prop_keys keys = {.kind = {.zone = ANYWHERE, .every = 200}};
    if (!ash_read_keys(&(ash_form){yaml, &keys, NULL, r}, PROP_KEYS, node, "a prop")) return false;
    if (!keys.map.line || !keys.legend.line)
        return fail_missing(yaml, node, "a prop", keys.map.line ? "legend" : "map");
    if (keys.kind.hangs && keys.kind.body[0])
        return ash_yaml_fail(yaml, ash_node_line_of(node, "hangs"),
                             "a prop that is a body cannot hang");
    ash_legend legend = {.node = &keys.legend};
    const bool read = read_prop_map(r, yaml, &keys, &legend, &keys.kind);
    ash_legend_free(yaml, &legend);
    r->g->is.props[r->g->is.prop_count++] = keys.kind;
    return read;
}

static void emit_node(ash_text *text, const ash_node *node) {
    if (node->kind == NODE_TEXT) {
        const char *const plain = "0123456789.+-eE";
        if (ash_node_is_null(node))
            ash_emit(text, "~");
        else if (node->style == TEXT_PLAIN && !node->text[strspn(node->text, plain)] &&
                 node->text[0] != '-')
            ash_emit(text, "%s", node->text);
        else
            ash_emit_string(text, node->text);
        return;
    }
    const bool is_list = node->kind == NODE_LIST;
    ash_emit(text, is_list ? "[" : "{");
    for (int i = 0; i < node->count; i++) {
        ash_emit_item(text);
        if (!is_list && strcmp(node_key(node, i)->text, "<<") == 0)
            ash_emit(text, "<<");
        else if (!is_list)
            ash_emit_string(text, node_key(node, i)->text);
        if (!is_list) ash_emit(text, ": ");
        emit_node(text, is_list ? &node->items[i] : node_value(node, i));
    }
    ash_emit(text, is_list ? "]" : "}");
}

typedef struct list_kind {
    const char *name;
    bool (*read_item)(reader *r, const ash_yaml *yaml, const ash_node *node);
    const int *count;
    int most;
} list_kind;

// The word "default" stands for the items of the built-in list.
static bool read_list(reader *r, const list_kind *kind, const ash_yaml *yaml, const ash_node *list,
                      const ash_yaml *builtin) {
    for (int i = 0; !ash_node_is_null(list) && i < node_item_count(list); i++) {
        const ash_node *item = node_item(list, i);
        if (item->kind == NODE_TEXT && ash_same_word(item->text, "default")) {
            if (!read_list(r, kind, builtin, ash_node_find(&builtin->root, kind->name), builtin))
                return false;
            continue;
        }
        if (*kind->count == kind->most)
            return ash_yaml_fail_limit(yaml, item->line, "a generator has at most %d %s",
                                       kind->most, kind->name);
        if (!kind->read_item(r, yaml, item)) return false;
        ash_emit_item(&r->g->text);
        emit_node(&r->g->text, item);
    }
    return true;
}

typedef struct top_keys {
    int start[2], hills[2], tunnels[2], cavern_size[2], biome_size[2], tunnel_height;
    float loops, caverns;
    ash_node rock, lists[3];
} top_keys;

static const char *const SPACING[] = {"across", "down", NULL};

// clang-format off
static const ash_key TOP_KEYS[] = {
    {ASH_KEY(top_keys, "start", start, ash_read_ints), .low = -FAR, .high = FAR, .words = PLACE},
    {ASH_KEY(top_keys, "hill_width", hills[0], ash_read_int), .low = 80, .high = 8192},
    {ASH_KEY(top_keys, "hill_height", hills[1], ash_read_int), .high = 2000},
    {ASH_KEY(top_keys, "tunnel_height", tunnel_height, ash_read_int), .high = 64},
    {ASH_KEY(top_keys, "tunnel_spacing", tunnels, ash_read_ints), .low = 64, .high = 2048, .words = SPACING},
    {ASH_KEY(top_keys, "loops", loops, ash_read_float), .high = 1},
    {ASH_KEY(top_keys, "caverns", caverns, ash_read_float), .high = 1},
    {ASH_KEY(top_keys, "cavern_size", cavern_size, read_size), .low = 16, .high = 4096, .words = SIZE},
    {ASH_KEY(top_keys, "biome_size", biome_size, read_size), .low = 64, .high = 8192, .words = SIZE},
    {ASH_KEY(top_keys, "rock", rock, ash_read_node)},
    {ASH_KEY(top_keys, "layers", lists[0], ash_read_node)},
    {ASH_KEY(top_keys, "pools", lists[1], ash_read_node)},
    {ASH_KEY(top_keys, "props", lists[2], ash_read_node)},
    {0},
};
// clang-format on

static void keep_shape(ash_generator *g, const top_keys *top) {
    ash_description *const is = &g->is;
    for (int i = 0; i < 2; i++) {
        is->start[i] = top->start[i];
        is->hills[i] = top->hills[i];
        is->tunnels[i] = top->tunnels[i];
        is->cavern_size[i] = top->cavern_size[i];
        is->biome_size[i] = top->biome_size[i];
    }
    is->tunnel_height = top->tunnel_height ? max_int(top->tunnel_height, 3) : 0;
    is->loop_chance = per_mille(top->loops) * ASH_CERTAIN / 1000;
    is->cavern_level = level_above(per_mille(top->caverns));
    is->palette_count = 1;
    ash_emit(&g->text, "{");
    for (const ash_key *key = TOP_KEYS; key->read != ash_read_node; key++) {
        ash_key plain = *key;
        if (plain.read == read_size) plain.read = ash_read_ints;
        ash_emit_key(&g->text, key->name);
        ash_emit_value(&g->text, &plain, (const char *)top + key->offset);
    }
}

static bool read_over_builtin(reader *r, const ash_yaml *yaml, const ash_node *node,
                              const ash_yaml *builtin, top_keys *top) {
    static const ash_key ROCK = {.name = "rock", .low = 1 << ASH_SOLID, .words = SOLID};
    ash_description *const is = &r->g->is;
    ash_text *const text = &r->g->text;
    top_keys given = {0};
    bool wanted = false;
    if (!ash_read_keys(&(ash_form){builtin, top, NULL, r}, TOP_KEYS, &builtin->root, "it") ||
        (!(ash_node_is_bool(node, &wanted) && wanted) &&
         !ash_read_keys(&(ash_form){yaml, top, &given, r}, TOP_KEYS, node, "the generator")))
        return false;
    keep_shape(r->g, top);
    const ash_form form = {given.rock.line ? yaml : builtin, NULL, NULL, r};
    if (!read_material(&form, &ROCK, &top->rock, &is->rock)) return false;
    ash_emit_key(text, "rock");
    emit_node(text, &top->rock);
    const list_kind lists[] = {{"layers", read_layer, &is->layer_count, MAX_LAYERS_OF_ROCK},
                               {"pools", read_pool, &is->pool_count, MAX_POOL_KINDS},
                               {"props", read_prop, &is->prop_count, MAX_PROP_KINDS}};
    for (int i = 0; i < ASH_COUNT_OF(lists); i++) {
        ash_emit_key(text, lists[i].name);
        ash_emit(text, "[");
        if (!read_list(r, &lists[i], given.lists[i].line ? yaml : builtin, &top->lists[i], builtin))
            return false;
        ash_emit(text, "]");
    }
    ash_emit(text, "}");
    return !text->out_of_memory || yaml_fail_memory(yaml);
}

bool ash_read_description(ash_generator *generator, const ash_yaml *yaml, const ash_node *node,
                          const ash_world_def *def) {
    const char *const text = ash_embedded_generator.files[0].text;
    ash_yaml builtin = {
        .name = "the built-in generator", .allocator = yaml->allocator, .error = yaml->error};
    top_keys top = {.start = {def->width / 2, def->height / 3}};
    const bool read =
        ash_yaml_parse(&builtin, text, strlen(text)) &&
        read_over_builtin(&(reader){generator, def->materials}, yaml, node, &builtin, &top);
    ash_yaml_free(&builtin);
    return read;
}
