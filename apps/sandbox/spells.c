#include "sandbox/spells.h"

#include "sandbox/message.h"
#include "sandbox/state.h"

enum { FIRE, WATER, FROST, ACID, BOMB, DRILL };

const list_item SPELL_OPTIONS[SPELL_COUNT] = {
    [FIRE] = {"fire", "Fire", NULL, "Aim and press, and the character shoots a bolt of fire."},
    [WATER] = {"water", "Water", NULL, "Hold for a stream of water."},
    [FROST] = {"frost", "Frost", NULL, "A bolt of liquid nitrogen, which freezes water and lava."},
    [ACID] = {"acid", "Acid", NULL, "Throws a flask of acid."},
    [BOMB] = {"bomb", "Bomb", NULL, "It goes off where it lands. Stand back."},
    [DRILL] = {"drill", "Drill", NULL, "Digs a tunnel to walk through."},
};

typedef struct spell {
    int every; // Ticks between shots.
    float speed, damage;
    const char *material;
    ash_shot_traits traits;
} spell;

// clang-format off
static const spell SPELLS[SPELL_COUNT] = {
    [FIRE] = {12, 5, 15, "fire", {.radius = 1, .lifetime = 120, .cells = 60, .color = {255, 170, 60, 255}}},
    [WATER] = {2, 5, 0, "water", {.lifetime = 120, .gravity_scale = 0.4F, .cells = 8, .color = {70, 150, 255, 255}}},
    [FROST] = {12, 5, 0, "nitrogen", {.radius = 1, .lifetime = 120, .cells = 30, .color = {190, 240, 255, 255}}},
    [ACID] = {20, 5, 0, "acid", {.radius = 1, .lifetime = 240, .gravity_scale = 0.6F, .cells = 60, .color = {140, 240, 40, 255}}},
    [BOMB] = {30, 5, 0, "air", {.radius = 2, .lifetime = 240, .gravity_scale = 0.6F, .blast_radius = 22, .blast_power = 3, .color = {255, 90, 70, 255}}},
    [DRILL] = {8, 2, 0, "air", {.radius = 7, .lifetime = 16, .digs = 60000, .color = {110, 70, 190, 255}}},
};
// clang-format on

static void cast(sandbox *box) {
    const spell *s = &SPELLS[box->options[TOOL_SPELL]];
    const ash_character_info hero = ash_character_get(box->world, box->character.handle);
    const point from = {hero.x, hero.y - hero.height * 0.6}, to = middle_of(box->stroke.at);
    if (hero.health <= 0 || distance(from, to) == 0) return;
    const double gain = s->speed / distance(from, to);
    ash_shot_def def =
        ash_default_shot_def((float)from.x, (float)from.y, (float)((to.x - from.x) * gain),
                             (float)((to.y - from.y) * gain));
    def.attacker = hero.handle;
    def.attack.damage = s->damage;
    def.traits = s->traits;
    // A bolt that flies straight bursts at the pointer.
    if (s->traits.gravity_scale == 0)
        def.traits.lifetime = min_int(s->traits.lifetime, (int)ceil(1 / gain));
    def.traits.material = ash_material_named(box->world, s->material);
    if (def.traits.material == ASH_NO_MATERIAL) def.traits.material = ASH_AIR; // An old save.
    ash_error error;
    box->stroke.changed |= ash_shot_create(box->world, &def, &error) ||
                           show_error(box, "That cannot be done: %s.", error.message);
    box->stroke.next_shot = ash_world_tick(box->world) + s->every;
}

void spell_press(sandbox *box) {
    box->stroke.next_shot = 0;
    cast(box);
    if (character_health(box) > 0) return;
    stroke_cancel(box);
    character_respawn(box);
}

void spell_hold(sandbox *box) {
    if (ash_world_tick(box->world) >= box->stroke.next_shot) cast(box);
}
