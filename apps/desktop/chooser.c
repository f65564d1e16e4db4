// The file dialog. SDL2 has no way to show the system's own.
#include "desktop/app.h"

#include <dirent.h>
#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { ROW = 28, MARGIN = 20 };

typedef struct chooser_mode {
    const char *title, *verb;
    const char *extensions; // The extensions to list. The first is added to a name that has none.
    sandbox_file file;
} chooser_mode;

static const chooser_mode *mode_of(const chooser *c) {
    static const chooser_mode modes[] = {
        {"Open", "Open", ".ash.yaml.yml.png.jpg.jpeg.gif.bmp.webp.gpl.hex.", SANDBOX_FILE_SAVE},
        {"Save the world", "Save", ".ash.", SANDBOX_FILE_SAVE},
        {"Export a picture", "Export", ".png.", SANDBOX_FILE_PICTURE},
        {"Export the replay", "Export", ".yaml.yml.", SANDBOX_FILE_REPLAY},
        {"Export a clip: GIF, MP4 or WebM", "Export", ".gif.mp4.webm.", SANDBOX_FILE_PICTURE}};
    return &modes[c->action - SANDBOX_DO_OPEN];
}

static bool has_listed_extension(const chooser *c, const char *name) {
    const char *dot = strrchr(name, '.');
    char wanted[16];
    return dot && SDL_snprintf(wanted, sizeof wanted, "%s.", dot) < (int)sizeof wanted &&
           strstr(mode_of(c)->extensions, SDL_strlwr(wanted));
}

static bool is_folder(const char *path) {
    struct stat about;
    return stat(path, &about) == 0 && S_ISDIR(about.st_mode);
}

static void path_of(const chooser *c, const char *name, char path[PATH_MAX]) {
    const bool from_home = name[0] == '~' && (!name[1] || name[1] == '/') && getenv("HOME");
    const char *start = from_home ? getenv("HOME") : name[0] == '/' ? "" : c->folder;
    SDL_snprintf(path, PATH_MAX, "%s%s%s", start, from_home || name[0] == '/' ? "" : "/",
                 name + from_home);
}

void chooser_free(chooser *c) {
    while (c->count) free(c->files[--c->count].name);
    free(c->files);
    c->files = NULL;
}

static int compare_files(const void *a, const void *b) {
    const listed_file *x = a, *y = b;
    return x->is_folder != y->is_folder ? y->is_folder - x->is_folder
                                        : SDL_strcasecmp(x->name, y->name);
}

static void list_folder(chooser *c) {
    chooser_free(c);
    struct dirent **found = NULL;
    const int count = scandir(c->folder, &found, NULL, NULL);
    if (count < 0)
        SDL_snprintf(c->problem, sizeof c->problem, "This folder cannot be read: %s.",
                     strerror(errno));
    c->files = count > 0 ? calloc((size_t)count, sizeof *c->files) : NULL;
    for (int i = 0; i < count; i++) {
        const char *name = found[i]->d_name;
        char path[PATH_MAX];
        SDL_snprintf(path, sizeof path, "%s/%s", c->folder, name);
        const bool folder = is_folder(path);
        const bool shown = c->files && name[0] != '.' && (folder || has_listed_extension(c, name));
        char *copy = shown ? strdup(name) : NULL;
        if (copy) c->files[c->count++] = (listed_file){copy, folder};
        free(found[i]);
    }
    free(found);
    if (c->files) qsort(c->files, (size_t)c->count, sizeof *c->files, compare_files);
}

static void enter_folder(app *a, const char *name) {
    chooser *c = &a->chooser;
    char path[PATH_MAX], real[PATH_MAX];
    path_of(c, name, path);
    if (realpath(path, real)) SDL_strlcpy(c->folder, real, sizeof c->folder);
    c->problem[0] = '\0';
    c->confirming = false;
    a->dialog_scroll.offset = 0;
    a->highlighted = -1;
    list_folder(c);
}

static void add_extension(const chooser *c, char path[PATH_MAX]) {
    const char *first = mode_of(c)->extensions;
    const size_t length = strlen(path);
    if (!has_listed_extension(c, path))
        SDL_snprintf(path + length, PATH_MAX - length, "%.*s", (int)strcspn(first + 1, ".") + 1,
                     first);
}

void chooser_start(app *a, sandbox_action action) {
    chooser *c = &a->chooser;
    show_dialog(a, DIALOG_FILE);
    // The clip is to end now, and not when the player has chosen a name.
    if (action == SANDBOX_DO_EXPORT_CLIP) sandbox_set(a->box, SANDBOX_PAUSED, true);
    c->action = action;
    c->name[0] = '\0';
    c->name_is_suggested = true;
    if (action != SANDBOX_DO_OPEN) {
        SDL_snprintf(c->name, sizeof c->name, "%s%s", sandbox_get_text(a->box, SANDBOX_TITLE),
                     action == SANDBOX_DO_EXPORT_REPLAY ? "-replay" : "");
        add_extension(c, c->name);
    }
    if (!c->folder[0]) SDL_strlcpy(c->folder, ".", sizeof c->folder);
    enter_folder(a, ".");
}

