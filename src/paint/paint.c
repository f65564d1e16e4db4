#include "ashfall/paint.h"

#include "base/numbers.h"
#include "paint/mark_colors.h"
#include "paint/overlay.h"
#include "paint/texture.h"
#include "world/world.h"

#include <stdlib.h>

// Fewer pixels than this are not worth waking a thread for.
enum { PIXELS_PER_WORKER = 1 << 15 };

// Tables and scratch memory kept between calls. The palette's arrays follow it in one block.
typedef struct painter {
    ash_patterns patterns;
    ash_tints tints;
    ash_cell_palette palette;
    ash_tile_scratch scratch[]; // One for each thread.
} painter;

static painter *painter_of(ash_world *world) {
    if (world->painter) return ash_align_to_line(world->painter);
    const size_t threads = (size_t)world->jobs.threads, count = (size_t)world->materials->count;
    const size_t textures = ash_textures_size(world->materials);
    const size_t size = ASH_CACHE_LINE + sizeof(painter) + textures +
                        threads * sizeof(ash_tile_scratch) +
                        count * (sizeof(ash_swatch) + sizeof(ash_emission) + sizeof(ash_material));
    world->painter = ash_allocate(&world->def.allocator, 1, size);
    if (!world->painter) return NULL;
    painter *fresh = ash_align_to_line(world->painter);
    fresh->palette.swatches = (ash_swatch *)(fresh->scratch + threads);
    ash_textures_fill(&fresh->palette, world->materials, fresh->palette.swatches + count);
    fresh->palette.emissions =
        (ash_emission *)((char *)(fresh->palette.swatches + count) + textures);
    fresh->palette.emitters = (ash_material *)(fresh->palette.emissions + count);
    ash_cell_palette_fill(&fresh->palette, world->materials);
    ash_patterns_fill(&fresh->patterns);
    ash_tints_fill(&fresh->tints);
    return fresh;
}

// Spray is whiter the faster it flies.
static int flyer_steps(const ash_flyer *flyer) {
    if (!rank_is_liquid(cell_rank(flyer->cell))) return 4;
    if (flyer->cell.plane[PLANE_MOTION] & FOAM_DRAG_BIT) return 2;
    return min_int(3 + (abs(flyer->vx) + abs(flyer->vy)) / FLY_CELL, TONE_MAX_LEVEL - TONE_PLAIN);
}

// A flying cell has open air all round, so it is as bright as a surface.
static ash_overlay_cell overlay_cell_of(const ash_frame *frame, const ash_flyer *flyer) {
    const ash_cell_palette *palette = frame->palette;
    const ash_material material = cell_material(flyer->cell);
    const int tag = flyer->cell.plane[PLANE_TAG], life = flyer->cell.plane[PLANE_LIFE];
    ash_overlay_cell item = {.x = flyer->x >> FLY_SHIFT, .emission = palette->emissions[material]};
    int tone = (TONE_PLAIN + flyer_steps(flyer)) << TONE_LEVEL_SHIFT | (tag & TAG_SHADE);
    if (tag_is_flame(tag)) tone = life;
    if (tag_is_alight(tag)) {
        tone = TONE_COUNT - 1 - (tag & TAG_SHADE) / 2; // The hottest embers.
        item.emission = EMBER_EMISSION;
    }
    item.pixel = (palette->swatches[material].tones[tone] & ~(uint32_t)PIXEL_FLAME) | PIXEL_MATTER;
    item.pixel = pixel_marked(palette, item.pixel, &flyer->cell);
    const int heat = cell_heat(flyer->cell);
    if (frame->canvas.view.thermal) {
        item.pixel = pixel_thermal(item.pixel, tint_at(frame->tints->thermal, heat));
    } else if (heat >> 8 >= GLOW_FAINT && !(tag & TAG_BURNING)) {
        item.pixel = pixel_glowing(item.pixel, tint_at(frame->tints->glow, heat));
        if (heat >> 8 >= GLOW_RED) item.emission = BRIGHT_HOT_EMISSION;
    }
    return item;
}

static void add_overlay_cells(ash_overlay_builder *builder, const ash_world *world,
                              const ash_frame *frame) {
    for (size_t i = 0; i < world->flight.count; i++) {
        const ash_flyer *flyer = &world->flight.items[i];
        overlay_add(builder, flyer->y >> FLY_SHIFT, overlay_cell_of(frame, flyer));
    }
    ash_overlay_shots(builder, &world->combat);
    ash_overlay_characters(builder, &world->characters, frame->palette,
                           (int)(world->tick & 0xFFFF));
    if (!frame->canvas.view.thermal) ash_overlay_electricity(builder, &world->circuits, frame);
    if (!frame->canvas.view.thermal) ash_overlay_bodies(builder, &world->bodies, frame);
}

// Builds the overlay that can light or cover an area. On success the caller releases its arrays.
static bool build_overlay(const ash_world *world, const ash_frame *frame, ash_bounds area,
                          ash_overlay *overlay) {
    area = bounds_grown(area, LIGHT_REACH + LIGHT_BLOCK);
    const size_t rows = (size_t)bounds_rows(area);
    size_t *starts = ash_allocate(&world->def.allocator, rows + 1, sizeof *starts);
    if (!starts) return false;
    ash_overlay_builder builder = {area, {NULL, starts, area.top}};
    add_overlay_cells(&builder, world, frame);
    for (size_t row = 1; row <= rows; row++) starts[row] += starts[row - 1];
    builder.overlay.items =
        ash_allocate(&world->def.allocator, starts[rows], sizeof(ash_overlay_cell));
    if (!builder.overlay.items) {
        ash_release(&world->def.allocator, starts);
        return false;
    }
    add_overlay_cells(&builder, world, frame);
    *overlay = builder.overlay;
    return true;
}

