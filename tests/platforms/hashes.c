// Prints what has to be the same on every platform: for each scene or save, the hashes of its world
// and picture at LAST_TICK, and then those of the classic fires' frames. It fails if instruction
// sets or thread counts disagree. Worlds that pass SAVE_TICK are saved into the folder.
//
//     ashfall_hashes FOLDER FILE...
#include <ashfall/ashfall.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SAVE_TICK = 150, LAST_TICK = 400, FIRE_WIDTH = 171, FIRE_HEIGHT = 93, FIRE_FRAMES = 60 };

typedef struct subject {
    char name[64];
    char save_path[1024];
    const ash_scene *scene; // NULL for a fire.
    ash_fire_def fire;
} subject;

typedef struct hashes {
    uint64_t state, picture;
} hashes;

static void require(bool done, const char *name, const char *cause) {
    if (done) return;
    fprintf(stderr, "%s: %s\n", name, cause);
    exit(1);
}

// FNV-1a.
static uint64_t hash_bytes(const uint8_t *bytes, size_t size) {
    uint64_t hash = 0xCBF29CE484222325;
    for (size_t i = 0; i < size; i++) hash = (hash ^ bytes[i]) * 0x100000001B3;
    return hash;
}

static uint64_t hash_picture(const subject *s, ash_world *world) {
    const ash_view view = ash_default_view(world);
    const size_t stride = 4 * (size_t)view.width, size = stride * (size_t)view.height;
    uint8_t *pixels = malloc(size);
    require(ash_world_paint(world, &view, pixels, stride) == ASH_OK, s->name, "cannot paint");
    const uint64_t hash = hash_bytes(pixels, size);
    free(pixels);
    return hash;
}

static hashes run_world(const subject *s, ash_simd simd, int threads) {
    ash_error error;
    ash_world_def def = ash_scene_world_def(s->scene);
    def.simd = simd;
    def.threads = threads;
    ash_world *world = ash_scene_start(s->scene, &def, &error);
    require(world, s->name, error.message);
    while (ash_world_tick(world) < LAST_TICK) {
        require(ash_world_step(world) == ASH_OK, s->name, "cannot step");
        if (ash_world_tick(world) == SAVE_TICK)
            require(ash_world_save_file(world, s->save_path, &error) == ASH_OK, s->name,
                    error.message);
    }
    const hashes result = {ash_world_hash(world), hash_picture(s, world)};
    ash_world_destroy(world);
    return result;
}

static hashes run_fire(const subject *s, ash_simd simd, int threads) {
    static uint8_t heat[FIRE_HEIGHT * FIRE_WIDTH], pixels[4 * sizeof heat];
    ash_error error;
    ash_fire_def def = s->fire;
    def.simd = simd;
    def.threads = threads;
    ash_fire *fire = ash_fire_create(&def, &error);
    require(fire, s->name, error.message);
    for (int frame = 0; frame < FIRE_FRAMES; frame++) ash_fire_step(fire);
    require(ash_fire_read_heat(fire, heat, FIRE_WIDTH) == ASH_OK &&
                ash_fire_paint(fire, ASH_FIRE_TRANSPARENT, pixels, 4 * FIRE_WIDTH) == ASH_OK,
            s->name, "cannot paint");
    ash_fire_destroy(fire);
    return (hashes){hash_bytes(heat, sizeof heat), hash_bytes(pixels, sizeof pixels)};
}

static void report(const subject *s) {
    hashes (*const run)(const subject *, ash_simd, int) = s->scene ? run_world : run_fire;
    const hashes first = run(s, ASH_SIMD_BEST, 3);
    for (int simd = ASH_SIMD_BEST + 1; simd < ASH_SIMD_COUNT; simd++) {
        if (!ash_simd_available((ash_simd)simd)) continue;
        const hashes again = run(s, (ash_simd)simd, 1);
        char cause[64];
        snprintf(cause, sizeof cause, "%s on 1 thread differs from %s on 3",
                 ash_simd_name((ash_simd)simd), ash_simd_name(ash_simd_best()));
        require(again.state == first.state && again.picture == first.picture, s->name, cause);
    }
    printf("%-14s %016" PRIx64 " %016" PRIx64 "\n", s->name, first.state, first.picture);
}

static void report_file(const char *folder, const char *path) {
    ash_error error;
    ash_scene *scene = ash_scene_load_file(path, NULL, &error);
    require(scene, path, error.message);
    const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
    subject s = {.scene = scene};
    snprintf(s.name, sizeof s.name, "%.*s", (int)strcspn(name, "."), name);
    snprintf(s.save_path, sizeof s.save_path, "%s/%s.ash", folder, s.name);
    report(&s);
    ash_scene_destroy(scene);
}

static void report_fire(ash_fire_kind kind, bool classic) {
    subject s = {.fire = ash_default_fire_def()};
    snprintf(s.name, sizeof s.name, "%s%s", classic ? "classic-" : "",
             kind == ASH_FIRE_DOOM ? "doom" : "blur");
    s.fire.kind = kind;
    s.fire.classic = classic;
    s.fire.width = FIRE_WIDTH;
    s.fire.height = FIRE_HEIGHT;
    s.fire.wind = 0.3F;
    report(&s);
}

int main(int count, char **arguments) {
    require(count > 2, "usage", "ashfall_hashes FOLDER FILE...");
    for (int i = 2; i < count; i++) report_file(arguments[1], arguments[i]);
    for (int classic = 0; classic < 2; classic++) {
        report_fire(ASH_FIRE_DOOM, classic);
        report_fire(ASH_FIRE_BLUR, classic);
    }
    fputs("Ran on:", stderr);
    for (int simd = ASH_SIMD_BEST + 1; simd < ASH_SIMD_COUNT; simd++)
        if (ash_simd_available((ash_simd)simd))
            fprintf(stderr, " %s", ash_simd_name((ash_simd)simd));
    fputs("\n", stderr);
    return 0;
}
