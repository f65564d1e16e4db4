// The limit on what a scene asks of one tick. A few bytes of a file can fill a whole world, and
// neither starting a scene nor a tick can be interrupted.
#include "bodies/geometry.h"
#include "grid/shape.h"
#include "scene/loader.h"
#include "world/world.h"

enum { MAX_CELLS_A_TICK = 2000000000, CELLS_FOR_A_BODY_CELL = 100 };

// An upper bound on the cells of a shape that are in the world, within a small factor.
static int64_t cells_covered(const ash_scene *scene, const ash_shape *shape, bool as_box) {
    const ash_bounds world = def_extent(&scene->def);
    const ash_bounds box = bounds_shared(ash_shape_bounds(shape), world);
    const int64_t width = box.right - box.left + 1, height = box.bottom - box.top + 1;
    if (width <= 0 || height <= 0) return 0;
    const int64_t stroke = (width + height) * (2 * shape->radius + 1);
    return shape->kind == ASH_SHAPE_LINE && !as_box && stroke < width * height ? stroke
                                                                               : width * height;
}

static int64_t work_of(const ash_scene *scene, const ash_command *command) {
    switch (command->kind) {
    case ASH_COMMAND_STOP: return (int64_t)scene->entries.count; // It visits each entry.
    case ASH_COMMAND_SIMULATE: return 0;
    case ASH_COMMAND_BACKDROP: // A rectangle is kept as its corners.
        return command->shape.kind == ASH_SHAPE_RECT ? 0
                                                     : cells_covered(scene, &command->shape, true);
    case ASH_COMMAND_MAKE_BODY:
        return CELLS_FOR_A_BODY_CELL * cells_covered(scene, &command->shape, true);
    case ASH_COMMAND_SHOOT:
        return (int64_t)4 * command->shot.traits.blast_radius * command->shot.traits.blast_radius;
    default: return cells_covered(scene, &command->shape, false);
    }
}

bool ash_count_entry_work(ash_loader *loader, const ash_entry *entry, const ash_command *command) {
    const int64_t own = work_of(loader->scene, command);
    if (!own || loader->recorded) return true; // A recording must always replay.
    const uint64_t tick = (uint64_t)entry->timing.tick;
    const int64_t sum = max_int(ash_map_get(&loader->work, tick), 0) + own;
    if (sum > MAX_CELLS_A_TICK)
        return ash_yaml_fail_limit(&loader->yaml, entry->line,
                                   "the entries of tick %lld pass the limit of %d cells, where a "
                                   "body's count %d times",
                                   (long long)tick, MAX_CELLS_A_TICK, CELLS_FOR_A_BODY_CELL);
    return ash_map_put(loader->yaml.allocator, &loader->work, tick, (int)sum) ||
           yaml_fail_memory(&loader->yaml);
}
