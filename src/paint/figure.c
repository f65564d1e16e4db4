// A character, as a small figure in a cap: one of a few heads on one of a few bodies, stretched to
// its box. Its flames are only painted, so that they neither feed it nor fill the world with smoke.
#include "characters/characters.h"
#include "paint/overlay.h"

// The art faces right, and its box is the middle BOX_WIDTH columns.
enum { ART_WIDTH = 10, BOX_WIDTH = 6, HALF_HEIGHT = 6, ART_HEIGHT = 2 * HALF_HEIGHT };

typedef enum head { AHEAD, BLINKING, BOUNCING, DROPPING, WINCING, HEAD_COUNT } head;
typedef enum limbs {
    STAND,
    RUN,
    LEAP = RUN + 4,
    DROP,
    SHOVE,
    PADDLE = SHOVE + 2,
    LIMBS_COUNT = PADDLE + 2
} limbs;

// C coat, c its shade, S scarf, F skin, f its shade, E eye, R hair, L and l legs, B and b boots.
// clang-format off
static const char HEADS[HALF_HEIGHT][HEAD_COUNT * ART_WIDTH + 1] = {
    "..cCCC...." "..cCCC...." "SccCCC...." "..ScCC...." "..cCCC....",
    ".ccCCCC..." ".ccCCCC..." "..cCCCC..." "..cCCCC..." "SccCCCC...",
    "S.cccccc.." "S.cccccc.." "..cccccc.." "..cccccc.." "..cccccc..",
    "..RFEFEF.." "..RFFFFF.." "..RFEFEF.." "..RFEFEF.." "..RFFFFF..",
    "..RFEFEF.." "..RFEFEF.." "..RFEFEF.." "..RFFFFF.." "..REEFEE..",
    "...fFFF..." "...fFFF..." "...fFFF..." "...fFEF..." "...fFFF...",
};
static const char BODIES[HALF_HEIGHT][LIMBS_COUNT * ART_WIDTH + 1] = {
    "...SSSS..." "SS.SSSS..." ".SSSSSS..." "SS.SSSS..." ".SSSSSS..." "...SSSS.F." ".F.SSSS.F." "...SSSSCF." "...SSSSCF." ".SSSSSSCCF" "S.SSSSS...",
    "..cCCCC..." "..cCCCCC.." "...CcCC..." "..CCCCcc.." "...CCcC..." ".ScCCCCC.." "..cCCCCC.." "...CCCCcf." "...CCCCcf." "...CCCC..." "..cCCCCC..",
    "..FCCCCf.." ".FcCCCC.f." "...CFCC..." ".fcCCCCF.." "...CCFC..." "SF.CCCC..." "...CCCC..." "..CCCC...." "..CCCC...." "...CCCC..." ".F.CCCC.F.",
    "...lLLL..." "...lLLL..." "...lLLL..." "...LLll..." "...LLll..." "...lLLLL.." "...lLLL..." "..lLLL...." "..LLll...." "..llLL...." "...lLL....",
    "...l..L..." ".bl...LL.." "..bbL....." ".BL...ll.." "..BBl....." "..bl..BB.." "..l....L.." ".ll..L...." "..L.l....." "bl..L....." "..Ll......",
    "...bb.BB.." ".b.....BB." "....BB...." ".B.....bb." "....bb...." "..b......." "..b....B.." "bb...BB..." ".BB.bb...." "...BB....." ".BBbb.....",
};
// clang-format on

enum { BLINK_EVERY = 200, BLINK_TICKS = 7, TOPPLE_TICKS = 8 };

typedef struct stance {
    head head;
    limbs limbs;
    int stoop; // Rows by which its head has sunk.
} stance;

