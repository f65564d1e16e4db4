#include "cli/window.h"

#include "media/fail.h"

#include <dlfcn.h>
#include <stdlib.h>

#ifndef BUILT_WINDOW
#define BUILT_WINDOW ""
#define INSTALLED_WINDOW ""
#endif

// Without a display server, SDL would take over the Linux console.
static bool has_display(void) {
#ifdef __APPLE__
    return true;
#else
    const char *x11 = getenv("DISPLAY"), *wayland = getenv("WAYLAND_DISPLAY");
    return (x11 && *x11) || (wayland && *wayland);
#endif
}

const desktop *load_desktop(ash_error *error) {
    if (!*BUILT_WINDOW || !has_display()) {
        fail(error, ASH_ERROR_UNSUPPORTED, "%s; try --terminal",
             *BUILT_WINDOW ? "there is no display" : "this build has no window, which needs SDL2");
        return NULL;
    }
    void *module = dlopen(BUILT_WINDOW, RTLD_NOW);
    if (!module) module = dlopen(INSTALLED_WINDOW, RTLD_NOW);
    const desktop *found = module ? dlsym(module, "ashfall_desktop") : NULL;
    if (!found) fail(error, ASH_ERROR_UNSUPPORTED, "cannot load the window: %s", dlerror());
    return found;
}
