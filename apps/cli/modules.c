#include "cli/modules.h"

#include "media/fail.h"

#include <dlfcn.h>
#include <stdlib.h>

// A module lies beside the program where that was built, and among the libraries once installed.
static const void *load_module(const char *name, const char *symbol, ash_error *error) {
    void *module = NULL;
    for (int installed = 0; installed < 2 && !module; installed++) {
        char path[1024];
        snprintf(path, sizeof path, "%s/ashfall-%s" MODULE_SUFFIX,
                 installed ? INSTALLED_MODULES : BUILT_MODULES, name);
        module = dlopen(path, RTLD_NOW);
    }
    const void *found = module ? dlsym(module, symbol) : NULL;
    if (!found) fail(error, ASH_ERROR_UNSUPPORTED, "cannot load the %s: %s", name, dlerror());
    return found;
}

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
    if (HAS_WINDOW && has_display()) return load_module("window", "ashfall_desktop", error);
    fail(error, ASH_ERROR_UNSUPPORTED, "%s; try --terminal",
         HAS_WINDOW ? "there is no display" : "this build has no window, which needs SDL2");
    return NULL;
}

const lettering *load_lettering(ash_error *error) {
    if (HAS_LETTERING) return load_module("lettering", "ashfall_lettering", error);
    fail(error, ASH_ERROR_UNSUPPORTED,
         "this build burns only ASCII, in its own font; other text and fonts need Pango");
    return NULL;
}
