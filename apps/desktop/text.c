// Text, in the system's own font.
#include "desktop/window.h"

#include "media/fail.h"

#include <fontconfig/fontconfig.h>
#include <math.h>
#include <string.h>

enum { LONGEST_LINE = 512 };

static const struct {
    float size;
    bool bold;
} STYLES[FONT_COUNT] = {{12, false}, {13, false}, {13, true}, {17, true}};

static TTF_Font *open_font(FcConfig *config, float pixels, bool bold) {
    FcPattern *wanted = FcPatternBuild(NULL, FC_FAMILY, FcTypeString, "Inter", FC_FAMILY,
                                       FcTypeString, "sans-serif", FC_WEIGHT, FcTypeInteger,
                                       bold ? FC_WEIGHT_SEMIBOLD : FC_WEIGHT_REGULAR, (char *)NULL);
    if (!wanted) return NULL;
    FcConfigSubstitute(config, wanted, FcMatchPattern);
    FcDefaultSubstitute(wanted);
    FcResult result;
    FcPattern *found = FcFontMatch(config, wanted, &result);
    FcPatternDestroy(wanted);
    if (!found) return NULL;
    FcChar8 *file = NULL;
    int index = 0;
    FcPatternGetString(found, FC_FILE, 0, &file);
    FcPatternGetInteger(found, FC_INDEX, 0, &index);
    TTF_Font *opened =
        file ? TTF_OpenFontIndex((const char *)file, (int)roundf(pixels), index) : NULL;
    FcPatternDestroy(found);
    if (opened) TTF_SetFontHinting(opened, TTF_HINTING_LIGHT_SUBPIXEL);
    return opened;
}

void free_fonts(window *w) {
    for (int i = 0; i < FONT_COUNT; i++) {
        if (w->fonts[i]) TTF_CloseFont(w->fonts[i]);
        w->fonts[i] = NULL;
    }
    if (w->font_ratio > 0) TTF_Quit();
    w->font_ratio = 0;
}

bool load_fonts(window *w, ash_error *error) {
    free_masks(w);
    free_fonts(w);
    w->font_ratio = w->ratio;
    FcConfig *config = TTF_Init() == 0 ? FcInitLoadConfigAndFonts() : NULL;
    bool loaded = config;
    for (int i = 0; loaded && i < FONT_COUNT; i++) {
        w->fonts[i] = open_font(config, STYLES[i].size * w->ratio, STYLES[i].bold);
        loaded = w->fonts[i];
    }
    if (config) FcConfigDestroy(config);
    return loaded ||
           fail(error, ASH_ERROR_FILE, "the window needs a font; install one, such as fonts-inter");
}

static const mask *mask_of(window *w, font f, const char *text) {
    if (!*text || !w->fonts[f]) return NULL;
    const mask *m = find_mask(w, text, (int)f);
    const SDL_Color white = {255, 255, 255, 255};
    return m ? m : add_mask(w, text, (int)f, TTF_RenderUTF8_Blended(w->fonts[f], text, white));
}

float text_width(window *w, font f, const char *text) {
    const mask *m = mask_of(w, f, text);
    return m ? (float)m->width / w->ratio : 0;
}

float line_height(const window *w, font f) {
    return roundf(STYLES[f].size * 1.4F * w->ratio) / w->ratio;
}

// Copies as much of the first line as fits a width, and returns its bytes.
static size_t take_fitting(window *w, font f, const char *text, float width,
                           char line[LONGEST_LINE]) {
    SDL_utf8strlcpy(line, text, LONGEST_LINE - sizeof "…");
    line[strcspn(line, "\n")] = '\0';
    if (text_width(w, f, line) <= width) return strlen(line);
    int letters = 0;
    TTF_MeasureUTF8(w->fonts[f], line, (int)(fmaxf(width, 1) * w->ratio), NULL, &letters);
    size_t end = 0;
    for (letters = SDL_max(letters, 1); line[end] && letters > 0; letters--)
        end = (size_t)(next_letter(line + end) - line);
    line[end] = '\0';
    return end;
}

void draw_text(window *w, font f, const char *text, rect r, alignment align, uint32_t color) {
    char line[LONGEST_LINE];
    if (r.w < 8) return;
    if (text[take_fitting(w, f, text, r.w + 0.5F, line)]) {
        take_fitting(w, f, text, r.w - text_width(w, f, "…"), line);
        SDL_strlcat(line, "…", sizeof line);
    }
    const mask *m = mask_of(w, f, line);
    if (!m) return;
    const float spare = r.w - (float)m->width / w->ratio;
    draw_mask(w, m, r.x + spare * (float)align / 2, r.y + (r.h - (float)m->height / w->ratio) / 2,
              color);
}

float draw_paragraph(window *w, font f, const char *text, rect r, uint32_t color) {
    const float top = r.y, height = line_height(w, f);
    while (*text && r.h >= height) {
        char line[LONGEST_LINE];
        size_t length = take_fitting(w, f, text, r.w, line);
        char *space = strrchr(line, ' ');
        if (space && !strchr(" \n", text[length])) length = (size_t)(space - line);
        line[length] = '\0';
        const rect row = cut_top(&r, height);
        const char *next = text + length + (text[length] && strchr(" \n", text[length]));
        if (color) draw_text(w, f, *next && r.h < height ? text : line, row, ALIGN_LEFT, color);
        text = next;
    }
    return r.y - top;
}
