#include "cli/commands.h"
#include "cli/report.h"
#include "cli/simulation.h"
#include "media/fail.h"
#include "media/progress.h"
#include "media/staging.h"

#include <ashfall/saves.h>

#include <string.h>
#include <strings.h>

static bool simulate(simulation *sim, tick_times *times, ash_error *error) {
    progress bar = progress_start();
    bool ok = true;
    for (int64_t tick = 0; ok && tick < sim->ticks; tick++) {
        const double start = seconds_now();
        ok = simulation_step(sim, error);
        const double ms = (seconds_now() - start) * 1000;
        times->mean_ms += ms / (double)sim->ticks;
        if (ms > times->worst_ms) times->worst_ms = ms;
        progress_show(&bar, (double)(tick + 1) / (double)sim->ticks);
    }
    progress_end(&bar);
    return ok;
}

// Whether the only file that was read is a save. No scene file starts with a save's first byte.
static bool started_from_save(const input_files *inputs) {
    FILE *const file =
        inputs->newest && !inputs->newest->next ? fopen(inputs->newest->path, "rb") : NULL;
    if (!file) return false;
    const bool is_save = fgetc(file) == 0x89;
    fclose(file);
    return is_save;
}

// Called before the run, so that a long run is not lost to a typo in the path.
static bool check_save_path(const char *path, const input_files *inputs, ash_error *error) {
    const char *const extension = strrchr(path, '.');
    if (extension && (!strcasecmp(extension, ".yaml") || !strcasecmp(extension, ".yml")))
        return fail(error, ASH_ERROR_ARGUMENT, "--save writes an .ash file, not a scene such as %s",
                    path);
    // A save may be continued in place: the new one holds the same world, later.
    staging trial = {.inputs = started_from_save(inputs) ? NULL : inputs};
    FILE *const file = staging_open(&trial, path, error);
    if (file) fclose(file);
    staging_end(&trial, false, error);
    return file;
}

bool command_run(const options *given, ash_error *error) {
    simulation sim;
    tick_times times = {0};
    const bool ok =
        simulation_open(&sim, given->operand, given, false, error) &&
        (!given->save || check_save_path(given->save, &sim.inputs, error)) &&
        simulate(&sim, &times, error) &&
        (!given->save || ash_world_save_file(sim.world, given->save, error) == ASH_OK) &&
        print_report(sim.world, times, given, error);
    simulation_close(&sim);
    return ok;
}
