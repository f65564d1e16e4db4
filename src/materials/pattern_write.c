// Writes a pattern as an item of `rules`, which pattern_read.c reads back exactly.
#include "base/numbers.h"
#include "materials/definitions.h"
#include "materials/files.h"

typedef struct pattern_writer {
    ash_text *text;
    const ash_materials *materials;
    ash_material owner;
} pattern_writer;

static void open_key(const pattern_writer *w, const char *key, const char *bracket) {
    ash_emit_key(w->text, key);
    ash_emit(w->text, "%s", bracket);
}

static void write_condition(const pattern_writer *w, const char *key,
                            const ash_condition *condition) {
    if (!condition->count) return;
    open_key(w, key, "[");
    for (int i = 0; i < condition->count; i++) {
        const bool negated = condition->negated >> i & 1;
        ash_emit_item(w->text);
        if (negated) ash_emit(w->text, "{not: ");
        ash_emit_selector(w->text, w->materials,
                          pattern_material(condition->selectors[i], w->owner));
        if (negated) ash_emit(w->text, "}");
    }
    ash_emit(w->text, "]");
}

static void write_if(const pattern_writer *w, const ash_cell_pattern *pattern) {
    ash_emit(w->text, "if: {counter: %d-%d", pattern->counter_range[0], pattern->counter_range[1]);
    for (int spot = 0; spot < SPOT_COUNT; spot++)
        write_condition(w, ash_spot_words[spot], &pattern->conditions[spot]);
    if (pattern->counts) {
        open_key(w, "neighbors", "{count: [");
        for (uint64_t counts = pattern->counts; counts;) {
            ash_emit_item(w->text);
            ash_emit(w->text, "%d", take_lowest_bit(&counts));
        }
        ash_emit(w->text, "]");
        write_condition(w, "of", &pattern->counted);
        ash_emit(w->text, "}");
    }
    ash_emit(w->text, "}");
}

static void write_becomes(const pattern_writer *w, const char *key, const ash_outcome *outcome) {
    open_key(w, key, "{");
    for (int i = 0; i < ASH_MAX_OUTCOMES && outcome->material[i] != ASH_NO_MATERIAL; i++) {
        const ash_chance share = outcome->below[i] - (i ? outcome->below[i - 1] : 0);
        const ash_material material = pattern_material(outcome->material[i], w->owner);
        ash_emit_key(w->text, ash_materials_name(w->materials, material));
        ash_emit_float(w->text, (float)share / (float)ASH_CERTAIN);
    }
    ash_emit(w->text, "}");
}

static void write_then(const pattern_writer *w, const ash_cell_pattern *pattern) {
    ash_emit(w->text, "then: {add: %d, turn: %s", pattern->add, pattern->turns ? "true" : "false");
    if (pattern->counter >= 0) ash_emit(w->text, ", counter: %d", pattern->counter);
    for (uint64_t spots = pattern->made; spots;) {
        const int spot = take_lowest_bit(&spots);
        write_becomes(w, ash_spot_words[spot], &pattern->becomes[spot]);
    }
    for (uint64_t spots = pattern->swapped; spots;) {
        ash_emit(w->text, ", swap: [%s", ash_spot_words[take_lowest_bit(&spots)]);
        ash_emit(w->text, ", %s]", ash_spot_words[take_lowest_bit(&spots)]);
    }
    ash_emit(w->text, "}");
}

void ash_emit_pattern(ash_text *text, const ash_materials *materials, ash_material owner,
                      const ash_cell_pattern *pattern) {
    const pattern_writer w = {text, materials, owner};
    ash_emit(text, "{");
    write_if(&w, pattern);
    ash_emit(text, ", ");
    write_then(&w, pattern);
    ash_emit(text, ", every: %d, mirror: %s, report: %s, chance: ", pattern->every,
             ash_mirror_words[pattern->mirror], pattern->report ? "true" : "false");
    ash_emit_float(text, pattern->chance);
    ash_emit(text, "}");
}
