// Cells in a save. Each is a byte in every layer, and the grid goes tile by tile, layer by layer.
#include "grid/marks.h"
#include "save/save.h"

// The layers of the core planes have fixed numbers, and grid/planes.h numbers the others.
#define LAYER_NUMBER(name, number, stored, on_demand) LAYER_##name = (number),
enum {
    LAYER_MATERIAL_LOW = 0,
    LAYER_STATE = 2,
    LAYER_SHADE = 3,
    LAYER_MOTION = 4,
    LAYER_LIFE = 5,
    ASH_OPTIONAL_PLANES(LAYER_NUMBER) LAYER_COUNT = PLANE_COUNT,
    FEWEST_LAYERS = 8, // In any save. Those that it lacks are zero.
};

// An optional plane is saved as it is. These are initializers for a saved_cell and a grid cell.
#define LAYER_FROM_PLANE(name, number, stored, on_demand) [LAYER_##name] = cell.plane[PLANE_##name],
#define PLANE_FROM_LAYER(name, number, stored, on_demand) [PLANE_##name] = cell.layer[LAYER_##name],

// The bits of LAYER_STATE. Fuel can be alight, and a flame is until it has gone out.
enum { IN_BODY = 1, RUBBLE = 2, ALIGHT = 4 };

enum { TILE_WIDTH = 64, TILE_HEIGHT = 16, TILE_AREA = TILE_WIDTH * TILE_HEIGHT };
enum { LAYER_IS_EVEN, LAYER_VARIES };
enum { LAYER_WORDS = (LAYER_COUNT + 7) / 8 };

// The format's numbers, which the rules happen to share. If they part, convert here.
_Static_assert((int)TILE_WIDTH == CHUNK_WIDTH && (int)TILE_HEIGHT == CHUNK_HEIGHT, "tiles");
_Static_assert(TAG_SHADE == 7 && HEAT_STEPS == 8, "shades and heat");
_Static_assert(MOTION_SPEED == 15 && MOTION_LEFT == 16 && MOTION_RIGHT == 32, "motion");

typedef struct saved_cell {
    uint8_t layer[LAYER_COUNT];
} saved_cell;

static inline saved_cell cell_of(const ash_materials *materials, ash_grid_cell cell) {
    const int rank = cell_rank(cell), tag = cell.plane[PLANE_TAG];
    int state = tag & TAG_BURNING ? ALIGHT : 0;
    if (rank != materials->properties[cell_material(cell)].rank)
        state |= rank == RANK_BODY ? IN_BODY : RUBBLE;
    return (saved_cell){{[LAYER_MATERIAL_LOW] = cell.plane[PLANE_MATERIAL],
                         [LAYER_STATE] = (uint8_t)state,
                         [LAYER_SHADE] = (uint8_t)(tag & TAG_SHADE),
                         [LAYER_MOTION] = (uint8_t)(cell.plane[PLANE_MOTION] & ~MOTION_DRAG),
                         [LAYER_LIFE] = cell.plane[PLANE_LIFE],
                         ASH_OPTIONAL_PLANES(LAYER_FROM_PLANE)}};
}

static ash_material material_of(saved_cell cell) {
    return (ash_material)(cell.layer[LAYER_MATERIAL_HIGH] << 8 | cell.layer[LAYER_MATERIAL_LOW]);
}

// What is wrong with a cell, or NULL.
static const char *fault_in(const ash_opener *opener, saved_cell cell) {
    const ash_material material = material_of(cell);
    if (material >= opener->materials->count) return "is of no material";
    if (material == ASH_AIR)
        return memcmp(&cell, &(saved_cell){{0}}, sizeof cell) ? "of air is not empty" : NULL;
    const ash_material_props *props = &opener->materials->properties[material];
    const int state = cell.layer[LAYER_STATE], form = state & ~ALIGHT;
    if (form > RUBBLE || (form && props->rank < RANK_SOLID) ||
        (state & ALIGHT && !(props->tag & (TAG_FUEL | TAG_BURNING))))
        return "is in a state that its material cannot be in";
    const int motion = cell.layer[LAYER_MOTION], speed = motion & MOTION_SPEED;
    // A source has no speed, and keeps other things in those bits.
    const bool is_source = props->copies && props->rank >= RANK_SOLID && form != RUBBLE;
    if (motion & MOTION_DRAG || (!is_source && speed > SPEED_MOST && speed != SPEED_LANDED))
        return "has an impossible motion";
    const int heat = (int16_t)(cell.layer[LAYER_HEAT_HIGH] << 8 | cell.layer[LAYER_HEAT_LOW]);
    if (heat < HEAT_LEAST || heat > HEAT_MOST) return "has an impossible temperature";
    const int full_life = opener->full_life[material];
    if (cell.layer[LAYER_SHADE] > TAG_SHADE || (full_life && cell.layer[LAYER_LIFE] > full_life))
        return "has an impossible shade or life";
    return NULL;
}

