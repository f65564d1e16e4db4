// `ashfall materials`: as a list, or as the Markdown of docs/reference/builtin-materials.md.
#include "cli/commands.h"
#include "media/fail.h"

#include <ashfall/materials.h>

#include <stdlib.h>
#include <string.h>

// What a material does, a line at a time, for the caller to free. NULL on failure.
static char *describe_material(const ash_materials *materials, ash_material material,
                               ash_error *error) {
    const size_t size = ash_materials_describe(materials, material, NULL, 0) + 1;
    char *text = malloc(size);
    if (text) ash_materials_describe(materials, material, text, size);
    if (!text) fail_for_memory(error);
    return text;
}

// Names and descriptions come from users' files, so what Markdown would act on is escaped.
static void print_escaped(const char *text) {
    for (; *text; text++) {
        if (*text == '\n') {
            if (text[1]) fputs("<br>", stdout);
            continue;
        }
        if (strchr("\\`*_[]<>|&#~", *text)) putchar('\\');
        putchar(*text);
    }
}

static void print_name(const char *text) {
    print_plain(text, stdout);
}

// The tags that its file gives it, between `before` and `after`.
static void print_tags(const ash_materials *materials, ash_material material, const char *before,
                       const char *after, void (*print)(const char *)) {
    const int end = ASH_FIRST_TAG + ash_materials_tag_count(materials);
    int printed = 0;
    for (int tag = ash_materials_find_tag(materials, "fuel") + 1; tag < end; tag++) {
        if (!ash_materials_has_tag(materials, material, (ash_material)tag)) continue;
        fputs(printed++ ? ", " : before, stdout);
        print(ash_materials_tag_name(materials, (ash_material)tag));
    }
    if (printed) fputs(after, stdout);
}

static void print_amount(int amount) {
    if (amount) printf("%d", amount);
    fputs(" | ", stdout);
}

static bool print_row(const ash_materials *materials, ash_material material, ash_error *error) {
    char *does = describe_material(materials, material, error);
    if (!does) return false;
    const ash_material_info info = ash_materials_info(materials, material);
    fputs("| **", stdout);
    print_escaped(info.name);
    fputs("**<br>", stdout);
    print_escaped(info.about);
    print_tags(materials, material, "<br>*", "*", print_escaped);
    printf(" | %s | %g | %g | ", ash_phase_name(info.phase), info.weight, info.conducts);
    print_amount(info.health);
    print_amount(info.phase == ASH_SOLID ? info.strength : 0);
    print_escaped(does);
    puts(" |");
    free(does);
    return true;
}

static const char *group_of(const ash_materials *materials, int material) {
    return ash_materials_info(materials, (ash_material)material).group;
}

static bool print_reference(const ash_materials *materials, ash_error *error) {
    const int count = ash_materials_count(materials);
    printf(
        "# Material reference\n\n"
        "All %d materials, as `ashfall materials --markdown` lists them. Weights are in kg/m³ and "
        "times in\nticks. Acid cannot harm what has no health, nor a blast a solid that has no "
        "strength.\n[Materials](materials.md) describes the files that they come from. Tags are in "
        "italics.\n",
        count);
    bool listed[ASH_MAX_MATERIALS] = {false};
    for (int first = 0; first < count; first++) {
        if (listed[first]) continue;
        fputs("\n## ", stdout);
        print_escaped(group_of(materials, first));
        puts("\n\n| Material | Phase | Weight | Conducts | Health | Strength | What it does |\n"
             "|---|---|--:|--:|--:|--:|---|");
        for (int i = first; i < count; i++) {
            if (listed[i] || strcmp(group_of(materials, i), group_of(materials, first)) != 0)
                continue;
            listed[i] = true;
            if (!print_row(materials, (ash_material)i, error)) return false;
        }
    }
    return true;
}

static bool print_material(const ash_materials *materials, ash_material material,
                           ash_error *error) {
    const ash_material_info info = ash_materials_info(materials, material);
    print_plain(info.name, stdout);
    printf(" (%s%s)%s", ash_phase_name(info.phase), info.added ? ", from the file" : "",
           *info.about ? ": " : "");
    print_plain(info.about, stdout);
    putchar('\n');
    print_tags(materials, material, "    tags: ", "\n", print_name);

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