// An area cut into tiles of about one size.
typedef struct tiling {
    const ash_frame *frame;
    ash_tile_kernel *kernel;
    ash_tile_scratch *scratch;
    ash_bounds area;
    int first_chunk, chunk_count;
    int columns, rows;
} tiling;

static int cut_x(const tiling *tiles, int column) {
    const int chunk = tiles->first_chunk + tiles->chunk_count * column / tiles->columns;
    return clamp_int(chunk * CHUNK_WIDTH, tiles->area.left, tiles->area.right + 1);
}

static int cut_y(const tiling *tiles, int row) {
    return tiles->area.top + bounds_rows(tiles->area) * row / tiles->rows;
}

static void paint_tile(void *data, int item, int worker) {
    const tiling *tiles = data;
    const int column = item % tiles->columns, row = item / tiles->columns;
    const ash_bounds tile = {cut_x(tiles, column), cut_y(tiles, row), cut_x(tiles, column + 1) - 1,
                             cut_y(tiles, row + 1) - 1};
    tiles->kernel(tiles->frame, tile, &tiles->scratch[worker]);
}

static void paint_area(const ash_world *world, const ash_frame *frame, ash_bounds area,
                       ash_tile_scratch *scratch) {
    const int height = bounds_rows(area), scale = frame->canvas.view.scale;
    // Scaling up costs about a quarter of what painting does, for each pixel.
    const int64_t work = (int64_t)bounds_columns(area) * height * (3 + scale * scale) / 4;
    const int workers = clamp_int((int)(work / PIXELS_PER_WORKER), 1, world->jobs.threads);
    tiling tiles = {.frame = frame,
                    .kernel = ASH_PICK_KERNEL(world->def.simd, ash_paint_tile),
                    .scratch = scratch,
                    .area = area,
                    .first_chunk = area.left / CHUNK_WIDTH};
    tiles.chunk_count = divide_up(area.right + 1, CHUNK_WIDTH) - tiles.first_chunk;
    tiles.columns = divide_up(tiles.chunk_count, TILE_WIDTH / CHUNK_WIDTH);
    tiles.rows =
        clamp_int(divide_up(workers, tiles.columns), divide_up(height, TILE_HEIGHT), height);
    ash_jobs_run(&world->jobs, workers, paint_tile, &tiles, tiles.columns * tiles.rows);
}

static int clip(int64_t value, int most) {
    return value < 0 ? 0 : value > most ? most : (int)value;
}

ash_bounds ash_visible_area(const ash_grid *grid, const ash_view *view) {
    const ash_bounds area = {clip(view->x, grid->width), clip(view->y, grid->height),
                             clip((int64_t)view->x + view->width, grid->width) - 1,
                             clip((int64_t)view->y + view->height, grid->height) - 1};
    return bounds_are_empty(area) ? (ash_bounds){0, 0, -1, -1} : area;
}

ash_status ash_check_view(const ash_view *view, size_t stride) {
    if (view->width < 0 || view->height < 0 || view->scale < 1) return ASH_ERROR_ARGUMENT;
    if (view->scale > ASH_MAX_SCALE ||
        max_int(view->width, view->height) > ASH_MAX_PICTURE_SIDE / view->scale)
        return ASH_ERROR_LIMIT;
    const size_t row_size = (size_t)view->width * (size_t)view->scale * sizeof(ash_pixel);
    return stride < row_size ? ASH_ERROR_ARGUMENT : ASH_OK;
}

ash_view ash_default_view(const ash_world *world) {
    return (ash_view){.width = world ? world->grid.width : 0,
                      .height = world ? world->grid.height : 0,
                      .scale = 1,
                      .background_top = 0x0A0D1CFF,
                      .background_bottom = 0x1F2238FF,
                      .glow = true,
                      .shimmer = true};
}

// Fills in all but the canvas. NULL for want of memory.
static painter *set_up_frame(ash_world *world, ash_frame *frame, ash_bounds area) {
    painter *tools = painter_of(world);
    ash_circuits_update(&world->circuits);
    if (!tools || world->circuits.failed) return NULL;
    frame->grid = &world->grid;
    frame->currents = &world->currents;
    frame->materials = world->materials;
    frame->clock = (int)(world->tick & 0xFFFF);
    frame->canvas.view.glow &= !frame->canvas.view.thermal;
    frame->palette = &tools->palette;
    frame->patterns = &tools->patterns;
    frame->tints = &tools->tints;
    return build_overlay(world, frame, area, &frame->overlay) ? tools : NULL;
}

bool ash_view_overlay(ash_world *world, const ash_view *view, ash_overlay *overlay) {
    ash_frame frame = {.canvas.view = *view};
    if (!set_up_frame(world, &frame, ash_visible_area(&world->grid, view))) return false;
    *overlay = frame.overlay;
    return true;
}

ash_status ash_world_paint(ash_world *world, const ash_view *view, void *pixels, size_t stride) {
    if (!world || !view || !pixels) return ASH_ERROR_ARGUMENT;
    const ash_status status = ash_check_view(view, stride);
    if (status != ASH_OK) return status;

    ash_frame frame = {.canvas = {*view, world->grid.height, pixels, stride}};
    const ash_bounds area = ash_visible_area(&world->grid, view);
    if (!bounds_are_empty(area)) {
        painter *tools = set_up_frame(world, &frame, area);
        if (!tools) return ASH_ERROR_MEMORY;
        paint_area(world, &frame, area, tools->scratch);
        ash_release(&world->def.allocator, frame.overlay.starts);
        ash_release(&world->def.allocator, frame.overlay.items);
    }
    ash_canvas_fill_around(&frame.canvas, area);
    return ASH_OK;
}
