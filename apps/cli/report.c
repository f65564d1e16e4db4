#include "cli/report.h"

#include "cli/numbers.h"
#include "media/fail.h"

#include <ashfall/bodies.h>
#include <ashfall/characters.h>
#include <ashfall/endless.h>
#include <ashfall/heat.h>

#include <inttypes.h>
#include <jansson.h>
#include <stdlib.h>

typedef struct report {
    const ash_world *world;
    ash_world_def def;
    ash_region live;
    ash_world_stats stats;
    tick_times times;
    char hash[17];
    int material_count;
    int64_t counts[ASH_MAX_MATERIALS];
    int64_t burning;
} report;

static const char *name_of(const report *result, int material) {
    return ash_materials_name(result->def.materials, (ash_material)material);
}

typedef void row_printer(const report *result, int y, char separator);

static void print_cells(const report *result, int y, char separator) {
    ash_material row[ASH_MAX_WORLD_SIDE];
    ash_world_read(result->world, result->live.x, result->live.y + y, result->def.width, 1, row);
    print_numbers(row, result->def.width, separator);
}

// Reuses the previous cell's text where the temperature is the same, since formatting is slow.
static void print_temperatures(const report *result, int y, char separator) {
    float row[ASH_MAX_WORLD_SIDE];
    ash_world_read_temperatures(result->world, result->live.x, result->live.y + y,
                                result->def.width, 1, row);
    char text[24];
    for (int x = 0; x < result->def.width; x++) {
        if (x == 0 || row[x] != row[x - 1]) snprintf(text, sizeof text, "%.7g", row[x]);
        if (x) putchar_unlocked(separator);
        for (const char *c = text; *c; c++) putchar_unlocked(*c);
    }
}

static void print_json_grid(const report *result, const char *key, row_printer *print_row) {
    printf(", \"%s\": [", key);
    for (int y = 0; y < result->def.height && !ferror(stdout); y++) {
        fputs(y ? ",\n[" : "\n[", stdout);
        print_row(result, y, ',');
        putchar(']');
    }
    putchar(']');
}

static void print_text_grid(const report *result, row_printer *print_row) {
    putchar('\n');
    for (int y = 0; y < result->def.height && !ferror(stdout); y++) {
        print_row(result, y, ' ');
        putchar('\n');
    }
}

static json_t *describe_body(const ash_world *world, ash_body handle) {
    const ash_body_info is = ash_body_get(world, handle);
    return json_pack("{ss sf sf sf sf sf si si sf sf sf sb}", "name", is.name, "x", is.x, "y", is.y,
                     "angle", is.angle, "vx", is.vx, "vy", is.vy, "cells", is.cells, "burning",
                     is.burning, "damage", is.damage, "spin", is.spin, "mass", is.mass, "asleep",
                     is.asleep);
}

static json_t *describe_character(const ash_world *world, ash_character handle) {
    const ash_character_info is = ash_character_get(world, handle);
    return json_pack("{ss sf sf sf sf sf sb ss}", "name", is.name, "x", is.x, "y", is.y, "health",
                     is.health, "vx", is.vx, "vy", is.vy, "burning", is.burning, "activity",
                     ash_activity_name(is.activity));
}

// Returns NULL if memory runs out.
static json_t *describe_each(const ash_world *world,
                             int (*list_handles)(const ash_world *, uint64_t *, int),
                             json_t *(*describe_one)(const ash_world *, uint64_t)) {
    const int count = list_handles(world, NULL, 0);
    uint64_t *handles = calloc((size_t)count + 1, sizeof *handles);
    json_t *list = handles ? json_array() : NULL;
    if (list) list_handles(world, handles, count);
    for (int i = 0; list && i < count; i++) {
        if (json_array_append_new(list, describe_one(world, handles[i])) == 0) continue;
        json_decref(list);
        list = NULL;
    }
    free(handles);
    return list;
}

