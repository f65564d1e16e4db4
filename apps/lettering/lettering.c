// Pango shapes and orders the text and picks a font for each script, and FreeType draws the glyphs.
#include "lettering/lettering.h"

#include "media/fail.h"

#include <errno.h>
#include <fontconfig/fontconfig.h>
#include <math.h>
#include <pango/pangocairo.h>
#include <pango/pangofc-fontmap.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { FONT_SIZE = 256, LONGEST_SIDE = 4096 }; // In pixels.

// Pango would silently use another font in place of one that it cannot shape with.
static PangoFontDescription *font_from_file(const char *path, ash_error *error) {
    if (access(path, R_OK) != 0) {
        fail(error, ASH_ERROR_FILE, "cannot read %s: %s", path, g_strerror(errno));
        return NULL;
    }
    hb_blob_t *blob = hb_blob_create_from_file(path);
    const bool is_font = hb_face_count(blob) > 0;
    hb_blob_destroy(blob);
    const FcFontSet *added = is_font && FcConfigAppFontAddFile(NULL, (const FcChar8 *)path)
                                 ? FcConfigGetFonts(NULL, FcSetApplication)
                                 : NULL;
    if (added && added->nfont)
        return pango_fc_font_description_from_pattern(added->fonts[0], FALSE);
    fail(error, ASH_ERROR_FORMAT, "%s: it is not a TrueType or OpenType font", path);
    return NULL;
}

static bool has_family(const char *name) {
    g_autofree PangoFontFamily **families = NULL;
    int count = 0;
    pango_font_map_list_families(pango_cairo_font_map_get_default(), &families, &count);
    for (int i = 0; name && i < count; i++)
        if (!g_ascii_strcasecmp(name, pango_font_family_get_name(families[i]))) return true;
    return false;
}

// The whole name is tried as a family first, since one such as Times New Roman ends like a style.
static PangoFontDescription *font_named(const char *name, ash_error *error) {
    const bool is_family = has_family(name);
    PangoFontDescription *font = pango_font_description_from_string(is_family ? "" : name);
    if (is_family) pango_font_description_set_family(font, name);
    if (has_family(pango_font_description_get_family(font))) return font;
    pango_font_description_free(font);
    fail(error, ASH_ERROR_ARGUMENT, "there is no font '%s'; 'fc-list : family' lists them", name);
    return NULL;
}

static PangoFontDescription *choose_font(const char *font, ash_error *error) {
    if (!font) return pango_font_description_from_string("Sans Bold");
    const bool is_file = strchr(font, '/') || access(font, F_OK) == 0 ||
                         g_regex_match_simple("\\.[ot]t[fc]$", font, G_REGEX_CASELESS, 0);
    return is_file ? font_from_file(font, error) : font_named(font, error);
}

// The first character that no font has, or 0.
static gunichar first_missing(PangoLayout *layout) {
    for (const GSList *line = pango_layout_get_lines_readonly(layout); line; line = line->next) {
        for (const GSList *run = ((PangoLayoutLine *)line->data)->runs; run; run = run->next) {
            const PangoGlyphString *glyphs = ((PangoLayoutRun *)run->data)->glyphs;
            for (int i = 0; i < glyphs->num_glyphs; i++)
                if (glyphs->glyphs[i].glyph & PANGO_GLYPH_UNKNOWN_FLAG)
                    return glyphs->glyphs[i].glyph & ~PANGO_GLYPH_UNKNOWN_FLAG;
        }
    }
    return 0;
}

static PangoRectangle ink_of(PangoLayout *layout) {
    PangoRectangle ink;
    pango_layout_get_pixel_extents(layout, &ink, NULL);
    return ink;
}

// As with the built-in font, more lines are used only if the letters become clearly larger.
static void wrap(PangoLayout *layout, double room_width, double room_height) {
    int best_limit = -1, best_lines = 0;
    double best_scale = 0;
    for (int limit = ink_of(layout).width + FONT_SIZE; limit > FONT_SIZE; limit -= limit / 16) {
        pango_layout_set_width(layout, limit * PANGO_SCALE);
        const PangoRectangle ink = ink_of(layout);
        const int lines = pango_layout_get_line_count(layout);
        const double scale = fmin(room_width / ink.width, room_height / ink.height);
        if (scale <= best_scale * (lines == best_lines ? 1 : best_lines == 1 ? 2.2 : 1.1)) continue;
        best_limit = limit * PANGO_SCALE;
        best_lines = lines;
        best_scale = scale;
    }
    pango_layout_set_width(layout, best_limit);
}

static bool draw_layout(PangoLayout *layout, int frame_width, fuel_mask *mask, ash_error *error) {
    const PangoRectangle ink = ink_of(layout);
    const double scale = fmin(LONGEST_SIDE / fmax(ink.width, ink.height), 1);
    // Cairo wants rows of whole words, and a fire would not fit a mask that is of its own size.
    mask->width = cairo_format_stride_for_width(CAIRO_FORMAT_A8, (int)(ink.width * scale) + 1);
    mask->width += mask->width == frame_width ? 4 : 0;
    mask->height = (int)(ink.height * scale) + 1;
    if (!(mask->fuel = calloc((size_t)mask->width, (size_t)mask->height)))
        return fail_for_memory(error);
    cairo_surface_t *surface = cairo_image_surface_create_for_data(
        mask->fuel, CAIRO_FORMAT_A8, mask->width, mask->height, mask->width);
    cairo_t *pen = cairo_create(surface);
    cairo_scale(pen, scale, scale);
    cairo_move_to(pen, -ink.x, -ink.y);
    pango_cairo_show_layout(pen, layout);
    const cairo_status_t status = cairo_status(pen);
    cairo_destroy(pen);
    cairo_surface_destroy(surface);
    return !status || fail(error, ASH_ERROR_FORMAT, "cannot draw the text: %s",
                           cairo_status_to_string(status));
}

static bool draw(const char *text, const char *font, int width, int height, fuel_mask *mask,
                 ash_error *error) {
    if (!g_utf8_validate(text, -1, NULL) || (font && !g_utf8_validate(font, -1, NULL)))
        return fail(error, ASH_ERROR_ARGUMENT, "the text or the font's name is not UTF-8");
    g_autoptr(PangoFontDescription) description = choose_font(font, error);
    if (!description) return false;
    pango_font_description_set_absolute_size(description, FONT_SIZE * PANGO_SCALE);
    PangoContext *context = pango_font_map_create_context(pango_cairo_font_map_get_default());
    g_autoptr(PangoLayout) layout = pango_layout_new(context);
    g_object_unref(context);
    pango_layout_set_font_description(layout, description);
    pango_layout_set_alignment(layout, PANGO_ALIGN_CENTER);
    pango_layout_set_text(layout, text, -1);
    const gunichar missing = first_missing(layout);
    if (missing)
        return fail(error, ASH_ERROR_UNSUPPORTED,
                    "no font here has U+%04X; install one, such as Noto, or give --font FILE",
                    missing);
    if (!ink_of(layout).width)
        return fail(error, ASH_ERROR_ARGUMENT, "the text has nothing to burn");
    wrap(layout, 0.88 * width, 0.5 * height);
    return draw_layout(layout, width, mask, error);
}

const lettering ashfall_lettering = {draw};