static stance stance_of(const ash_actor *actor, int clock) {
    const int beat = (int)(actor->stride * 4) & 3;
    stance now = {clock % BLINK_EVERY >= BLINK_EVERY - BLINK_TICKS ? BLINKING : AHEAD, STAND, 0};
    switch (actor->activity) {
    case ASH_WALKING:
        now = (stance){beat & 1 ? BOUNCING : AHEAD, RUN + (unsigned)beat, !(beat & 1)};
        break;
    case ASH_PUSHING: now = (stance){WINCING, SHOVE + (unsigned)beat / 2, 1}; break;
    case ASH_JUMPING: now = (stance){AHEAD, LEAP, 0}; break;
    case ASH_FALLING: now = (stance){DROPPING, DROP, 0}; break;
    case ASH_SWIMMING: now.limbs = PADDLE + (unsigned)beat / 2; break;
    case ASH_BURIED: now = (stance){WINCING, beat & 1 ? DROP : LEAP, 0}; break;
    case ASH_DEAD: return (stance){WINCING, STAND, 0};
    default: break;
    }
    if (actor->timers[TIMER_LANDED]) now.stoop = actor->timers[TIMER_LANDED] > 2 ? 2 : 1;
    if (actor->timers[TIMER_HURT]) now.head = actor->timers[TIMER_BURNING] ? DROPPING : WINCING;
    return now;
}

static char mark_at(stance now, int column, int row) {
    if (column < 0 || column >= ART_WIDTH || row < now.stoop || row >= ART_HEIGHT) return '.';
    if (row < HALF_HEIGHT + now.stoop)
        return HEADS[row - now.stoop][(int)now.head * ART_WIDTH + column];
    // Stooping removes rows at the waist.
    const int line = row - HALF_HEIGHT - (row - now.stoop == HALF_HEIGHT ? now.stoop : 0);
    return BODIES[line][(int)now.limbs * ART_WIDTH + column];
}

static ash_color blend(ash_color from, ash_color to, int of_256) {
    return (ash_color){(uint8_t)(from.r + (to.r - from.r) * of_256 / 256),
                       (uint8_t)(from.g + (to.g - from.g) * of_256 / 256),
                       (uint8_t)(from.b + (to.b - from.b) * of_256 / 256), 255};
}

static ash_color color_of(char mark, ash_color coat) {
    static const char marks[] = "SFfERLlBb";
    static const ash_color colors[] = {
        {255, 214, 92, 255}, {255, 208, 166, 255}, {222, 160, 124, 255},
        {40, 28, 52, 255},   {122, 68, 40, 255},   {84, 124, 200, 255},
        {56, 82, 148, 255},  {164, 110, 66, 255},  {116, 76, 48, 255}};
    const char *const found = strchr(marks, mark);
    return found ? colors[found - marks]
                 : blend(coat, (ash_color){40, 16, 48, 255}, mark == 'c' ? 90 : 0);
}

typedef struct figure {
    ash_overlay_builder *builder;
    const ash_bodies *bodies;
    const ash_cell_palette *palette;
    const ash_actor *actor;
    ash_bounds box;
    stance stance;
    bool lies;
    int clock;
} figure;

// The row or column of art that a cell's middle falls in, when `art` of them span `cells`.
static int art_index(int cell, int art, int cells) {
    return floor_int((cell + 0.5) * art / cells);
}

static char mark_in_world(const figure *f, int x, int y) {
    const int width = f->actor->traits.width, height = f->actor->traits.height;
    int across = f->actor->faces_left ? f->box.right - x : x - f->box.left, down = y - f->box.top;
    if (f->lies) { // On its back.
        down = across + (height - width) / 2;
        across = f->box.bottom - y;
    }
    return mark_at(f->stance, art_index(across, BOX_WIDTH, width) + (ART_WIDTH - BOX_WIDTH) / 2,
                   art_index(down, ART_HEIGHT, height));
}

// The age of the flame painted at a cell, out of 256. It is larger where there is no flame.
static int flame_age(const figure *f, int x, int y) {
    const ash_actor *actor = f->actor;
    const double width = actor->traits.width, height = f->lies ? width : actor->traits.height;
    const double up = (f->box.bottom + 1 - y) / height;
    const double trail = clamp_real(actor->velocity.x, -1.5, 1.5) * up * up * width * 0.3;
    const double across =
        (x + 0.5 + trail - (f->box.left + width / 2)) / (f->lies ? 1.4 * width : width);
    const int risen = y + f->clock / 2, own = x - f->box.left;
    const uint64_t tongue = random_at(1, own, (risen + own * 2 + 64) / 4) & 63;
    const uint64_t spark = random_at(2, own / 2, risen / 2) & 63;
    const double dying = max_real(1 - actor->timers[TIMER_BURNING] / 40.0, 0);
    const double tall = up - 0.75;
    return (int)(across * across * 260 + tall * tall * 230 + dying * 200) +
           (int)(tongue * 2 + spark) - 30;
}

