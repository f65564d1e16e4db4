#include "sandbox/summary.h"

#include "sandbox/focus.h"
#include "sandbox/output.h"
#include "sandbox/paint.h"
#include "sandbox/state.h"

#include <string.h>

static const char MAGIC[8] = "ashsum1";

// The start of a stored summary, in the machine's byte order. The picture's RGBA pixels follow.
typedef struct summary_header {
    char magic[sizeof MAGIC];
    double center_x, center_y, zoom, speed;
    uint8_t paused, thermal, overlay, flow_view;
    uint8_t reserved[52];
    char title[TITLE_SIZE];
} summary_header;

static const area PREVIEW = {0, 0, SANDBOX_PREVIEW_WIDTH, SANDBOX_PREVIEW_HEIGHT};

_Static_assert(sizeof(summary_header) +
                       (size_t)4 * SANDBOX_PREVIEW_WIDTH * SANDBOX_PREVIEW_HEIGHT ==
                   SANDBOX_SUMMARY_SIZE,
               "a summary is a header and a picture");

void write_summary(sandbox *box, uint8_t summary[SANDBOX_SUMMARY_SIZE]) {
    const view_settings *view = &box->level->document->view;
    summary_header header = {.center_x = view->pose.center.x,
                             .center_y = view->pose.center.y,
                             .zoom = view->pose.zoom,
                             .speed = view->speed,
                             .paused = view->paused,
                             .thermal = view->thermal,
                             .overlay = view->overlay,
                             .flow_view = view->flow_view};
    memcpy(header.magic, MAGIC, sizeof MAGIC);
    format_text(header.title, sizeof header.title, "%s", box->level->title);
    memcpy(summary, &header, sizeof header);
    // Without memory for the picture, the world is still worth saving.
    paint_thumbnail(box->world, view->pose.center, summary + sizeof header, PREVIEW);
}

bool read_summary(const uint8_t *summary, size_t size, char title[TITLE_SIZE],
                  view_settings *view) {
    summary_header header;
    if (size != SANDBOX_SUMMARY_SIZE || memcmp(summary, MAGIC, sizeof MAGIC) != 0) return false;
    memcpy(&header, summary, sizeof header);
    format_text(title, TITLE_SIZE, "%.*s", TITLE_SIZE - 1, header.title);
    const point center = {clamp(header.center_x, -ASH_MAX_COORDINATE, ASH_MAX_COORDINATE),
                          clamp(header.center_y, -ASH_MAX_COORDINATE, ASH_MAX_COORDINATE)};
    *view = (view_settings){{center, clamp(header.zoom, 0, 1e6)},
                            clamp(header.speed, 0.125, 8),
                            header.paused,
                            header.thermal,
                            header.overlay,
                            header.flow_view};
    return true;
}

view_settings default_view(const ash_world *world, char title[TITLE_SIZE]) {
    format_text(title, TITLE_SIZE, "Last world");
    return (view_settings){.pose.center = center_of_interest(world), .speed = 1, .paused = true};
}

const uint8_t *sandbox_preview(sandbox *box, const uint8_t *bytes, size_t size) {
    uint8_t *pixels = make_output_picture(box, PREVIEW.width, PREVIEW.height);
    if (!pixels) return NULL;
    view_settings view;
    if (read_summary(bytes, size, box->output.name, &view))
        return memcpy(pixels, bytes + sizeof(summary_header), 4 * area_size(PREVIEW));
    ash_world *world = ash_world_load(bytes, size, NULL, NULL);
    const bool painted =
        world &&
        paint_thumbnail(world, default_view(world, box->output.name).pose.center, pixels, PREVIEW);
    ash_world_destroy(world);
    return painted ? pixels : NULL;
}