static void write_chosen(app *a, char path[PATH_MAX]) {
    chooser *c = &a->chooser;
    add_extension(c, path);
    ash_error error;
    if (access(path, F_OK) == 0 && !c->confirming) {
        c->confirming = true;
        SDL_snprintf(c->problem, sizeof c->problem, "%s is there already. Replace it?",
                     strrchr(path, '/') + 1);
    } else if (c->action == SANDBOX_DO_EXPORT_CLIP ? export_clip(a, path, &error)
                                                   : export_to(a, mode_of(c)->file, path, &error)) {
        show_dialog(a, DIALOG_NONE);
    } else {
        c->confirming = false;
        SDL_strlcpy(c->problem, error.message, sizeof c->problem);
    }
}

static void accept(app *a) {
    chooser *c = &a->chooser;
    char path[PATH_MAX];
    path_of(c, c->name, path);
    if (is_folder(path)) {
        enter_folder(a, c->name);
        c->name[0] = '\0';
    } else if (c->action != SANDBOX_DO_OPEN) {
        write_chosen(a, path);
    } else {
        show_dialog(a, DIALOG_NONE);
        open_path(a, path);
    }
}

static void highlight(app *a, int index) {
    chooser *c = &a->chooser;
    a->highlighted = index;
    SDL_snprintf(c->name, sizeof c->name, "%s%s", c->files[index].name[0] == '~' ? "./" : "",
                 c->files[index].name);
    c->name_is_suggested = true;
    c->confirming = false;
    c->problem[0] = '\0';
}

void chooser_key(app *a, SDL_Keycode key) {
    if (key == SDLK_ESCAPE) show_dialog(a, DIALOG_NONE);
    if (key == SDLK_RETURN) accept(a);
    if ((key != SDLK_DOWN && key != SDLK_UP) || !a->chooser.count) return;
    highlight(a, SDL_clamp(a->highlighted + (key == SDLK_DOWN ? 1 : -1), 0, a->chooser.count - 1));
    const float at = (float)a->highlighted * ROW;
    a->dialog_scroll.offset =
        fmaxf(fminf(a->dialog_scroll.offset, at), at + ROW - a->dialog_scroll.view.h);
}

static void click_file(app *a, int index) {
    chooser *c = &a->chooser;
    if (c->files[index].is_folder) {
        char name[PATH_MAX];
        SDL_snprintf(name, sizeof name, "./%s", c->files[index].name);
        enter_folder(a, name);
        return;
    }
    highlight(a, index);
    if (c->action == SANDBOX_DO_OPEN) accept(a);
}

static void draw_listing(app *a, rect view) {
    const chooser *c = &a->chooser;
    fill_round(&a->window, view, 8, 0x0C0D13FF);
    view = inset(view, 0, 4);
    const float top = ui_begin_scroll(&a->ui, &a->dialog_scroll, view);
    int clicked = -1;
    for (int i = (int)(a->dialog_scroll.offset / ROW);
         i < c->count && top + (float)i * ROW < view.y + view.h; i++) {
        const rect row = {view.x + 4, top + (float)i * ROW, view.w - 14, ROW};
        if (ui_button(&a->ui, row, c->files[i].is_folder ? "open" : "file", c->files[i].name,
                      i == a->highlighted ? BUTTON_CHOSEN : BUTTON_PLAIN))
            clicked = i;
    }
    if (!c->count)
        draw_text(&a->window, FONT_BODY, "No files of this kind here.", view, ALIGN_CENTER, FADED);
    ui_end_scroll(&a->ui, &a->dialog_scroll, top + (float)c->count * ROW);
    if (clicked >= 0) click_file(a, clicked);
}

void chooser_draw(app *a) {
    chooser *c = &a->chooser;
    rect r = inset(begin_dialog(a, mode_of(c)->title, 620, 500), MARGIN, 0);
    rect row = cut_top(&r, 32);
    if (ui_button(&a->ui, cut_left(&row, 32), "up", NULL, BUTTON_RAISED)) enter_folder(a, "..");
    draw_text(&a->window, FONT_BODY, c->folder, inset(row, 10, 0), ALIGN_LEFT, DIM_TEXT);
    cut_top(&r, 10);
    cut_bottom(&r, 8);
    row = cut_bottom(&r, 34);
    if (ui_button(&a->ui, cut_right(&row, 92), NULL, c->confirming ? "Replace" : mode_of(c)->verb,
                  BUTTON_PRIMARY))
        accept(a);
    cut_right(&row, 10);
    ui_field(&a->ui, row, NULL, c->name, "A name or a path", true);
    draw_text(&a->window, FONT_BODY, c->problem, cut_bottom(&r, 32), ALIGN_LEFT, DANGER);
    draw_listing(a, r);
}
