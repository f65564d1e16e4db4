// The actions that the sandbox leaves to its shell: dialogs, the search and the full screen.
#include "desktop/app.h"

void handle_request(app *a) {
    const int request = sandbox_take_request(a->box);
    switch (request) {
    case -1: break;
    case SANDBOX_DO_SEARCH:
        a->focus = get(a, SANDBOX_SHOWS_FIRE) ? FOCUS_FIRE_TEXT : FOCUS_SEARCH;
        break;
    case SANDBOX_DO_GALLERY: show_dialog(a, DIALOG_GALLERY); break;
    case SANDBOX_DO_MY_WORLDS: my_worlds_start(a); break;
    case SANDBOX_DO_NEW_WORLD: show_dialog(a, DIALOG_NEW_WORLD); break;
    case SANDBOX_DO_SHARE:
    case SANDBOX_DO_EDIT_MATERIALS:
        sandbox_set_text(a->box, SANDBOX_MESSAGE, "That is in the browser's sandbox.");
        break;
    case SANDBOX_DO_HELP: show_dialog(a, DIALOG_HELP); break;
    case SANDBOX_DO_FULL_SCREEN: window_toggle_full_screen(&a->window); break;
    default: chooser_start(a, (sandbox_action)request); break;
    }
}

void do_action(app *a, sandbox_action action) {
    sandbox_do(a->box, action);
    handle_request(a);
}
