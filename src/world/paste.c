// Copying cells out of the grid and back in.
#include "world/paste.h"

#include "base/error.h"
#include "env/stored.h"
#include "world/window.h"

typedef struct known_cell {
    uint64_t bits;
    uint32_t look;
} known_cell;

// Most cells differ from the one before only in their shade, and need not be worked out again.
// `known` stands for the last that did differ, and 0 for air.
static inline bool is_new(const ash_stored_cell *cell, known_cell *known) {
    _Static_assert(sizeof *cell == sizeof known->bits + sizeof known->look, "all must be compared");
    const ash_stored_cell shade = {.marks = MARK_SHADE};
    uint64_t bits, shade_bits;
    memcpy(&bits, cell, sizeof bits);
    memcpy(&shade_bits, &shade, sizeof shade_bits);
    const known_cell before = *known;
    *known = (known_cell){bits & ~shade_bits, cell->look};
    return known->bits != before.bits || known->look != before.look;
}

static size_t pasted_count(const ash_command *command) {
    return command->stored ? shape_stamp_size(&command->shape) : 0;
}

ash_status ash_check_paste(const ash_call *call) {
    const ash_command *command = call->command;
    const ash_shape *shape = &command->shape;
    if (command->stored && max_int(shape->width, shape->height) > ASH_MAX_WORLD_SIDE)
        return ash_fail(call->error, ASH_ERROR_LIMIT, "a paste is at most %d cells on a side",
                        ASH_MAX_WORLD_SIDE);
    for (size_t i = 0, count = pasted_count(command); i < count; i++) {
        const ash_material material = material_or_air(command->stored[i].material);
        if (material >= call->world->materials->count)
            return ash_fail(call->error, ASH_ERROR_ARGUMENT, "there is no material %d", material);
    }
    return ASH_OK;
}

int ash_paste_heat_flags(const ash_call *call) {
    const ash_world *world = call->world;
    const ash_command *command = call->command;
    int heat_flags = 0;
    if (!command->stored) return 0;
    known_cell known = {0};
    // A paste may be carried out on many grids in turn, and a body has all its cells wherever it
    // is.
    const ash_shape *shape = &command->shape;
    const ash_bounds box = command->kind == ASH_COMMAND_PASTE
                               ? world_part_of(world, shape)
                               : (ash_bounds){shape->x, shape->y, shape->x + shape->width - 1,
                                              shape->y + shape->height - 1};
    for (int y = box.top; y <= box.bottom; y++) {
        for (int x = box.left; x <= box.right; x++) {
            const ash_stored_cell *cell = &command->stored[shape_stamp_index(shape, x, y)];
            if (!is_new(cell, &known) || material_or_air(cell->material) == ASH_AIR) continue;
            heat_flags |= world->materials->properties[cell->material].heat.flags;
            if (cell->marks & MARK_ALIGHT) heat_flags |= HEAT_FLAG_FIRE;
            if (cell->heat && !grid_has_heat(&world->grid)) heat_flags |= HEAT_FLAG_SOURCE;
        }
    }
    return heat_flags;
}

// The part of a rect that is in one chunk.
typedef struct piece {
    ash_bounds box;
    bool occupied;
} piece;

typedef void piece_handler(ash_world *world, const ash_shape *rect, piece part,
                           ash_stored_cell *cells);

static void each_piece(ash_world *world, const ash_shape *rect, piece_handler *handle,
                       ash_stored_cell *cells) {
    const ash_bounds box = world_part_of(world, rect);
    if (bounds_are_empty(box)) return;
    for (int band = box.top / CHUNK_HEIGHT; band <= box.bottom / CHUNK_HEIGHT; band++) {
        const ash_columns occupied = ash_chunks_occupied(&world->grid.chunks, band);
        for (int column = box.left / CHUNK_WIDTH; column <= box.right / CHUNK_WIDTH; column++) {
            const int x = column * CHUNK_WIDTH, y = band * CHUNK_HEIGHT;
            const ash_bounds chunk = {x, y, x + CHUNK_WIDTH - 1, y + CHUNK_HEIGHT - 1};
            handle(world, rect, (piece){bounds_shared(box, chunk), columns_has(&occupied, column)},
                   cells);
        }
    }
}

