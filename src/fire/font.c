#include "fire/font.h"

#include "base/numbers.h"

// A point is two digits, x then y, with y = 0 at the top of a capital. "A" and "B" stand for 10 and
// 11, and "-" for -1. A line joins each point to the next, and a space starts a new stroke. The
// point after "~" is the control point of a quadratic Bézier curve.
static const char *const strokes[] = {
    ['!'] = "0005 0808",
    ['"'] = "0002 3032",
    ['#'] = "2018 6058 0272 0676",
    ['$'] = "5121~0102~0424~5456~5737~1707 3039",
    ['%'] = "7018 10~0001~0212~2221~2010 76~6667~6878~8887~8676",
    ['&'] = "7823~1211~1030~5051~5324~0506~0828~5874",
    ['\''] = "0002",
    ['('] = "20~0204~0729",
    [')'] = "00~2224~2709",
    ['*'] = "3036 0165 6105",
    ['+'] = "0464 3137",
    [','] = "1709",
    ['-'] = "0545",
    ['.'] = "0808",
    ['/'] = "4008",
    ['0'] = "0305~0828~5855 5553~5030~0003",
    ['1'] = "023038",
    ['2'] = "01~1030~5052~5344 440858",
    ['3'] = "01~1030~5052~5424~5456~5828~1807",
    ['4'] = "48400666",
    ['5'] = "50000323~5355 5556~5828~1807",
    ['6'] = "4030~0004 0406~0828~5856~5323~0305",
    ['7'] = "005028",
    ['8'] = "34~0402~0030~6062~6434~0406~0838~6866~6434",
    ['9'] = "1828~5854 5452~5030~0002~0535~5553",
    [':'] = "0303 0808",
    [';'] = "1313 1709",
    ['<'] = "510457",
    ['='] = "0353 0656",
    ['>'] = "015407",
    ['?'] = "01~1030~5052~5334~2425 2828",
    ['@'] = "6343~3344~3646 4676~9694~9050~0004~0949 4969 6366",
    ['A'] = "083068 1656",
    ['B'] = "34040030~5052~5434~6466~6838 380804",
    ['C'] = "61~5040~0004~0848~5867",
    ['D'] = "28080020~6064~6828",
    ['E'] = "50000858 0444",
    ['F'] = "500008 0444",
    ['G'] = "61~5040~0004~0838~6866 666444",
    ['H'] = "0008 6068 0464",
    ['I'] = "0008",
    ['J'] = "5055~5828~0806",
    ['K'] = "0008 5005 2468",
    ['L'] = "000858",
    ['M'] = "0800468088",
    ['N'] = "08006860",
    ['O'] = "0305~0838~6865 6563~6030~0003",
    ['P'] = "080030~6062~6535 3505",
    ['Q'] = "0305~0838~6865 6563~6030~0003 4679",
    ['R'] = "080030~6062~6434 3404 3468",
    ['S'] = "51~4030~0002~0334~6566~6838~1807",
    ['T'] = "0060 3038",
    ['U'] = "0005~0838~6865 6560",
    ['V'] = "003860",
    ['W'] = "0028426880",
    ['X'] = "0068 6008",
    ['Y'] = "003460 3438",
    ['Z'] = "00600868",
    ['['] = "20000929",
    ['\\'] = "0048",
    [']'] = "00202909",
    ['^'] = "032043",
    ['_'] = "0969",
    ['`'] = "0011",
    ['a'] = "1232~5254 5458 5525~0506~0828~4857",
    ['b'] = "0008 04~1232~5255~5838~1806",
    ['c'] = "4232~0205~0838 3848",
    ['d'] = "5058 54~4222~0205~0828~4856",
    ['e'] = "0565~6232~0205~0838 3858",
    ['f'] = "4030~1012 1218 0343",
    ['g'] = "5258~5B2B 2B1B 54~4222~0205~0828~4856",
    ['h'] = "0008 04~1232~5254 5458",
    ['i'] = "0208 0-0-",
    ['j'] = "2229~2B0B 2-2-",
    ['k'] = "0008 4206 2558",
    ['l'] = "0006~0828",
    ['m'] = "0208 03~1222~4244 4448 44~4262~8284 8488",
    ['n'] = "0208 04~1232~5254 5458",
    ['o'] = "05~0232~6265~6838~0805",
    ['p'] = "020B 04~1232~5255~5838~1806",
    ['q'] = "525B 54~4222~0205~0828~4856",
    ['r'] = "0208 05~0242",
    ['s'] = "4222~0203~0525~5557~5838 3808",
    ['t'] = "1016~1838 3848 0242",
    ['u'] = "0206~0828~4856 5258",
    ['v'] = "023862",
    ['w'] = "0228436882",
    ['x'] = "0258 5208",
    ['y'] = "0238 6238~2B0B",
    ['z'] = "02520858",
    ['{'] = "30~1012~1404~1416~1939",
    ['|'] = "0009",
    ['}'] = "00~2022~2434~2426~2909",
    ['~'] = "05~1234~5663",
};

enum { LINES_IN_A_CURVE = 8, SPACE_WIDTH = 1 };

static int read_digit(char digit) {
    return digit == '-' ? -1 : digit >= 'A' ? digit - 'A' + 10 : digit - '0';
}

static font_point read_point(font_glyph *glyph, const char **text) {
    const int x = read_digit((*text)[0]), y = read_digit((*text)[1]);
    *text += 2;
    glyph->width = max_int(glyph->width, x);
    glyph->top = min_int(glyph->top, y);
    glyph->bottom = max_int(glyph->bottom, y);
    return (font_point){(float)x, (float)y};
}

static font_point lerp_point(font_point a, font_point b, float fraction) {
    return (font_point){a.x + (b.x - a.x) * fraction, a.y + (b.y - a.y) * fraction};
}

static font_point draw_line(font_glyph *glyph, font_point from, font_point to) {
    glyph->lines[glyph->count][0] = from;
    glyph->lines[glyph->count++][1] = to;
    return to;
}

static font_point draw_curve(font_glyph *glyph, font_point from, const char **text) {
    const font_point control = read_point(glyph, text);
    const font_point to = read_point(glyph, text);
    font_point pen = from;
    for (int i = 1; i <= LINES_IN_A_CURVE; i++) {
        const float t = (float)i / (float)LINES_IN_A_CURVE;
        pen = draw_line(glyph, pen,
                        lerp_point(lerp_point(from, control, t), lerp_point(control, to, t), t));
    }
    return pen;
}

void ash_font_glyph(font_glyph *glyph, char character) {
    glyph->count = glyph->top = 0;
    glyph->bottom = FONT_HEIGHT;
    glyph->width = character == ' ' ? SPACE_WIDTH : 0;
    if (character == ' ') return;
    const char *text = strokes[(int)character];
    font_point pen = read_point(glyph, &text);
    while (*text) {
        const char mark = *text;
        if (mark == ' ' || mark == '~') text++;
        pen = mark == ' '   ? read_point(glyph, &text)
              : mark == '~' ? draw_curve(glyph, pen, &text)
                            : draw_line(glyph, pen, read_point(glyph, &text));
    }
}
