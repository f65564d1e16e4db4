// The two commands that show a scene: in a file, and live.
#include "cli/commands.h"
#include "cli/destination.h"
#include "cli/scene_source.h"
#include "media/fail.h"
#include "media/terminal.h"

static bool show_scene(const char *name, const options *given, ash_error *error) {
    destination to;
    if (!choose_destination(given, &to, error)) return false;
    scene_source scene;
    bool ok = scene_source_open(&scene, name, given, error);
    if (ok) {
        const bool endless = !to.format && !given->ticks.given;
        const timeline time = {endless ? ENDLESS_STEPS : scene.stage.ticks, ASH_TICKS_PER_SECOND,
                               to.fps};
        ok = send_frames(&scene.source, time, 0, &to, given, error);
    }
    stage_close(&scene.stage);
    return ok;
}

bool command_render(const options *given, ash_error *error) {
    if (!given->output)
        return fail(error, ASH_ERROR_ARGUMENT, "'render' needs a file to write: add -o FILE");
    return show_scene(given->operand, given, error);
}

bool command_play(const options *given, ash_error *error) {
    if (!given->terminal)
        return fail(error, ASH_ERROR_UNSUPPORTED, "this build has no window; add --terminal");
    return require_terminal("for a file, use 'ashfall render SCENE -o FILE'", error) &&
           show_scene(given->operand ? given->operand : "showcase", given, error);
}
