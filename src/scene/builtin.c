// The scenes of data/scenes/.
#include "ashfall/scene.h"
#include "base/embedded.h"
#include "base/text.h"

#include <string.h>

int ash_builtin_scene_count(void) {
    return ash_embedded_scenes.count;
}

ash_builtin_scene ash_builtin_scene_at(int index) {
    if (index < 0 || index >= ash_embedded_scenes.count) return (ash_builtin_scene){0};
    const ash_embedded_file *file = &ash_embedded_scenes.files[index];
    return (ash_builtin_scene){file->name, file->about, file->text};
}

int ash_builtin_scene_find(const char *name) {
    for (int i = 0; name && i < ash_embedded_scenes.count; i++) {
        if (ash_same_word(name, ash_embedded_scenes.files[i].name)) return i;
    }
    return -1;
}

ash_scene *ash_scene_load_builtin(const char *name, const ash_scene_def *def, ash_error *error) {
    const int index = ash_builtin_scene_find(name);
    if (index >= 0) {
        const ash_embedded_file *file = &ash_embedded_scenes.files[index];
        return ash_scene_load_text(file->text, strlen(file->text), file->name, NULL, def, error);
    }
    ash_guess guess = {.word = name ? name : ""};
    for (int i = 0; i < ash_embedded_scenes.count; i++) {
        ash_guess_offer(&guess, ash_embedded_scenes.files[i].name);
    }
    ash_fail(error, ASH_ERROR_ARGUMENT, "there is no built-in scene %s%s",
             ash_quote(guess.word).text, ash_guess_phrase(&guess).text);
    return NULL;
}
