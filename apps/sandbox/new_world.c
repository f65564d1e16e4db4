#include "sandbox/new_world.h"

#include "sandbox/focus.h"
#include "sandbox/levels.h"
#include "sandbox/message.h"
#include "sandbox/state.h"

#include <string.h>

enum { EDGES = 5, COLLAPSE = 9 }; // The first choice of each group after the sizes.
enum { WALLS, OPEN, CAVES, VOID };
enum { STAGE_CELLS = 480 * 270 };

static const cell PRESETS[EDGES] = {{0, 0}, {240, 135}, {480, 270}, {960, 540}, {1920, 1080}};
static const cell LIVE_AREA = {1024, 640};

static const list_item CHOICES[NEW_WORLD_CHOICE_COUNT] = {
    {"screen", NULL, NULL, "The shape of your screen."},
    {"small", NULL, NULL, "Big cells, for fine work."},
    {"medium", NULL, NULL, "The size of most scenes."},
    {"large", NULL, NULL, "Room to build in."},
    {"huge", NULL, NULL, "It needs a fast computer, once it is full."},
    {"walls", NULL, NULL, "Nothing leaves."},
    {"open", NULL, NULL, "What leaves is gone."},
    {"endless", NULL, NULL, "Hills and caves without end, and a character to explore them."},
    {"endless_and_empty", NULL, NULL, "Nothing but air, in every direction."},
    {"falls", NULL, NULL, "What is cut loose falls and breaks."},
    {"stays", NULL, NULL, "What is cut loose hangs in the air."},
};

static const char *const EDGE_KEYS[] = {
    [WALLS] = "",
    [OPEN] = "edges: open",
    [CAVES] = "endless: true\nambient: 0.5\nsky: 0.8\ngenerator: {start: [512, 320], hill_height: "
              "40}\ndraw:\n"
              "- {horizon: 345}\n"
              "- {backdrop: true, material: slate, rect: [-500000, 350, 1000000, 999000]}\n"
              "- {character: hero, at: [512, 320]}",
    [VOID] = "endless: true",
};

list_item new_world_item(int index) {
    return CHOICES[index];
}

const char *new_world_group(int index) {
    return index < EDGES ? "size" : index < COLLAPSE ? "edges" : "loose terrain";
}

bool new_world_is_endless(const sandbox *box) {
    return box->new_world.edges >= CAVES;
}

bool new_world_enabled(const sandbox *box, int index) {
    return index >= EDGES || !new_world_is_endless(box);
}

bool new_world_chosen(const sandbox *box, int index) {
    const new_world *n = &box->new_world;
    if (index < EDGES) return same_cell(n->size, PRESETS[index]);
    return index == EDGES + n->edges || index == COLLAPSE + n->stays;
}

void new_world_choose(sandbox *box, int index) {
    new_world *n = &box->new_world;
    if (index < EDGES) {
        n->size = PRESETS[index];
    } else if (index < COLLAPSE) {
        n->edges = index - EDGES;
    } else {
        n->stays = index > COLLAPSE;
    }
}

cell size_for_stage(const sandbox *box) {
    const double shape = clamp(box->camera.stage.x / box->camera.stage.y, 0.25, 4);
    const double cells = STAGE_CELLS * (camera_is_narrow(&box->camera) ? 0.5 : 1);
    return (cell){(int)round(sqrt(cells * shape)), (int)round(sqrt(cells / shape))};
}

cell new_world_size(const sandbox *box) {
    return box->new_world.size.x ? box->new_world.size : size_for_stage(box);
}

void new_world_resize(sandbox *box, sandbox_value side, double cells) {
    cell size = new_world_size(box);
    *(side == SANDBOX_NEW_WIDTH ? &size.x : &size.y) =
        (int)round(clamp(cells, SANDBOX_MIN_NEW_SIDE, SANDBOX_MAX_NEW_SIDE));
    box->new_world.size = size;
}

// It is written as a scene, so that its replay is one too. The clock gives each its own hills.
bool sandbox_open_new_world(sandbox *box) {
    const cell size = new_world_is_endless(box) ? LIVE_AREA : new_world_size(box);
    char text[512];
    format_text(text, sizeof text, "size: [%d, %d]\nseed: %d\ncollapse: %s\n%s", size.x, size.y,
                (int)fmod(fabs(box->clock.now), 1e9), box->new_world.stays ? "false" : "true",
                EDGE_KEYS[box->new_world.edges]);
    ash_error error;
    ash_scene *scene = ash_scene_load_text(text, strlen(text), NULL, NULL, NULL, &error);
    if (!scene) return show_error(box, "%s", error.message);
    clear_message(box);
    if (!enter_world(box, start_scene(box, scene), "Untitled", -1)) return false;
    frame_world(box);
    box->paused = false;
    return true;
}
