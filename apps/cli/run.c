#include "ashfall/bodies.h"
#include "ashfall/characters.h"
#include "ashfall/heat.h"
#include "ashfall/saves.h"
#include "cli/commands.h"
#include "cli/numbers.h"
#include "cli/stage.h"
#include "media/fail.h"
#include "media/progress.h"
#include "media/staging.h"

#include <inttypes.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

typedef struct report {
    const ash_world *world;
    ash_world_def def;
    double ms_per_tick, worst_tick_ms;
    char hash[17];
    int material_count;
    int64_t counts[ASH_MAX_MATERIALS];
    int64_t burning;
} report;

static bool simulate(stage *s, report *result, ash_error *error) {
    progress bar = progress_start();
    bool ok = true;
    for (int64_t tick = 0; ok && tick < s->ticks; tick++) {
        const double start = seconds_now();
        ok = stage_step(s, error);
        const double ms = (seconds_now() - start) * 1000;
        result->ms_per_tick += ms / (double)s->ticks;
        if (ms > result->worst_tick_ms) result->worst_tick_ms = ms;
        progress_show(&bar, (double)(tick + 1) / (double)s->ticks);
    }
    progress_end(&bar);
    return ok;
}

static void survey(const ash_world *world, report *result) {
    result->world = world;
    result->def = ash_world_get_def(world);
    result->material_count = ash_materials_count(result->def.materials);
    result->burning = ash_world_count(world, result->counts);
    snprintf(result->hash, sizeof result->hash, "%016" PRIx64, ash_world_hash(world));
}

static const char *name_of(const report *result, int material) {
    return ash_materials_name(result->def.materials, (ash_material)material);
}

static void print_cells(const report *result, char separator, const char *between_rows) {
    ash_material row[ASH_MAX_WORLD_SIDE];
    for (int y = 0; y < result->def.height && !ferror(stdout); y++) {
        if (y) fputs(between_rows, stdout);
        ash_world_read(result->world, 0, y, result->def.width, 1, row);
        print_numbers(row, result->def.width, separator);
    }
}

static void print_temperatures(const report *result, const char *separator,
                               const char *between_rows) {
    float row[ASH_MAX_WORLD_SIDE];
    for (int y = 0; y < result->def.height && !ferror(stdout); y++) {
        ash_world_read_temperatures(result->world, 0, y, result->def.width, 1, row);
        for (int x = 0; x < result->def.width; x++)
            printf("%s%.7g", x ? separator : y ? between_rows : "", row[x]);
    }
}

static json_t *describe_body(const ash_world *world, ash_body handle) {
    const ash_body_info info = ash_body_get(world, handle), *body = &info;
    return json_pack("{ss sf sf sf sf sf si si sf sf sf sb}", "name", body->name, "x", body->x, "y",
                     body->y, "angle", body->angle, "vx", body->vx, "vy", body->vy, "cells",
                     body->cells, "burning", body->burning, "damage", body->damage, "spin",
                     body->spin, "mass", body->mass, "asleep", body->asleep);
}

static json_t *describe_character(const ash_world *world, ash_character handle) {
    const ash_character_info is = ash_character_get(world, handle);
    return json_pack("{ss sf sf sf sf sf sb ss}", "name", is.name, "x", is.x, "y", is.y, "health",
                     is.health, "vx", is.vx, "vy", is.vy, "burning", is.burning, "activity",
                     ash_activity_name(is.activity));
}

// NULL for want of memory.
static json_t *describe_each(const ash_world *world,
                             int (*list_handles)(const ash_world *, uint64_t *, int),
                             json_t *(*describe_one)(const ash_world *, uint64_t)) {
    const int count = list_handles(world, NULL, 0);
    uint64_t *handles = calloc((size_t)count + 1, sizeof *handles);
    json_t *list = handles ? json_array() : NULL;
    list_handles(world, handles, count);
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
        result->def.threads, "ms_per_tick", result->ms_per_tick, "worst_tick_ms",
        result->worst_tick_ms, "awake_chunks", ash_world_get_stats(result->world).awake_chunks,
        "materials", names, "counts", counts, "burning", (json_int_t)result->burning, "bodies",
        describe_each(result->world, ash_world_bodies, describe_body), "characters",
        describe_each(result->world, ash_world_characters, describe_character));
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
    if (given->cells) {
        fputs(", \"cells\": [\n[", stdout);
        print_cells(result, ',', "],\n[");
        fputs("]]", stdout);
    }
    if (given->temperatures) {
        fputs(", \"temperatures\": [\n[", stdout);
        print_temperatures(result, ",", "],\n[");
        fputs("]]", stdout);
    }
    puts("}");
    return true;
}

static void print_text(const report *result, const options *given) {
    const ash_world_def *def = &result->def;
    printf("tick     %" PRId64 "\n", ash_world_tick(result->world));
    printf("size     %dx%d\n", def->width, def->height);
    printf("hash     %s\n", result->hash);
    printf("speed    %#.3g ms a tick, %#.3g at worst (%s, %d thread%s)\n", result->ms_per_tick,
           result->worst_tick_ms, ash_simd_name(def->simd), def->threads,
           def->threads == 1 ? "" : "s");
    printf("awake    %d chunks\n", ash_world_get_stats(result->world).awake_chunks);
    const ash_world_stats stats = ash_world_get_stats(result->world);
    if (stats.bodies) printf("bodies   %d, %d awake\n", stats.bodies, stats.awake_bodies);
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
    if (given->cells) {
        putchar('\n');
        print_cells(result, ' ', "\n");
        putchar('\n');
    }
    if (given->temperatures) {
        putchar('\n');
        print_temperatures(result, " ", "\n");
        putchar('\n');
    }
}

// Before the run, so that a long one is not lost to a slip in the path.
static bool check_save_path(const char *path, ash_error *error) {
    const char *const extension = strrchr(path, '.');
    if (extension && (!strcasecmp(extension, ".yaml") || !strcasecmp(extension, ".yml")))
        return fail(error, ASH_ERROR_ARGUMENT, "--save writes an .ash file, not a scene such as %s",
                    path);
    staging trial = {0};
    FILE *const file = staging_open(&trial, path, error);
    if (file) fclose(file);
    staging_end(&trial, false, error);
    return file;
}

bool command_run(const options *given, ash_error *error) {
    if (given->save && !check_save_path(given->save, error)) return false;
    stage s;
    report result = {0};
    bool ok = stage_open(&s, given->operand, given, error) && simulate(&s, &result, error) &&
              (!given->save || !ash_world_save_file(s.world, given->save, error));
    if (ok) {
        survey(s.world, &result);
        if (given->json)
            ok = print_json(&result, given, error);
        else
            print_text(&result, given);
    }
    stage_close(&s);
    return ok;
}
