// A link holds its world after the "#", which a browser sends to no server. That is "scene=NAME"
// for an untouched item of the gallery. Otherwise it is "world=" and the base64url of a byte for
// whether it is paused, its title with a zero, and its save.
#include "sandbox/autosave.h"
#include "sandbox/levels.h"
#include "sandbox/message.h"
#include "sandbox/open.h"
#include "sandbox/state.h"

#include <stdlib.h>
#include <string.h>

static const char DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
static const char WORLD[] = "#world=", SCENE[] = "#scene=";

enum { PREFIX = sizeof WORLD - 1 };

typedef struct encoder {
    char *next;
    unsigned bits;
    int count;
} encoder;

static void encode(encoder *e, const void *bytes, size_t size) {
    for (const uint8_t *byte = bytes; size--; byte++) {
        e->bits = (e->bits & 63) << 8 | *byte;
        for (e->count += 8; e->count >= 6;) *e->next++ = DIGITS[e->bits >> (e->count -= 6) & 63];
    }
}

// It stops at the first character that is no digit, and returns how many bytes there were.
static size_t decode(const char *text, uint8_t *bytes) {
    size_t size = 0;
    unsigned bits = 0;
    int count = 0;
    for (const char *digit; *text && (digit = strchr(DIGITS, *text)); text++) {
        bits = (bits & 63) << 6 | (unsigned)(digit - DIGITS);
        if ((count += 6) >= 8) bytes[size++] = (uint8_t)(bits >> (count -= 8));
    }
    return size;
}

const char *sandbox_link(sandbox *box) {
    stroke_end(box);
    const int scene = (int)sandbox_get(box, SANDBOX_SCENE);
    if (box->classic.fire || (scene >= 0 && !box->level->document->changed)) {
        format_text(box->output.name, sizeof box->output.name, "%s%s", SCENE,
                    sandbox_item(box, SANDBOX_SCENES, scene, SANDBOX_NAME));
        return box->output.name;
    }
    const uint8_t *save = sandbox_export(box, SANDBOX_FILE_SAVE);
    const size_t title = strlen(box->level->title) + 1;
    const size_t length = PREFIX + ((1 + title + box->output.size) * 4 + 2) / 3;
    if (save && length > SANDBOX_MAX_LINK)
        show_error(box,
                   "This world is too large for a link: it takes %d kB, and a link holds %d. Save "
                   "it, and send the file.",
                   (int)(length / 1000) + 1, SANDBOX_MAX_LINK / 1000);
    char *text = save && length <= SANDBOX_MAX_LINK ? allocate(box, length + 1, 1) : NULL;
    if (!text) return "";
    box->output.text = memcpy(text, WORLD, sizeof WORLD);
    encoder e = {text + PREFIX, 0, 0};
    encode(&e, &box->paused, 1);
    encode(&e, box->level->title, title);
    encode(&e, save, box->output.size);
    if (e.count) *e.next = DIGITS[e.bits << (6 - e.count) & 63];
    return text;
}

static bool open_decoded(sandbox *box, const uint8_t *bytes, size_t size) {
    const char *title = (const char *)bytes + 1;
    const size_t head = strlen(title) + 2;
    ash_error error;
    ash_world *world = load_save(box, bytes + head, size > head ? size - head : 0, &error);
    if (!world)
        return show_error(box, "That link cannot be opened. It may have been cut short: %s.",
                          error.message);
    if (!enter_world(box, world, base_name(title), -1)) return false;
    box->paused = bytes[0];
    mark_edited(box);
    return true;
}

bool sandbox_open_link(sandbox *box, const char *link) {
    const char *world = strstr(link, WORLD), *scene = strstr(link, SCENE);
    clear_message(box);
    if (scene) {
        const int index = sandbox_find(box, SANDBOX_SCENES, scene + PREFIX);
        return index < 0 ? show_error(box, "That link names a scene that is not in the gallery.")
                         : sandbox_open_scene(box, index);
    }
    if (!world) return show_error(box, "That link holds no world.");
    uint8_t *bytes = allocate(box, strlen(world), 1);
    const bool opened = bytes && open_decoded(box, bytes, decode(world + PREFIX, bytes));
    free(bytes);
    return opened;
}
