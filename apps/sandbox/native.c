#include "sandbox/native.h"

#include "sandbox/levels.h"
#include "sandbox/message.h"
#include "sandbox/state.h"

bool sandbox_start_on(sandbox *box, ash_world *world, const char *name) {
    char title[TITLE_SIZE];
    const int scene = sandbox_find(box, SANDBOX_SCENES, name);
    title_from_path(title,
                    scene < 0 ? name : sandbox_item(box, SANDBOX_SCENES, scene, SANDBOX_LABEL));
    if (!enter_world(box, world, title, scene)) return false;
    history_clear(&box->history);
    if (!box->message.is_error) clear_message(box); // The message was about the previous world.
    return true;
}

const ash_world *sandbox_world(const sandbox *box) {
    return box->world;
}
