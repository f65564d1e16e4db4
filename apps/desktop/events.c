// SDL's events go to a dialog, a text field, the controls or the stage.
#include "desktop/app.h"

#include <ctype.h>
#include <string.h>

static int modifiers_of(int held) {
    return (held & KMOD_SHIFT ? SANDBOX_SHIFT : 0) |
           (held & (KMOD_CTRL | KMOD_GUI) ? SANDBOX_CONTROL : 0) |
           (held & KMOD_ALT ? SANDBOX_ALT : 0);
}

static bool is_over_stage(const app *a) {
    return !a->dialog && !a->ui.down && contains(a->stage, a->ui.mouse);
}

static void pass_pointer(app *a) {
    sandbox_pointer(a->box, a->ui.mouse.x - a->stage.x, a->ui.mouse.y - a->stage.y,
                    a->stage_buttons, a->modifiers);
}

// SDL also sends mouse events for the first finger. The controls use them, and the stage does not.
static void move_mouse(app *a, int x, int y, Uint32 which) {
    a->ui.mouse = (SDL_FPoint){(float)x * a->window.mouse_scale, (float)y * a->window.mouse_scale};
    if (which == SDL_TOUCH_MOUSEID) return;
    if (a->stage_buttons || is_over_stage(a)) {
        pass_pointer(a);
    } else {
        sandbox_pointer_leave(a->box);
    }
}

static bool handle_button(app *a, const SDL_MouseButtonEvent *event) {
    const bool down = event->state == SDL_PRESSED;
    const int bit = event->button == SDL_BUTTON_LEFT     ? SANDBOX_LEFT
                    : event->button == SDL_BUTTON_RIGHT  ? SANDBOX_RIGHT
                    : event->button == SDL_BUTTON_MIDDLE ? SANDBOX_MIDDLE
                                                         : 0;
    move_mouse(a, event->x, event->y, event->which);
    if (down) a->focus = FOCUS_NONE;
    if (a->stage_buttons || (down && is_over_stage(a))) {
        a->stage_buttons = down ? a->stage_buttons | bit : a->stage_buttons & ~bit;
        if (event->which != SDL_TOUCH_MOUSEID) pass_pointer(a);
        return true;
    }
    if (bit != SANDBOX_LEFT) return true;
    if (down) a->ui.pressed_at = a->ui.mouse;
    a->ui.released = a->ui.down && !down;
    a->ui.down = down;
    return false;
}

static void handle_finger(app *a, const SDL_TouchFingerEvent *event) {
    const SDL_FPoint at = {event->x * a->window.width, event->y * a->window.height};
    if (SDL_GetTouchDeviceType(event->touchId) != SDL_TOUCH_DEVICE_DIRECT) return;
    const bool down = event->type != SDL_FINGERUP;
    if (down && (a->dialog || a->ui.down || !contains(a->stage, at))) return;
    sandbox_touch(a->box, (int)event->fingerId, at.x - a->stage.x, at.y - a->stage.y, down);
}

// A trackpad's gesture has no position on the screen, so it zooms about the mouse.
static void handle_gesture(app *a, const SDL_MultiGestureEvent *event) {
    if (SDL_GetTouchDeviceType(event->touchId) == SDL_TOUCH_DEVICE_DIRECT ||
        event->numFingers != 2 || SDL_fabsf(event->dDist) < 0.002F || !is_over_stage(a))
        return;
    sandbox_pinch(a->box, a->ui.mouse.x - a->stage.x, a->ui.mouse.y - a->stage.y,
                  1 + 5 * event->dDist);
}

static void handle_wheel(app *a, const SDL_MouseWheelEvent *event) {
    if (a->stage_buttons || is_over_stage(a)) {
        sandbox_wheel(a->box, event->preciseX, -event->preciseY, a->modifiers);
    } else {
        a->ui.wheel -= event->preciseY;
    }
}

static bool is_typing(const app *a) {
    return a->focus || a->dialog == DIALOG_FILE;
}

typedef enum erasure { ERASE_NOTHING, ERASE_LETTER, ERASE_ALL } erasure;

// Erases from the end of the field that has the focus, and then adds to it.
static void type(app *a, erasure erased, const char *added) {
    chooser *c = &a->chooser;
    const sandbox_text field = a->focus == FOCUS_SEARCH ? SANDBOX_SEARCH : SANDBOX_FIRE_TEXT;
    char text[PATH_MAX];
    SDL_strlcpy(text, a->focus ? sandbox_get_text(a->box, field) : c->name, sizeof text);
    size_t end =
        erased == ERASE_ALL || (!a->focus && c->name_is_suggested && *added) ? 0 : strlen(text);
    while (erased && end && (text[--end] & 0xC0) == 0x80) continue;
    SDL_utf8strlcpy(text + end, added, sizeof text - end);
    text[strcspn(text, "\r\n")] = '\0';
    if (a->focus) {
        sandbox_set_text(a->box, field, text);
        a->palette.offset = 0;
    } else {
        SDL_strlcpy(c->name, text, sizeof c->name);
        c->name_is_suggested = c->confirming = false;
        c->problem[0] = '\0';
    }
}

static void leave_field(app *a, bool accepts) {
    if (a->focus == FOCUS_SEARCH) {
        const int best = sandbox_match(a->box, 0);
        if (accepts && best >= 0 && *sandbox_get_text(a->box, SANDBOX_SEARCH))
            sandbox_set(a->box, SANDBOX_MATERIAL, best);
        sandbox_set_text(a->box, SANDBOX_SEARCH, "");
        a->shown_material = -1;
    }
    a->focus = FOCUS_NONE;
}