static void paste_piece(ash_world *world, const ash_shape *rect, piece part,
                        ash_stored_cell *cells) {
    if (!cells && !part.occupied) return;
    // A copy, since a byte that is stored could be any of its fields as far as the compiler knows.
    ash_grid grid = world->grid;
    static const ash_stored_cell air[CHUNK_WIDTH];
    bool written = false;
    known_cell known = {0};
    ash_grid_cell matter = {{0}};
    for (int y = part.box.top; y <= part.box.bottom; y++) {
        const ash_stored_cell *cell =
            cells ? &cells[shape_stamp_index(rect, part.box.left, y)] : air;
        const ptrdiff_t last = grid_index(&grid, part.box.right, y);
        for (ptrdiff_t at = grid_index(&grid, part.box.left, y); at <= last; at++, cell++) {
            if (is_new(cell, &known)) {
                matter = cell_unstored(world->materials, *cell);
                grid.planes = world->grid.planes |= cell_planes_needed(matter);
            }
            if (cell_rank(matter) != RANK_AIR) {
                grid_put(&grid, at, matter);
                grid.plane[PLANE_TAG][at] = matter.plane[PLANE_TAG] | (cell->marks & MARK_SHADE);
                written = true;
            } else if (cell->material == ASH_AIR && part.occupied &&
                       is_stored(grid_rank(&grid, at))) {
                grid_put(&grid, at, matter);
                written = true;
            }
        }
    }
    if (written) chunks_mark_dirty(&world->grid.chunks, part.box.left, part.box.top);
}

// It records no terrain edits: terrain that is moved by copy and paste has not been cut loose.
ash_status ash_apply_paste(const ash_call *call) {
    ash_world *const world = call->world;
    const ash_command *command = call->command;
    each_piece(world, &command->shape, paste_piece, (ash_stored_cell *)command->stored);
    ash_bodies_read_back(&world->bodies, world_part_of(world, &command->shape), ASH_CAUSE_COMMAND);
    return ASH_OK;
}

static void copy_piece(ash_world *world, const ash_shape *rect, piece part,
                       ash_stored_cell *cells) {
    const ash_grid grid = world->grid;
    for (int y = part.box.top; y <= part.box.bottom; y++) {
        ash_stored_cell *to = &cells[shape_stamp_index(rect, part.box.left, y)];
        for (int x = part.box.left; x <= part.box.right; x++)
            *to++ = part.occupied
                        ? cell_stored(world->materials, grid_get(&grid, grid_index(&grid, x, y)))
                        : (ash_stored_cell){0};
    }
}

typedef struct copying {
    ash_shape rect;
    ash_stored_cell *cells;
} copying;

// The view may hold more of the rect than this part, and copying that too does no harm.
static void copy_part(void *context, const ash_world *view, ash_bounds part) {
    (void)part;
    const copying *c = context;
    const ash_shape rect = shape_in_grid(c->rect, &view->grid);
    each_piece((ash_world *)view, &rect, copy_piece, c->cells);
}

ash_status ash_world_copy(const ash_world *world, ash_region region, ash_stored_cell *cells) {
    const ash_shape rect = ash_rect(region.x, region.y, region.width, region.height);
    if (!world || !cells || ash_shape_check(&rect, NULL)) return ASH_ERROR_ARGUMENT;
    if (max_int(region.width, region.height) > ASH_MAX_WORLD_SIDE) return ASH_ERROR_LIMIT;
    const bool inside = bounds_cover(world_extent(world), region_bounds(region));
    for (size_t i = 0; !inside && i < shape_stamp_size(&rect); i++)
        cells[i] = (ash_stored_cell){.material = ASH_NO_MATERIAL};
    return ash_each_view(world, &rect, copy_part, &(copying){rect, cells});
}

ash_status ash_paste(ash_world *world, ash_region region, const ash_stored_cell *cells) {
    ash_command command = ash_default_command(
        ASH_COMMAND_PASTE, ash_rect(region.x, region.y, region.width, region.height));
    command.stored = cells;
    return ash_world_apply(world, &command, NULL);
}
