// The two commands that show a scene: in a file, and live.
#include "cli/commands.h"
#include "cli/destination.h"
#include "cli/modules.h"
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
        const timeline time = {endless ? ENDLESS_STEPS : scene.simulation.ticks,
                               ASH_TICKS_PER_SECOND, to.fps};
        ok = send_frames(&scene.source, time, 0, &to, given, error);
    }
    simulation_close(&scene.simulation);
    return ok;
}

bool command_render(const options *given, ash_error *error) {
    if (!given->output)
        return fail(error, ASH_ERROR_ARGUMENT, "'render' needs a file to write: add -o FILE");
    return show_scene(given->operand, given, error);
}

static const char *terminal_option_in(const options *given) {
    if (given->ticks.given) return "--ticks";
    if (given->view.given) return "--view";
    if (given->fps.given) return "--fps";
    if (given->thermal) return "--thermal";
    return given->no_glow ? "--no-glow" : given->colors ? "--colors" : NULL;
}

// With no scene and no option about one, the sandbox brings back the last world.
static bool play_in_window(const options *given, ash_error *error) {
    if (terminal_option_in(given))
        return fail(error, ASH_ERROR_ARGUMENT, "%s goes only with --terminal",
                    terminal_option_in(given));
    const char *name = given->operand;
    if (!name && (given->seed.given || given->simd)) name = "showcase";
    simulation sim = {0};
    const bool ok = !name || simulation_open(&sim, name, given, true, error);
    const desktop *window = ok ? load_desktop(error) : NULL;
    ash_world *world = sim.world;
    if (window) sim.world = NULL;
    simulation_close(&sim);
    return window && window->play(world, name, (int)given->threads.value, error);
}

bool command_play(const options *given, ash_error *error) {
    if (!given->terminal) return play_in_window(given, error);
    return require_terminal("for a file, use 'ashfall render SCENE -o FILE'", error) &&
           show_scene(given->operand ? given->operand : "showcase", given, error);
}
