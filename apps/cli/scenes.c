#include "cli/commands.h"
#include "cli/simulation.h"

bool command_scenes(const options *given, ash_error *error) {
    if (given->operand) {
        const int index = ash_builtin_scene_find(given->operand);
        if (index < 0) return fail_unknown_scene(given->operand, "scene", error);
        fputs(ash_builtin_scene_at(index).text, stdout);
        return true;
    }
    for (int i = 0; i < ash_builtin_scene_count(); i++)
        printf("%-14s %s\n", ash_builtin_scene_at(i).name, ash_builtin_scene_at(i).about);
    return true;
}