static void handle_typing_key(app *a, SDL_Keycode key) {
    const bool control = a->modifiers & SANDBOX_CONTROL;
    if (key == SDLK_BACKSPACE || (control && key == SDLK_u)) {
        type(a, control ? ERASE_ALL : ERASE_LETTER, "");
    } else if (control && key == SDLK_v) {
        char *pasted = SDL_GetClipboardText();
        type(a, ERASE_NOTHING, pasted);
        SDL_free(pasted);
    } else if (a->dialog) {
        chooser_key(a, key);
    } else if (key == SDLK_RETURN || key == SDLK_ESCAPE || key == SDLK_TAB) {
        leave_field(a, key == SDLK_RETURN);
    }
}

// The browser's name for a key. A sign or digit depends on the layout, so it comes as text instead.
static void name_key(const SDL_Keysym *key, char *name, size_t size) {
    SDL_Keycode code = key->sym;
    // On a layout without Latin letters, shortcuts use the keys' physical positions.
    if (code > 0xFF && key->scancode >= SDL_SCANCODE_A && key->scancode <= SDL_SCANCODE_Z)
        code = SDLK_a + (SDL_Keycode)(key->scancode - SDL_SCANCODE_A);
    const bool is_arrow = code >= SDLK_RIGHT && code <= SDLK_UP;
    const char *own = code == SDLK_SPACE                             ? " "
                      : code == SDLK_RETURN || code == SDLK_KP_ENTER ? "Enter"
                                                                     : SDL_GetKeyName(code);
    SDL_snprintf(name, size, "%s%s", is_arrow ? "Arrow" : "",
                 own[0] && !own[1] && !isalpha(own[0]) && code != SDLK_SPACE ? "" : own);
}

static void handle_key(app *a, const SDL_KeyboardEvent *event) {
    const bool down = event->state == SDL_PRESSED;
    const SDL_Keycode key = event->keysym.sym == SDLK_KP_ENTER ? SDLK_RETURN : event->keysym.sym;
    a->modifiers = modifiers_of(event->keysym.mod);
    if (down && key == SDLK_q && a->modifiers == SANDBOX_CONTROL) {
        a->done = true;
    } else if (down && is_typing(a)) {
        // A held Return would also answer "Replace it?".
        if (!event->repeat || key != SDLK_RETURN) handle_typing_key(a, key);
    } else if (down && a->dialog) {
        if (!event->repeat || (key >= SDLK_RIGHT && key <= SDLK_UP)) dialog_key(a, key);
    } else {
        char name[32];
        name_key(&event->keysym, name, sizeof name);
        const bool used = sandbox_key(a->box, name, down, a->modifiers);
        if (!used && down && key == SDLK_ESCAPE && window_is_full_screen(&a->window))
            window_toggle_full_screen(&a->window);
        handle_request(a);
    }
}

static void handle_text(app *a, const char *text) {
    const unsigned char first = (unsigned char)text[0];
    if (is_typing(a)) {
        type(a, ERASE_NOTHING, text);
    } else if (!a->dialog && !text[1] && (ispunct(first) || isdigit(first))) {
        sandbox_key(a->box, text, true, 0);
        handle_request(a);
    }
}

static void handle_window_event(app *a, int what) {
    if (what == SDL_WINDOWEVENT_FOCUS_LOST) {
        a->stage_buttons = a->modifiers = 0;
        a->ui.down = false;
        sandbox_release_input(a->box);
    } else if (what == SDL_WINDOWEVENT_LEAVE && !a->ui.down && !a->stage_buttons) {
        a->ui.mouse = (SDL_FPoint){-1, -1};
        sandbox_pointer_leave(a->box);
    }
    if (window_is_visible(&a->window) == a->hidden) {
        a->hidden = !a->hidden;
        sandbox_set_visible(a->box, !a->hidden);
    }
}

static void handle_drop(app *a, const SDL_DropEvent *event) {
    if (event->type == SDL_DROPFILE && a->dropped_count < MAX_DROPPED) {
        a->dropped[a->dropped_count++] = event->file;
        return;
    }
    if (event->type == SDL_DROPTEXT) sandbox_open_link(a->box, event->file);
    if (event->type == SDL_DROPCOMPLETE && a->dropped_count) {
        show_dialog(a, DIALOG_NONE);
        open_dropped(a);
    }
    SDL_free(event->file);
}

bool handle_event(app *a, const SDL_Event *event) {
    a->dirty = true;
    switch (event->type) {
    case SDL_QUIT: a->done = true; break;
    case SDL_WINDOWEVENT: handle_window_event(a, event->window.event); break;
    case SDL_MOUSEMOTION:
        move_mouse(a, event->motion.x, event->motion.y, event->motion.which);
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP: return handle_button(a, &event->button);
    case SDL_MOUSEWHEEL: handle_wheel(a, &event->wheel); break;
    case SDL_FINGERDOWN:
    case SDL_FINGERMOTION:
    case SDL_FINGERUP: handle_finger(a, &event->tfinger); break;
    case SDL_MULTIGESTURE: handle_gesture(a, &event->mgesture); break;
    case SDL_KEYDOWN:
    case SDL_KEYUP: handle_key(a, &event->key); break;
    case SDL_TEXTINPUT: handle_text(a, event->text.text); break;
    case SDL_DROPFILE:
    case SDL_DROPTEXT:
    case SDL_DROPCOMPLETE: handle_drop(a, &event->drop); break;
    default: break;
    }
    return true;
}