static ash_overlay_cell flame_cell(const figure *f, int x, int age) {
    const ash_material flame = f->bodies->env->materials->first_flame;
    const int life = f->bodies->env->materials->properties[flame].life;
    const ash_pixel pixel = f->palette->swatches[flame].tones[life - life * max_int(age, 0) / 270];
    return (ash_overlay_cell){x, (pixel & ~(uint32_t)PIXEL_FLAME) | PIXEL_MATTER, EMBER_EMISSION};
}

static ash_color shade(const figure *f, ash_color color, ash_grid_cell cell) {
    const ash_actor *actor = f->actor;
    const ash_color coating = f->bodies->env->materials->looks[actor->coating].colors[0];
    color = blend(color, coating, (int)(actor->coated * coating.a / 2));
    if (actor->health <= 0) color = blend(color, (ash_color){96, 96, 112, 255}, 130);
    if (actor->timers[TIMER_BURNING]) {
        color = blend(color, (ash_color){60, 20, 12, 255}, 110);
    } else if (actor->timers[TIMER_HURT] > 4) {
        color = blend(color, (ash_color){255, 255, 255, 255}, 130);
    }
    if (cell_rank(cell) <= RANK_AIR) return color;
    // It shows through liquid, and faintly through powder, so that a player never loses it.
    const ash_color over = f->bodies->env->materials->looks[cell_material(cell)].colors[0];
    return blend(color, over, cell_rank(cell) < RANK_POWDER ? over.a / 2 : 190);
}

static void add_cell(const figure *f, int x, int y) {
    const ash_grid *grid = f->bodies->env->grid;
    const ash_grid_cell cell = grid_get(grid, grid_index(grid, x, y));
    if (cell_rank(cell) >= RANK_BODY) return;
    const char mark = mark_in_world(f, x, y);
    if (f->actor->timers[TIMER_BURNING] && cell_rank(cell) <= RANK_AIR &&
        f->bodies->env->materials->first_flame != ASH_NO_MATERIAL) {
        const int age = flame_age(f, x, y);
        if (age < (mark == '.' ? 256 : 40)) {
            overlay_add(f->builder, y, flame_cell(f, x, age));
            return;
        }
    }
    if (mark == '.') return;
    const ash_color color = shade(f, color_of(mark, f->actor->traits.color), cell);
    overlay_add(f->builder, y, (ash_overlay_cell){.x = x, .pixel = pixel_of(color, 256)});
}

void ash_overlay_characters(ash_overlay_builder *builder, const ash_characters *characters,
                            const ash_cell_palette *palette, int clock) {
    const ash_grid *grid = characters->env->grid;
    const ash_bounds seen = bounds_shared(grid_bounds(grid), builder->area);
    EACH_ACTOR(actor, characters) {
        if (!actor->traits.color.a || actor->trunk) continue;
        const int own_clock = clock + (int)(actor - characters->slots.items) * 37;
        const figure f = {builder,
                          characters->bodies,
                          palette,
                          actor,
                          actor_box(actor),
                          stance_of(actor, own_clock),
                          actor->timers[TIMER_DEAD] > TOPPLE_TICKS,
                          own_clock};
        const int side = max_int(actor->traits.width, actor->traits.height);
        const bool sprawls = f.lies || actor->timers[TIMER_BURNING];
        ash_bounds reach = bounds_grown(f.box, sprawls ? side : divide_up(actor->traits.width, 3));
        reach.bottom = f.box.bottom;
        reach = bounds_shared(reach, seen);
        for (int y = reach.top; y <= reach.bottom; y++)
            for (int x = reach.left; x <= reach.right; x++) add_cell(&f, x, y);
    }
}
