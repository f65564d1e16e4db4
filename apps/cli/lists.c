#include "cli/commands.h"
#include "cli/stage.h"
#include "media/fail.h"

#include <stdlib.h>
#include <string.h>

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

char *describe_material(const ash_materials *materials, ash_material material, ash_error *error) {
    const size_t size = ash_materials_describe(materials, material, NULL, 0) + 1;
    char *text = malloc(size);
    if (text) ash_materials_describe(materials, material, text, size);
    if (!text) fail_for_memory(error);
    return text;
}

static bool print_material(const ash_materials *materials, ash_material material,
                           ash_error *error) {
    const ash_material_info info = ash_materials_info(materials, material);
    print_plain(info.name, stdout);
    printf(" (%s%s)%s", ash_phase_name(info.phase), info.added ? ", from the file" : "",
           *info.about ? ": " : "");
    print_plain(info.about, stdout);
    putchar('\n');

    char *text = describe_material(materials, material, error);
    if (!text) return false;
    for (char *rest = text, *line; (line = strsep(&rest, "\n")) && *line;) {
        fputs("    ", stdout);
        print_plain(line, stdout);
        putchar('\n');
    }
    free(text);
    return true;
}

bool command_materials(const options *given, ash_error *error) {
    if (given->yaml) {
        if (given->operand)
            return fail(error, ASH_ERROR_ARGUMENT, "--yaml prints the built-in file; give no FILE");
        if (given->markdown)
            return fail(error, ASH_ERROR_ARGUMENT, "give --yaml or --markdown, not both");
        fputs(ash_builtin_materials_text(), stdout);
        return true;
    }
    ash_materials *materials = ash_materials_create(NULL, error);
    bool ok = materials && (!given->operand ||
                            ash_materials_add_file(materials, given->operand, error) == ASH_OK);
    if (ok && given->markdown) ok = print_reference(materials, error);
    for (int i = 0; ok && !given->markdown && i < ash_materials_count(materials); i++)
        ok = print_material(materials, (ash_material)i, error);
    ash_materials_destroy(materials);
    return ok;
}
