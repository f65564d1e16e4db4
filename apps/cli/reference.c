// A material table as a Markdown page, which is how docs/material-reference.md is made.
#include "cli/commands.h"
#include "media/fail.h"

#include <stdlib.h>
#include <string.h>

// Names and descriptions come from users' files, so what Markdown would act on is escaped.
static void print_text(const char *text) {
    for (; *text; text++) {
        if (*text == '\n') {
            if (text[1]) fputs("<br>", stdout);
            continue;
        }
        if (strchr("\\`*_[]<>|&#~", *text)) putchar('\\');
        putchar(*text);
    }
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
    print_text(info.name);
    fputs("**<br>", stdout);
    print_text(info.about);
    printf(" | %s | %g | %g | ", ash_phase_name(info.phase), info.weight, info.conducts);
    print_amount(info.health);
    print_amount(info.phase == ASH_SOLID ? info.strength : 0);
    print_text(does);
    puts(" |");
    free(does);
    return true;
}

static const char *group_of(const ash_materials *materials, int material) {
    return ash_materials_info(materials, (ash_material)material).group;
}

bool print_reference(const ash_materials *materials, ash_error *error) {
    const int count = ash_materials_count(materials);
    printf(
        "# Material reference\n\n"
        "All %d materials, as `ashfall materials --markdown` lists them. Weights are in kg/m³ and "
        "times in\nticks. Acid cannot harm what has no health, nor a blast a solid that has no "
        "strength.\n[Materials](materials.md) describes the file that they come from.\n",
        count);
    bool listed[ASH_MAX_MATERIALS] = {false};
    for (int first = 0; first < count; first++) {
        if (listed[first]) continue;
        fputs("\n## ", stdout);
        print_text(group_of(materials, first));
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
