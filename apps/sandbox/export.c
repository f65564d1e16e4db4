// Exporting saves, replays and pictures.
#include "sandbox/autosave.h"
#include "sandbox/message.h"
#include "sandbox/output.h"
#include "sandbox/paint.h"
#include "sandbox/recast.h"
#include "sandbox/state.h"
#include "sandbox/stroke.h"

enum { EXPORT_PIXELS_ACROSS = 1920, LARGEST_EXPORT_SIDE = 8192 };

// The picture is enlarged to about a screen's size. Of a huge world it shows the part in view.
static const uint8_t *export_picture(sandbox *box) {
    area part = {0, 0, (int)box->camera.world.x, (int)box->camera.world.y};
    if (box->camera.endless || max_int(part.width, part.height) > LARGEST_EXPORT_SIDE)
        part = camera_view(&box->camera);
    const int fitting = EXPORT_PIXELS_ACROSS / max_int(part.width, part.height);
    const int scale = box->classic.fire ? 1 : (int)clamp(fitting, 1, ASH_MAX_SCALE);
    uint8_t *pixels = make_output_picture(box, part.width * scale, part.height * scale);
    const size_t stride = 4 * (size_t)box->output.width;
    return pixels && paint_stage(box, part, scale, pixels, stride) ? pixels : NULL;
}

static const uint8_t *export_file(sandbox *box, sandbox_file file) {
    free_output(box);
    ash_error error;
    ash_buffer *bytes = &box->output.file;
    const ash_status status = file == SANDBOX_FILE_REPLAY
                                  ? ash_world_write_recording(box->world, bytes, &error)
                                  : ash_world_save(box->world, bytes, &error);
    if (status) show_error(box, "%s", error.message);
    box->output.size = bytes->size;
    return (const uint8_t *)bytes->data;
}

const uint8_t *sandbox_export(sandbox *box, sandbox_file file) {
    if (file == SANDBOX_FILE_AUTOSAVE) return export_autosave(box);
    const bool is_picture = file == SANDBOX_FILE_PICTURE;
    stroke_end(box);
    const uint8_t *bytes = is_picture ? export_picture(box) : export_file(box, file);
    format_text(box->output.name, sizeof box->output.name, "%s%s",
                is_picture ? sandbox_get_text(box, SANDBOX_TITLE) : box->level->title,
                is_picture                    ? ".png"
                : file == SANDBOX_FILE_REPLAY ? "-replay.yaml"
                                              : ".ash");
    return bytes;
}

const uint8_t *sandbox_export_earlier_replay(sandbox *box, int index) {
    free_output(box);
    const int count = count_earlier_replays(box);
    if (index < 0 || index >= count) return NULL;
    const earlier_replay *replay = last_earlier_replay(box);
    for (int i = count - 1; i > index; i--) replay = replay->previous;
    format_text(box->output.name, sizeof box->output.name, "%s-replay-earlier-%d.yaml",
                box->level->title, index + 1);
    box->output.size = replay->text.size;
    return (const uint8_t *)replay->text.data;
}
