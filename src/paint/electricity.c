// Electricity in the overlay: arcs and bolts, the color of live cells, and the crackle of bare
// ones.
#include "electricity/arcs.h"
#include "paint/overlay.h"

// A crackle is a short streak that is drawn anew every few ticks. A material that crackles at full
// strength has one for about this many cells.
enum { CRACKLE_TICKS = 3, CRACKLE_LENGTH = 7, CELLS_PER_CRACKLE = 70 };

// `strength` is up to 255. A faint spark is blue, and a strong one white.
static ash_overlay_cell spark_cell(int x, int strength) {
    const ash_color color = {(uint8_t)(110 + strength * 145 / 255),
                             (uint8_t)(140 + strength * 115 / 255), 255,
                             (uint8_t)min_int(40 + 2 * strength, 255)};
    const int light = strength * strength * EMISSION_MAX / (255 * 255);
    return (ash_overlay_cell){x,
                              pixel_of(color, 256),
                              {(uint16_t)(light / 2), (uint16_t)(light * 5 / 8), (uint16_t)light}};
}

static void add_sparks(ash_overlay_builder *builder, const ash_circuits *c) {
    const ash_offset origin = c->env->grid->origin;
    for (size_t i = c->discharges->sparks.count; i-- > 0;) {
        const ash_spark spark = c->discharges->sparks.items[i];
        const int x = spark.x - origin.x, y = spark.y - origin.y;
        const int strength = spark_strength(spark);
        overlay_add(builder, y, spark_cell(x, strength));
        if (strength > 200) overlay_add(builder, y, spark_cell(x + 1, strength * 3 / 4));
    }
}

static void add_crackles(ash_overlay_builder *builder, ash_conductor_ref ref, int crackles,
                         uint64_t key) {
    const ash_conductor *conductor = ref.conductor;
    const int left = ref.chunk->left + conductor->left, top = ref.chunk->top + conductor->top;
    const ash_bounds box = {left, top, ref.chunk->left + conductor->right,
                            ref.chunk->top + conductor->bottom};
    ash_rng rng = {random_at(key, left, top)};
    const int unit = CELLS_PER_CRACKLE * 255, area = bounds_columns(box) * bounds_rows(box);
    for (int count = (area * crackles + rng_below(&rng, unit)) / unit; count > 0; count--) {
        int x = left + rng_below(&rng, bounds_columns(box));
        int y = top + rng_below(&rng, bounds_rows(box));
        const int dx = rng_below(&rng, 2) ? 1 : -1, strength = 70 + rng_below(&rng, 90);
        for (int i = 0; i < CRACKLE_LENGTH && bounds_hold(box, x, y) && conductor_holds(ref, x, y);
             i++, x += dx, y += rng_within(&rng, 1)) {
            ash_overlay_cell cell = spark_cell(x, strength);
            cell.pixel = pixel_of((ash_color){200, 232, 255, 255}, 110 + strength);
            overlay_add(builder, y, cell);
        }
    }
}

static uint8_t blend(int under, int over, int alpha) {
    return (uint8_t)(under + (over - under) * alpha / 255);
}

static void add_live_cells(ash_overlay_builder *builder, ash_conductor_ref ref,
                           const ash_look *look, const ash_grid *grid) {
    const ash_color own = look->colors[0], over = look->powered.color;
    const ash_color color = {blend(own.r, over.r, over.a), blend(own.g, over.g, over.a),
                             blend(own.b, over.b, over.a), blend(own.a, 255, over.a)};
    const ash_emission emission = emission_of(color, look->powered.glow);
    ash_pixel shades[TAG_SHADE + 1];
    for (int i = 0; i <= TAG_SHADE; i++) shades[i] = pixel_of(color, 256 - 3 * i);
    EACH_CONDUCTOR_CELL(x, y, ref) {
        const int shade = grid->plane[PLANE_TAG][grid_index(grid, x, y)] & TAG_SHADE;
        overlay_add(builder, y, (ash_overlay_cell){x, shades[shade], emission});
    }
}

void ash_overlay_electricity(ash_overlay_builder *builder, const ash_circuits *c,
                             const ash_frame *frame) {
    add_sparks(builder, c);
    const uint64_t key = random_mix(0, (uint64_t)frame->clock / CRACKLE_TICKS);
    for (size_t i = 0; i < c->live.count; i++) {
        const ash_conductor_ref ref = c->live.items[i];
        const int left = ref.chunk->left, top = ref.chunk->top;
        if (!bounds_meet(builder->area,
                         (ash_bounds){left, top, left + CHUNK_WIDTH - 1, top + CHUNK_HEIGHT - 1}))
            continue;
        const ash_look *look = &frame->materials->looks[ref.conductor->kind & KIND_MATERIAL];
        if (look->powered.crackles) add_crackles(builder, ref, look->powered.crackles, key);
        if (look->powered.color.a || look->powered.glow)
            add_live_cells(builder, ref, look, frame->grid);
    }
}
