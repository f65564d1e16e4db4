#include "ashfall/paint.h"

#include "ashfall/light.h"
#include "base/numbers.h"
#include "paint/anywhere.h"
#include "paint/mark_colors.h"
#include "paint/overlay.h"
#include "paint/texture.h"
#include "world/world.h"

#include <stdlib.h>

// Fewer pixels than this are not worth waking a thread for.
enum { PIXELS_PER_WORKER = 1 << 15 };

// Threads share tiles no taller than this, since some parts of a view cost more than others.
enum { SHARED_HEIGHT = 288 };

// Tables and scratch memory kept between calls. The palette's arrays follow it in one block.
typedef struct painter {
    ash_patterns patterns;
    ash_tints tints;
    ash_cell_palette palette;
    ash_optics *optics;
    size_t light_size;          // Of the world's `light_planes`.
    ash_tile_scratch scratch[]; // One for each thread.
} painter;

static painter *painter_of(ash_world *world) {
    if (world->painter) return ash_align_to_line(world->painter);
    const size_t threads = (size_t)world->jobs.threads, count = (size_t)world->materials->count;
    const size_t textures = ash_textures_size(world->materials);
    const size_t size = ASH_CACHE_LINE + sizeof(painter) + textures +
                        threads * sizeof(ash_tile_scratch) +
                        count * (sizeof(ash_swatch) + sizeof(ash_emission) + sizeof(ash_optics));
    world->painter = ash_allocate(&world->def.allocator, 1, size);
    if (!world->painter) return NULL;
    painter *fresh = ash_align_to_line(world->painter);
    fresh->palette.swatches = (ash_swatch *)(fresh->scratch + threads);
    ash_textures_fill(&fresh->palette, world->materials, fresh->palette.swatches + count);
    fresh->palette.emissions =
        (ash_emission *)((char *)(fresh->palette.swatches + count) + textures);
    fresh->optics = (ash_optics *)(fresh->palette.emissions + count);
    for (size_t i = ASH_AIR + 1; i < count; i++) {
        fresh->optics[i] = ash_optics_of(world->materials, (ash_material)i);
        if (!fresh->optics[i].opaque) filter_add(&fresh->palette.see_through, (int)i);
    }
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

// A flame in flight is drawn along its last move, so that a jet is a stream and not dots.
static void add_flame_streak(ash_overlay_builder *builder, const ash_frame *frame,
                             ash_flyer flyer) {
    enum { LONGEST_STREAK = 5, AGEING = 12 };
    const int cells = max_int(abs(flyer.vx), abs(flyer.vy)) / FLY_CELL;
    for (int i = 0; i < min_int(cells, LONGEST_STREAK); i++) {
        flyer.x -= flyer.vx / cells;
        flyer.y -= flyer.vy / cells;
        flyer.cell.plane[PLANE_LIFE] -= flyer.cell.plane[PLANE_LIFE] / AGEING;
        const int x = flyer.x >> FLY_SHIFT, y = flyer.y >> FLY_SHIFT;
        if (!grid_contains(frame->grid, x, y) || grid_rank_or_edge(frame->grid, x, y) > RANK_AIR)
            return;
        ash_overlay_cell item = overlay_cell_of(frame, &flyer);
        item.emission = (ash_emission){0};
        overlay_add(builder, y, item);
    }
}

static void add_overlay_cells(ash_overlay_builder *builder, const ash_world *world,
                              const ash_frame *frame, ash_bounds near) {
    for (size_t i = 0; i < world->flight.count; i++) {
        const ash_flyer *flyer = &world->flight.items[i];
        overlay_add(builder, flyer->y >> FLY_SHIFT, overlay_cell_of(frame, flyer));
        if (tag_is_flame(flyer->cell.plane[PLANE_TAG])) add_flame_streak(builder, frame, *flyer);
    }
    for (size_t i = 0; i < world->waiting_flight.count; i++) {
        ash_flyer flyer = world->waiting_flight.items[i];
        flyer.x -= world->grid.origin.x * FLY_CELL;
        flyer.y -= world->grid.origin.y * FLY_CELL;
        if (grid_contains(&world->grid, flyer.x >> FLY_SHIFT, flyer.y >> FLY_SHIFT))
            overlay_add(builder, flyer.y >> FLY_SHIFT, overlay_cell_of(frame, &flyer));
    }
    ash_overlay_shots(builder, &world->combat);
    ash_overlay_characters(builder, &world->characters, frame->palette,
                           (int)(world->tick & 0xFFFF));
    if (!frame->canvas.view.thermal) ash_overlay_electricity(builder, &world->circuits, frame);
    // Bodies cast no light from the overlay, so those further off are left out.
    ash_overlay_builder for_bodies = {near, builder->overlay};
    if (!frame->canvas.view.thermal) ash_overlay_bodies(&for_bodies, &world->bodies, frame);
}

bool ash_view_is_lit(const ash_world *world, const ash_view *view) {
    return !view->thermal &&
           (view->layer || ash_lights_are_needed(&world->lights, &world->def, world->tick));
}

int ash_overlay_margin(const ash_world *world, const ash_view *view) {
    return ash_view_is_lit(world, view) ? FIELD_MARGIN : LIGHT_REACH + LIGHT_BLOCK;
}

// Builds the overlay that can light or cover an area. On success the caller releases its arrays.
static bool build_overlay(const ash_world *world, const ash_frame *frame, ash_bounds area,
                          ash_overlay *overlay) {
    const ash_bounds near = bounds_grown(area, LIT_MARGIN);
    area = bounds_grown(area, ash_overlay_margin(world, &frame->canvas.view));
    const size_t rows = (size_t)bounds_rows(area);
    size_t *starts = ash_allocate(&world->def.allocator, rows + 1, sizeof *starts);
    if (!starts) return false;
    ash_overlay_builder builder = {area, {NULL, starts, area.top}};
    add_overlay_cells(&builder, world, frame, near);
    for (size_t row = 1; row <= rows; row++) starts[row] += starts[row - 1];
    builder.overlay.items =
        ash_allocate(&world->def.allocator, starts[rows], sizeof(ash_overlay_cell));
    if (!builder.overlay.items) {
        ash_release(&world->def.allocator, starts);
        return false;
    }
    add_overlay_cells(&builder, world, frame, near);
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
    const int least_rows = workers > 1 ? divide_up(height, SHARED_HEIGHT) : 1;
    tiles.rows = clamp_int(divide_up(workers, tiles.columns), least_rows, height);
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
    if (view->width < 0 || view->height < 0 || view->scale < 1 ||
        (unsigned)view->layer > ASH_LAYER_OCCLUSION)
        return ASH_ERROR_ARGUMENT;
    if (view->scale > ASH_MAX_SCALE ||
        max_int(view->width, view->height) > ASH_MAX_PICTURE_SIDE / view->scale)
        return ASH_ERROR_LIMIT;
    const size_t row_size = (size_t)view->width * (size_t)view->scale * sizeof(ash_pixel);
    return stride < row_size ? ASH_ERROR_ARGUMENT : ASH_OK;
}

ash_view ash_default_view(const ash_world *world) {
    return (ash_view){.x = world ? world->grid.origin.x : 0,
                      .y = world ? world->grid.origin.y : 0,
                      .width = world ? world->grid.width : 0,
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

static ash_canvas canvas_for(const ash_world *world, ash_view view, void *pixels, size_t stride) {
    if (view.thermal) view.layer = ASH_LAYER_PICTURE;
    if (view.layer > ASH_LAYER_COLOR) view.background_top = view.background_bottom = 0xFF;
    ash_canvas canvas = {.view = view,
                         .world_height = world->def.height,
                         .top = world->grid.origin.y,
                         .pixels = pixels,
                         .stride = stride,
                         .ambient = pixel_pack(LIT_ONE, LIT_ONE, LIT_ONE, 0)};
    if (view.thermal || view.layer == ASH_LAYER_COLOR) return canvas;
    canvas.lighting = ash_world_lighting(world);
    canvas.lighting.horizon -= world->grid.origin.y;
    const ash_color color = canvas.lighting.ambient_color;
    const float gain = canvas.lighting.ambient * LIT_ONE / 255;
    canvas.ambient = pixel_pack((int)(color.r * gain + 0.5f), (int)(color.g * gain + 0.5f),
                                (int)(color.b * gain + 0.5f), 0);
    return canvas;
}

static bool reserve_light_planes(ash_world *world, painter *tools, size_t size) {
    if (size <= tools->light_size) return true;
    size += size / 4; // A view that moves needs a little more now and then.
    ash_release(&world->def.allocator, world->light_planes);
    world->light_planes = ash_allocate(&world->def.allocator, 1, size);
    tools->light_size = world->light_planes ? size : 0;
    return world->light_planes;
}

static bool paint_lit_area(ash_world *world, painter *tools, ash_frame frame, ash_bounds area) {
    ash_light_field field = {.grid = &world->grid,
                             .palette = &tools->palette,
                             .optics = tools->optics,
                             .lighting = ash_world_lighting(world),
                             .glow = frame.canvas.view.glow};
    const ash_layer layer = frame.canvas.view.layer;
    field.cells_only = layer != ASH_LAYER_PICTURE && layer != ASH_LAYER_LIGHT;
    frame.field = &field;
    const bool ready = (field.cells_only || ash_list_beams(&field.beams, world, area)) &&
                       reserve_light_planes(world, tools, ash_light_field_size(&field, area));
    for (int y = area.top; ready && y <= area.bottom; y += PART_HEIGHT) {
        for (int x = area.left; x <= area.right; x += PART_WIDTH) {
            const ash_bounds part =
                bounds_shared(area, (ash_bounds){x, y, x + PART_WIDTH - 1, y + PART_HEIGHT - 1});
            ash_light_field_fill(&field, world->light_planes, world, &frame.overlay, part);
            paint_area(world, &frame, part, tools->scratch);
        }
    }
    ash_release(&world->def.allocator, field.beams.items);
    return ready;
}

// False for want of memory, and then no pixel has changed.
static bool paint_visible(ash_world *world, ash_frame *frame, ash_bounds area) {
    const ash_allocator *allocator = &world->def.allocator;
    painter *tools = set_up_frame(world, frame, area);
    if (!tools) return false;
    const ash_offset origin = world->grid.origin;
    bool painted = frame->canvas.view.thermal ||
                   ash_list_backdrops(&frame->backdrops, &world->lights,
                                      bounds_moved(area, origin.x, origin.y), allocator);
    if (painted && ash_view_is_lit(world, &frame->canvas.view)) {
        painted = paint_lit_area(world, tools, *frame, area);
    } else if (painted) {
        paint_area(world, frame, area, tools->scratch);
    }
    ash_release(allocator, frame->backdrops.indices.items);
    ash_release(allocator, frame->overlay.starts);
    ash_release(allocator, frame->overlay.items);
    return painted;
}

ash_status ash_paint_grid(ash_world *world, const ash_view *view, void *pixels, size_t stride) {
    ash_frame frame = {.canvas = canvas_for(world, *view, pixels, stride)};
    const ash_bounds area = ash_visible_area(&world->grid, view);
    if (!bounds_are_empty(area) && !paint_visible(world, &frame, area)) return ASH_ERROR_MEMORY;
    ash_canvas_fill_around(&frame.canvas, area);
    return ASH_OK;
}

ash_brightness ash_world_light_at(ash_world *world, int x, int y) {
    ash_view view = ash_default_view(world);
    view.x = x;
    view.y = y;
    view.width = view.height = 1;
    view.layer = ASH_LAYER_LIGHT;
    uint8_t light[4] = {0};
    ash_world_paint(world, &view, light, sizeof light);
    const float r = (float)light[0] / LIT_ONE, g = (float)light[1] / LIT_ONE,
                b = (float)light[2] / LIT_ONE;
    return (ash_brightness){r, g, b, (5 * r + 9 * g + 2 * b) / 16};
}