// It keeps its share of a whole cell's life, however the rules now count that.
static uint8_t life_of(const ash_opener *opener, saved_cell cell) {
    const int life = cell.layer[LAYER_LIFE], old = opener->full_life[material_of(cell)];
    const int now = opener->materials->properties[material_of(cell)].life;
    if (old == now) return (uint8_t)life;
    return (uint8_t)(old ? divide_up(life * now, old) : now);
}

static ash_grid_cell grid_cell_of(ash_opener *opener, saved_cell cell) {
    const char *const fault = fault_in(opener, cell);
    if (fault) {
        ash_unpack_refuse(opener->in, "a cell %s", fault);
        return (ash_grid_cell){{0}};
    }
    const ash_material_props *props = &opener->materials->properties[material_of(cell)];
    const int state = cell.layer[LAYER_STATE];
    const int rank = state & IN_BODY  ? RANK_BODY
                     : state & RUBBLE ? props->body.rubble_rank
                                      : props->rank;
    const ash_grid_cell opened = {
        {[PLANE_RANK] = (uint8_t)rank,
         [PLANE_MOTION] = (uint8_t)(props->motion | cell.layer[LAYER_MOTION]),
         [PLANE_TAG] = (uint8_t)((props->tag & ~TAG_BURNING) | cell.layer[LAYER_SHADE] |
                                 (state & ALIGHT ? TAG_BURNING : 0)),
         [PLANE_MATERIAL] = cell.layer[LAYER_MATERIAL_LOW],
         [PLANE_LIFE] = life_of(opener, cell),
         ASH_OPTIONAL_PLANES(PLANE_FROM_LAYER)}};
    const ash_grid_cell valid = cell_with_valid_marks(opened);
    opener->planes_needed |= cell_planes_needed(valid);
    return valid;
}

void ash_save_cell_key(const ash_saver *saver) {
    ash_pack_number(saver->out, LAYER_COUNT);
    for (int i = 0; i < saver->materials->count; i++)
        ash_pack_bytes(saver->out, &saver->materials->properties[i].life, 1);
}

void ash_open_cell_key(ash_opener *opener) {
    const uint64_t count = ash_unpack_number(opener->in);
    const bool fits = count >= FEWEST_LAYERS && count <= MAX_LAYERS;
    if (!fits) ash_unpack_refuse(opener->in, "its cells have too few or too many layers");
    opener->layer_count = fits ? (int)count : LAYER_COUNT;
    ash_unpack_bytes(opener->in, opener->full_life, (size_t)opener->materials->count);
}

void ash_save_cell(const ash_saver *saver, ash_grid_cell cell) {
    const saved_cell saved = cell_of(saver->materials, cell);
    ash_pack_bytes(saver->out, saved.layer, sizeof saved.layer);
}

ash_grid_cell ash_open_cell(ash_opener *opener) {
    uint8_t layers[MAX_LAYERS] = {0};
    ash_unpack_bytes(opener->in, layers, (size_t)opener->layer_count);
    saved_cell cell;
    memcpy(cell.layer, layers, sizeof cell.layer);
    return grid_cell_of(opener, cell);
}

// A part of the save is the tiles in one row of an aligned strip that is this many wide.
enum { PART_TILES = 16 };

typedef struct grid_part {
    const ash_saver *saver;
    const ash_grid *grid;
    int last_tile; // The index of the one before these.
    int count;
    ash_bounds tiles[PART_TILES];
} grid_part;

static int tile_index(const ash_grid *grid, ash_bounds tile) {
    return tile.top / TILE_HEIGHT * grid->chunks.column_count + tile.left / TILE_WIDTH;
}

static void save_tile(const ash_saver *saver, const ash_grid *grid, ash_bounds tile) {
    ash_packer *const out = saver->out;
    uint8_t layers[LAYER_COUNT][TILE_AREA];
    size_t area = 0;
    for (int y = tile.top; y <= tile.bottom; y++) {
        for (int x = tile.left; x <= tile.right; x++, area++) {
            const saved_cell cell =
                cell_of(saver->materials, grid_get(grid, grid_index(grid, x, y)));
            for (int i = 0; i < LAYER_COUNT; i++) layers[i][area] = cell.layer[i];
        }
    }
    for (int i = 0; i < LAYER_COUNT; i++) {
        const bool varies = memcmp(layers[i], layers[i] + 1, area - 1) != 0;
        ash_pack_number(out, varies ? LAYER_VARIES : LAYER_IS_EVEN);
        ash_pack_bytes(out, layers[i], varies ? area : 1);
    }
}