static json_t *describe(const report *result) {
    json_t *names = json_array();
    json_t *counts = json_object();
    int failures = 0;
    for (int i = 0; i < result->material_count; i++) {
        failures |= json_array_append_new(names, json_string(name_of(result, i)));
        if (result->counts[i])
            failures |=
                json_object_set_new(counts, name_of(result, i), json_integer(result->counts[i]));
    }
    json_t *object = json_pack(
        "{sI ss ss si sf sf si so so sI so so}", "tick", (json_int_t)ash_world_tick(result->world),
        "hash", result->hash, "simd", ash_simd_name(result->def.simd), "threads",
        result->def.threads, "ms_per_tick", result->times.mean_ms, "worst_tick_ms",
        result->times.worst_ms, "awake_chunks", result->stats.awake_chunks, "materials", names,
        "counts", counts, "burning", (json_int_t)result->burning, "bodies",
        describe_each(result->world, ash_world_bodies, describe_body), "characters",
        describe_each(result->world, ash_world_characters, describe_character));
    const ash_region live = result->live;
    if (object && result->def.endless)
        failures |= json_object_set_new(
            object, "live", json_pack("[iiii]", live.x, live.y, live.width, live.height));
    if (!failures) return object;
    json_decref(object);
    return NULL;
}

static bool print_json(const report *result, const options *given, ash_error *error) {
    json_t *object = describe(result);
    if (!object) return fail_for_memory(error);
    fputs("{", stdout);
    const int failed = json_dumpf(object, stdout, JSON_EMBED | JSON_REAL_PRECISION(9));
    json_decref(object);
    if (failed) return fail_to_write(error, "to standard output");
    if (given->cells) print_json_grid(result, "cells", print_cells);
    if (given->temperatures) print_json_grid(result, "temperatures", print_temperatures);
    puts("}");
    return true;
}

static void print_text(const report *result, const options *given) {
    const ash_world_def *def = &result->def;
    printf("tick     %" PRId64 "\n", ash_world_tick(result->world));
    printf("size     %dx%d\n", def->width, def->height);
    if (def->endless) printf("live     from %d, %d\n", result->live.x, result->live.y);
    printf("hash     %s\n", result->hash);
    printf("speed    %#.3g ms a tick, %#.3g at worst (%s, %d thread%s)\n", result->times.mean_ms,
           result->times.worst_ms, ash_simd_name(def->simd), def->threads,
           def->threads == 1 ? "" : "s");
    printf("awake    %d chunks\n", result->stats.awake_chunks);
    if (result->stats.bodies)
        printf("bodies   %d, %d awake\n", result->stats.bodies, result->stats.awake_bodies);
    const int characters = ash_world_characters(result->world, NULL, 0);
    if (characters) printf("cast     %d character%s\n", characters, characters == 1 ? "" : "s");
    printf("burning  %" PRId64 " cells\n\n", result->burning);
    puts("index      cells  material");
    for (int i = 0; i < result->material_count; i++) {
        if (!result->counts[i]) continue;
        printf("%5d %10" PRId64 "  ", i, result->counts[i]);
        print_plain(name_of(result, i), stdout);
        putchar('\n');
    }
    if (given->cells) print_text_grid(result, print_cells);
    if (given->temperatures) print_text_grid(result, print_temperatures);
}

bool print_report(const ash_world *world, tick_times times, const options *given,
                  ash_error *error) {
    report result = {.world = world,
                     .def = ash_world_get_def(world),
                     .live = ash_world_live_area(world),
                     .stats = ash_world_get_stats(world),
                     .times = times};
    result.material_count = ash_materials_count(result.def.materials);
    result.burning = ash_world_count(world, result.counts);
    snprintf(result.hash, sizeof result.hash, "%016" PRIx64, ash_world_hash(world));
    if (given->json) return print_json(&result, given, error);
    print_text(&result, given);
    return true;
}
