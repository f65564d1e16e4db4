#include "fuzz.h"

#include <stdio.h>

void broken(const char *promise, const char *file, int line) {
    fprintf(stderr, "%s:%d: broken promise: %s\n", file, line, promise);
    abort();
}

void require_explained(const ash_error *error) {
    REQUIRE(error->status != ASH_OK && error->message[0]);
    for (const char *c = error->message; *c; c++)
        if ((uint8_t)*c < ' ' || *c == 0x7F) broken(error->message, __FILE__, __LINE__);
}

void require_ok(ash_status status, const ash_error *error) {
    if (status) broken(error->message, __FILE__, __LINE__);
}

uint64_t take_bytes(choices *from, int count) {
    uint64_t value = 0;
    for (int i = 0; i < count && from->next < from->end; i++)
        value |= (uint64_t)*from->next++ << 8 * i;
    return value;
}

static void *allocate(size_t size, void *context) {
    return size <= 32 << 20 ? calloc(1, size) : NULL;
}

static void release(void *memory, void *context) {
    free(memory);
}

ash_allocator modest_allocator(void) {
    return (ash_allocator){allocate, release, NULL};
}

const ash_materials *builtin_materials(void) {
    static ash_materials *materials;
    if (!materials) materials = ash_materials_create(NULL, NULL);
    return materials;
}

ash_world_def twin_def(ash_world_def def) {
    def.sleep = def.record = false;
    for (def.simd = ASH_SIMD_BEST + 1; !ash_simd_available(def.simd);) def.simd++;
    return def;
}

ash_world *reload(const ash_world *world) {
    const ash_world_def def = twin_def(ash_default_world_def());
    ash_buffer save;
    ash_error error = {0};
    if (ash_world_save(world, &save, &error) == ASH_ERROR_MEMORY) return NULL;
    ash_world *const twin =
        error.status ? NULL : ash_world_load(save.data, save.size, &def, &error);
    require_ok(error.status, &error);
    ash_buffer_free(&save);
    REQUIRE(ash_world_hash(twin) == ash_world_hash(world));
    return twin;
}

enum { SIDE = 96 };

static void paint_corner(ash_world *world) {
    static uint32_t pixels[SIDE][SIDE];
    ash_view view = ash_default_view(world);
    view.y = view.height - SIDE;
    view.width = view.height = SIDE;
    const ash_status painted = ash_world_paint(world, &view, pixels, sizeof *pixels);
    REQUIRE(painted == ASH_OK || painted == ASH_ERROR_MEMORY);
}

void play_out(ash_world *world, int ticks, bool twinned) {
    const ash_world_def def = ash_world_get_def(world);
    // Large worlds get fewer ticks, so that every input takes about as long.
    ticks = ticks / (1 + def.width * def.height / (SIDE * SIDE)) + 1;
    bool stepped = !ash_world_step(world);
    ash_world *const twin = twinned && stepped ? reload(world) : NULL;
    while (stepped && ticks-- > 0)
        stepped = !ash_world_step(world) && !(twin && ash_world_step(twin));
    if (twin && stepped) REQUIRE(ash_world_hash(twin) == ash_world_hash(world));
    // A world's first picture takes longer than all the rest.
    if (ash_world_hash(world) % 4 == 0) paint_corner(world);
    ash_world_destroy(twin);
    ash_world_destroy(world);
}