static void write_tiles(void *context) {
    const grid_part *part = context;
    for (int i = 0, last = part->last_tile; i < part->count; i++) {
        const int index = tile_index(part->grid, part->tiles[i]);
        ash_pack_number(part->saver->out, (uint64_t)(index - last));
        save_tile(part->saver, part->grid, part->tiles[i]);
        last = index;
    }
}

static uint64_t hash_tiles(void *context) {
    const grid_part *part = context;
    uint64_t key = random_mix(PART_OF_GRID, (uint64_t)part->last_tile);
    for (int i = 0; i < part->count; i++)
        key = random_mix(key, ash_hash_chunk(part->grid, part->tiles[i], part->grid->planes));
    return key;
}

static void end_part(grid_part *part) {
    if (!part->count) return;
    ash_pack_part(part->saver->out, (ash_part_source){hash_tiles, write_tiles, part, false});
    part->last_tile = tile_index(part->grid, part->tiles[part->count - 1]);
    part->count = 0;
}

static void add_tile(const ash_grid *grid, ash_bounds tile, void *context) {
    (void)grid;
    grid_part *const part = context;
    const int width = PART_TILES * TILE_WIDTH;
    if (tile.top != part->tiles[0].top || tile.left / width != part->tiles[0].left / width)
        end_part(part);
    part->tiles[part->count++] = tile;
}

void ash_save_grid(const ash_saver *saver, const ash_grid *grid) {
    grid_part part = {.saver = saver, .grid = grid, .last_tile = -1};
    ash_grid_each_filled_chunk(grid, add_tile, &part);
    end_part(&part);
    ash_pack_number(saver->out, 0);
}

static void open_layer(ash_unpacker *in, uint8_t *layer, size_t area) {
    const uint64_t kind = ash_unpack_number(in);
    if (kind > LAYER_VARIES) ash_unpack_refuse(in, "a tile has an unknown kind of layer");
    ash_unpack_bytes(in, layer, kind == LAYER_VARIES ? area : 1);
    if (kind != LAYER_VARIES) memset(layer, layer[0], area);
}

// Every tile is dirtied, since other rules than those that wrote it may find work in it.
static void open_tile(ash_opener *opener, ash_grid *grid, int left, int top) {
    const int width = min_int(TILE_WIDTH, grid->width - left);
    const int height = min_int(TILE_HEIGHT, grid->height - top);
    // The extra layer receives those that later versions add.
    uint8_t layers[LAYER_COUNT + 1][TILE_AREA] = {{0}};
    for (int i = 0; i < opener->layer_count; i++)
        open_layer(opener->in, layers[min_int(i, LAYER_COUNT)], (size_t)width * (size_t)height);
    ash_grid to = *grid; // A copy, which the compiler knows that no stored byte changes.
    // Most cells differ from the one before only in their shade, and need not be worked out again.
    uint64_t known[LAYER_WORDS] = {0};
    ash_grid_cell matter = {{0}};
    for (int y = 0, at = 0; y < height && unpack_ok(opener->in); y++) {
        for (int x = 0; x < width; x++, at++) {
            uint64_t bits[LAYER_WORDS] = {0};
            for (int i = 0; i < LAYER_COUNT; i++)
                bits[i / 8] |= (uint64_t)layers[i][at] << i % 8 * 8;
            const uint8_t shade = layers[LAYER_SHADE][at] & TAG_SHADE;
            bits[0] ^= (uint64_t)shade << 8 * LAYER_SHADE;
            if (memcmp(bits, known, sizeof bits) != 0) {
                memcpy(known, bits, sizeof bits);
                saved_cell cell;
                for (int i = 0; i < LAYER_COUNT; i++)
                    cell.layer[i] = (uint8_t)(bits[i / 8] >> i % 8 * 8);
                matter = grid_cell_of(opener, cell);
                to.planes = grid->planes |= opener->planes_needed;
            }
            if (!cell_has_matter(matter)) continue;
            const ptrdiff_t place = grid_index(&to, left + x, top + y);
            grid_put(&to, place, matter);
            to.plane[PLANE_TAG][place] = matter.plane[PLANE_TAG] | shade;
        }
    }
    chunks_mark_dirty(&grid->chunks, left, top);
}

void ash_open_grid(ash_opener *opener, ash_grid *grid) {
    const int columns = grid->chunks.column_count, tiles = columns * grid->chunks.band_count;
    grid_set_heat_flags(grid, grid->heat_flags);
    grid->planes |= opener->planes_needed; // By the cells of bodies, and those in flight.
    int index = -1;
    for (uint64_t step; (step = ash_unpack_number(opener->in));) {
        if (step >= (uint64_t)(tiles - index)) {
            ash_unpack_refuse(opener->in, "a tile is outside the world");
            return;
        }
        index += (int)step;
        open_tile(opener, grid, index % columns * TILE_WIDTH, index / columns * TILE_HEIGHT);
    }
}
