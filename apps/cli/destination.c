#include "cli/destination.h"

#include "cli/modules.h"
#include "media/fail.h"
#include "media/terminal.h"

bool choose_destination(const options *given, destination *to, ash_error *error) {
    *to = (destination){.fps = (int)count_or(given->fps, LIVE_FPS)};
    if (given->window && (given->terminal || given->output || given->matrix))
        return fail(error, ASH_ERROR_ARGUMENT, "give --window or %s, not both",
                    given->terminal ? "--terminal"
                    : given->output ? "-o"
                                    : "--matrix");
    if (!given->output) {
        if (given->scale.given || given->transparent)
            return fail(error, ASH_ERROR_ARGUMENT, "%s is for files; add -o FILE",
                        given->transparent ? "--transparent" : "--scale");
        return true;
    }
    if (given->terminal) return fail(error, ASH_ERROR_ARGUMENT, "give --terminal or -o, not both");
    to->format = export_format_of(given->output, error);
    if (!to->format) return false;
    to->fps = (int)count_or(given->fps, to->format->default_fps);
    return true;
}

bool send_frames(frame_source *source, timeline time, int default_scale, const destination *to,
                 const options *given, ash_error *error) {
    if (given->window) {
        const desktop *window = load_desktop(error);
        return window && window->show(source, time, error);
    }
    if (!to->format) return show_in_terminal(source, &(terminal_def){time, given->colors}, error);
    const export_def def = {given->output, to->format, time,
                            (int)count_or(given->scale, default_scale)};
    return export_frames(source, &def, error);
}
