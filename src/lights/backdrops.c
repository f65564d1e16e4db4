// The list of shapes that make the wall behind the cells.
#include "base/error.h"
#include "base/random.h"
#include "lights/lights.h"

ash_bounds ash_backdrop_bounds(const ash_backdrop *backdrop) {
    const ash_shape *shape = &backdrop->shape;
    if (!backdrop_repeats(backdrop)) return ash_shape_bounds(shape);
    return (ash_bounds){shape->x, shape->y, shape->x + backdrop->cover_width - 1,
                        shape->y + backdrop->cover_height - 1};
}

void ash_backdrop_free(ash_backdrop *backdrop, const ash_allocator *allocator) {
    ash_release(allocator, (void *)backdrop->shape.cells);
    ash_release(allocator, backdrop->colors);
}

bool ash_backdrop_is_sound(const ash_backdrop *backdrop, int material_count) {
    const ash_shape *shape = &backdrop->shape;
    if (ash_shape_check(shape, NULL) || backdrop->material >= material_count) return false;
    if (!backdrop_repeats(backdrop)) return !shape->cells && !backdrop->colors;
    for (size_t i = 0; shape->cells && i < shape_stamp_size(shape); i++)
        if (material_or_air(shape->cells[i]) >= material_count) return false;
    return shape_stamp_size(shape);
}

// A new rect replaces all that lies wholly behind it, so that redrawing a wall does not pile up.
static bool hides(const ash_backdrop *front, const ash_backdrop *back) {
    return front->shape.kind == ASH_SHAPE_RECT && !front->colors &&
           bounds_cover(ash_backdrop_bounds(front), ash_backdrop_bounds(back));
}

// Without its arrays. It keeps only the members that its kind of shape reads.
static ash_backdrop backdrop_of(const ash_command *command) {
    const ash_shape s = command->shape;
    const ash_backdrop_order *order = &command->backdrop;
    ash_backdrop backdrop = {.material = command->material, .shade = order->shade};
    if (!order->has_shade) backdrop.shade = command->body.colors ? 1 : 0.5f;
    if (s.kind == ASH_SHAPE_CIRCLE) {
        backdrop.shape = ash_circle(s.x, s.y, s.radius);
    } else if (s.kind == ASH_SHAPE_LINE) {
        backdrop.shape = ash_line(s.x, s.y, s.end_x, s.end_y, s.radius);
    } else {
        backdrop.shape = ash_rect(s.x, s.y, s.width, s.height);
        backdrop.cover_width = order->cover_width ? order->cover_width : s.width;
        backdrop.cover_height = order->cover_height ? order->cover_height : s.height;
    }
    if (s.kind == ASH_SHAPE_STAMP) backdrop.material = ASH_AIR;
    return backdrop;
}

static uint64_t digest_of(const ash_backdrop *b) {
    const ash_shape *s = &b->shape;
    uint64_t digest = random_at(random_at(s->kind, s->x, s->y), s->width, s->height);
    digest = random_at(random_at(digest, s->end_x, s->end_y), s->radius, b->material);
    digest = random_mix(random_at(digest, b->cover_width, b->cover_height), float_bits(b->shade));
    for (size_t i = 0; s->cells && i < shape_stamp_size(s); i++)
        digest = random_mix(digest, s->cells[i]);
    for (size_t i = 0; b->colors && i < shape_stamp_size(s); i++) {
        const ash_color color = b->colors[i];
        digest = random_at(digest, color.r << 8 | color.g, color.b << 8 | color.a);
    }
    return digest;
}

ash_status ash_backdrop_add(ash_lights *lights, const ash_command *command,
                            const ash_allocator *allocator, ash_error *error) {
    ash_backdrop added = backdrop_of(command);
    const size_t size = shape_stamp_size(&added.shape);
    if (backdrop_repeats(&added) && !size) return ASH_OK;
    bool whole = ASH_RESERVE(allocator, &lights->backdrops, 1);
    if (whole && command->body.colors) {
        added.colors = ash_duplicate(allocator, command->body.colors, size, sizeof(ash_color));
        whole = added.colors != NULL;
    } else if (whole && command->shape.kind == ASH_SHAPE_STAMP) {
        added.shape.kind = ASH_SHAPE_STAMP;
        added.shape.cells =
            ash_duplicate(allocator, command->shape.cells, size, sizeof(ash_material));
        whole = added.shape.cells != NULL;
    }
    if (!whole) return ash_fail_memory(error);
    added.digest = digest_of(&added);

    size_t kept = 0;
    for (size_t i = 0; i < lights->backdrops.count; i++) {
        ash_backdrop *const old = &lights->backdrops.items[i];
        if (hides(&added, old)) {
            ash_backdrop_free(old, allocator);
        } else {
            lights->backdrops.items[kept++] = *old;
        }
    }
    if (kept == ASH_MAX_BACKDROPS) {
        ash_backdrop_free(&added, allocator);
        return ash_fail(error, ASH_ERROR_LIMIT, "a backdrop has at most %d shapes",
                        ASH_MAX_BACKDROPS);
    }
    // A snapshot is restored over the items past the last, so those must own nothing.
    memset(lights->backdrops.items + kept, 0, (lights->backdrops.count - kept) * sizeof added);
    // Air in front of nothing changes nothing.
    const bool is_air = !added.material && !added.colors && !added.shape.cells;
    if (kept || !is_air) lights->backdrops.items[kept++] = added;
    lights->backdrops.count = kept;
    return ASH_OK;
}
