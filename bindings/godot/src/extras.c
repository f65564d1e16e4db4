// The methods whose arguments or results have a form of their own in Godot.
#include "binding.h"

extern const gd_type type_ash_view, type_ash_filter, type_rect2i, type_float, type_vector2_array;

enum { IMAGE_FORMAT_RGBA8 = 5 };

static bool is_rgba_image(const gd_variant *image, int64_t width, int64_t height) {
    gd_variant name = gd_text("Image");
    const bool is_image = gd_object(image) && gd_ask(image, "is_class", &name);
    godot.variant_destroy(&name);
    return is_image && gd_ask(image, "get_format", NULL) == IMAGE_FORMAT_RGBA8 &&
           gd_ask(image, "get_width", NULL) == width && gd_ask(image, "get_height", NULL) == height;
}

void gd_paint_image(gd_call *call) {
    ash_world *const world = gd_claim(call, call->self, true);
    call->world = world;
    ash_view view;
    gd_argument(call, 0, &type_ash_view, &view);
    const gd_variant *const image = call->arguments[1];
    const int64_t width = (int64_t)view.width * view.scale;
    const int64_t height = (int64_t)view.height * view.scale;
    if (!is_rgba_image(image, width, height))
        gd_fail(call, "\"image\" must be an Image of %lldx%lld in FORMAT_RGBA8", (long long)width,
                (long long)height);
    if (call->status) return;
    gd_failed(call, ash_world_paint(world, &view, godot.image_ptrw(gd_object(image)),
                                    (size_t)width * sizeof(ash_color)));
}

static gd_variant outlines_result(gd_call *call, const ash_outlines *found) {
    gd_variant loops = gd_empty(GD(ARRAY));
    float *const points = gd_allocate(call, found->vertex_count, 2 * sizeof *points);
    for (int i = 0; points && i < found->vertex_count; i++) {
        points[2 * i] = (float)found->vertices[i].x;
        points[2 * i + 1] = (float)found->vertices[i].y;
    }
    for (int i = 0; points && i < found->loop_count; i++) {
        const ash_outline outline = found->loops[i];
        gd_variant loop =
            gd_array_result(call, &type_vector2_array, points + 2 * outline.first, outline.count);
        gd_ask(&loops, "append", &loop);
        godot.variant_destroy(&loop);
    }
    return loops;
}

void gd_outlines(gd_call *call) {
    call->world = gd_claim(call, call->self, false);
    ash_region region;
    float tolerance;
    ash_filter filter;
    const bool filtered = gd_given(call, 2);
    gd_argument(call, 0, &type_rect2i, &region);
    gd_argument(call, 1, &type_float, &tolerance);
    if (filtered) gd_argument(call, 2, &type_ash_filter, &filter);
    // The first guess is enough for a small region, which is then traced only once.
    ash_outlines found = {.loop_count = 32, .vertex_count = 512};
    do {
        found.loop_capacity = found.loop_count;
        found.vertex_capacity = found.vertex_count;
        found.loops = gd_allocate(call, found.loop_count, sizeof *found.loops);
        found.vertices = gd_allocate(call, found.vertex_count, sizeof *found.vertices);
        if (call->status ||
            gd_failed(call, ash_world_outlines(call->world, region, filtered ? &filter : NULL,
                                               tolerance, &found)))
            return;
    } while (found.loop_count > found.loop_capacity || found.vertex_count > found.vertex_capacity);
    call->result = outlines_result(call, &found);
}
