// What a material is and does, for lists and palettes.
#include "materials/recipe.h"

#include <stdlib.h>

ash_material_info ash_materials_info(const ash_materials *materials, ash_material material) {
    static const char *const groups[] = {[ASH_GAS] = "gases",
                                         [ASH_LIQUID] = "liquids",
                                         [ASH_POWDER] = "powders",
                                         [ASH_SOLID] = "solids"};
    if (material >= ash_materials_count(materials)) return (ash_material_info){0};
    const char *strings = materials->book->strings.items;
    const ash_page *page = &materials->book->pages.items[material];
    const ash_recipe *recipe = &page->whole;
    ash_material_info info = {
        .name = strings + page->name,
        .about = strings + recipe->about,
        .group = strings[recipe->group] ? strings + recipe->group : groups[recipe->phase],
        .added = page->added,
        .phase = (ash_phase)recipe->phase,
        .weight = recipe->weight,
        .flow = recipe->flow,
        .glow = recipe->glow,
        .health = recipe->health,
        .anchored = recipe->anchored,
        .porous = recipe->porous,
        .flame = recipe->flame,
        .burns = recipe->burns.on,
        .quenches = recipe->quenches.on,
        .corrodes = recipe->corrodes.on,
        .lifetime = recipe->lifetime.on ? recipe->lifetime.ticks : 0,
        .temperature = recipe->temperature,
        .conducts = recipe->conducts,
        .strength = recipe->strength,
        .explodes = recipe->explodes.on,
        .color_count = recipe->colors.count,
    };
    for (int i = 0; i < info.color_count; i++) info.colors[i] = recipe->colors.items[i];
    return info;
}

// printf would write the locale's decimal point.
ash_phrase ash_degrees(float celsius) {
    const int tenths = (int)(celsius * 10 + (celsius < 0 ? -0.5f : 0.5f));
    ash_phrase phrase;
    ash_writer out = {phrase.text, sizeof phrase.text, 0};
    ash_write(&out, "%s%d", tenths < 0 ? "-" : "", abs(tenths) / 10);
    ash_write(&out, tenths % 10 ? ".%d °C" : " °C", abs(tenths) % 10);
    return phrase;
}

typedef struct description {
    const ash_materials *materials;
    ash_writer out;
} description;

static const char *name(const description *d, ash_material material) {
    return ash_materials_name(d->materials, material);
}

static const char *plural(int count) {
    return count == 1 ? "" : "s";
}

// "steam", or "ash (5%) or fire (95%)". `rest` takes what the shares leave.
static void write_outcome(description *d, const ash_shares *shares, ash_material rest) {
    const ash_chance left = ASH_CERTAIN - shares_total(shares);
    const int count = shares->count + (left > 0);
    for (int i = 0; i < count; i++) {
        const bool named = i < shares->count;
        ash_write(&d->out, "%s%s", list_separator(i, count, " or "),
                  name(d, named ? shares->material[i] : rest));
        if (count == 1) break;
        const unsigned tenths =
            ((named ? shares->share[i] : left) * 1000 + ASH_CERTAIN / 2) / ASH_CERTAIN;
        ash_write(&d->out, tenths % 10 ? " (%u.%u%%)" : " (%u%%)", tenths / 10, tenths % 10);
    }
}

static void write_names(description *d, const char *lead, ash_span names) {
    for (uint32_t i = 0; i < names.count; i++) {
        ash_write(&d->out, "%s%s", i ? list_separator((int)i, (int)names.count, " and ") : lead,
                  name(d, d->materials->book->mentions.items[names.first + i]));
    }
}

static void write_burning(description *d, const ash_recipe *recipe) {
    ash_write(&d->out, "catches fire in %d tick%s or at %s, burns for %d%s, then ",
              recipe->burns.catches, plural(recipe->burns.catches),
              ash_degrees(recipe->burns.ignites).text, recipe->burns.lasts,
              recipe->burns.needs_air ? "" : " even without air");
    ash_write(&d->out, recipe->explodes.on ? "explodes" : "becomes ");
    if (!recipe->explodes.on) write_outcome(d, &recipe->burns.leaves, recipe->burns.flame);
    ash_write(&d->out, "\n");
}

static void write_heat(description *d, const ash_recipe *recipe) {
    if (recipe->constant || recipe->temperature != ASH_ROOM_TEMPERATURE)
        ash_write(&d->out, "%s at %s\n", recipe->constant ? "stays" : "starts",
                  ash_degrees(recipe->temperature).text);
    for (ash_change_kind kind = 0; kind < CHANGE_COUNT; kind++) {
        const ash_recipe_change *change = &recipe->changes[kind];
        if (!change->on) continue;
        ash_write(&d->out, "%s at %s into ", ash_change_names[kind], ash_degrees(change->at).text);
        write_outcome(d, &change->becomes, ASH_AIR);
        ash_write(&d->out, "\n");
    }
}

static void write_corrosion(description *d, const ash_recipe *recipe) {
    ash_write(&d->out, "corrodes %s", recipe->corrodes.only.count ? "" : "all that has health");
    write_names(d, "", recipe->corrodes.only);
    write_names(d, " except ", recipe->corrodes.except);
    ash_write(&d->out, ", %d hit point%s in %d tick%s, then becomes ", recipe->corrodes.charge,
              plural(recipe->corrodes.charge), recipe->corrodes.takes,
              plural(recipe->corrodes.takes));
    write_outcome(d, &recipe->corrodes.becomes, ASH_AIR);
    ash_write(&d->out, "\n");
}

static void write_reaction(description *d, ash_material material,
                           const ash_recipe_reaction *reaction) {
    static const char *const where[] = {[WHERE_ANY] = "",
                                        [WHERE_ABOVE] = " above it",
                                        [WHERE_BELOW] = " below it",
                                        [WHERE_BESIDE] = " beside it"};
    ash_write(&d->out, "with %s%s, %s %d tick%s: ", name(d, reaction->with), where[reaction->where],
              reaction->gradual ? "gradually over" : "in", reaction->takes,
              plural(reaction->takes));
    if (reaction->becomes.count) {
        ash_write(&d->out, "becomes ");
        write_outcome(d, &reaction->becomes, material);
    }
    if (reaction->other_becomes.count) {
        ash_write(&d->out, "%sthe %s becomes ", reaction->becomes.count ? ", and " : "",
                  name(d, reaction->with));
        write_outcome(d, &reaction->other_becomes, reaction->with);
    }
    if (reaction->heats != 0)
        ash_write(&d->out, "; both %s by %s", reaction->heats > 0 ? "warm" : "cool",
                  ash_degrees(reaction->heats > 0 ? reaction->heats : -reaction->heats).text);
    ash_write(&d->out, "\n");
}

size_t ash_materials_describe(const ash_materials *materials, ash_material material, char *text,
                              size_t size) {
    description d = {materials, {text, text ? size : 0, 0}};
    if (d.out.size) text[0] = '\0';
    if (material >= ash_materials_count(materials)) return 0;
    const ash_book *book = materials->book;
    const ash_recipe *recipe = &book->pages.items[material].whole;

    if (recipe->flame) ash_write(&d.out, "lights the fuel that it touches\n");
    if (recipe->drains) ash_write(&d.out, "removes the powder, liquid and gas that touch it\n");
    if (recipe->copies)
        ash_write(&d.out, "gives off the first powder, liquid or gas that touches it\n");
    write_heat(&d, recipe);
    if (recipe->burns.on) write_burning(&d, recipe);
    if (recipe->debris.count && recipe->phase == ASH_SOLID) {
        ash_write(&d.out, "is blasted into ");
        write_outcome(&d, &recipe->debris, ASH_AIR);
        ash_write(&d.out, "\n");
    }
    if (recipe->quenches.on) {
        ash_write(&d.out, "puts out fire");
        if (recipe->quenches.becomes.count) {
            ash_write(&d.out, ", and becomes ");
            write_outcome(&d, &recipe->quenches.becomes, material);
        }
        ash_write(&d.out, "\n");
    }
    if (recipe->corrodes.on) write_corrosion(&d, recipe);
    if (recipe->lifetime.on) {
        ash_write(&d.out, "lasts %d tick%s, then becomes ", recipe->lifetime.ticks,
                  plural(recipe->lifetime.ticks));
        write_outcome(&d, &recipe->lifetime.becomes, ASH_AIR);
        ash_write(&d.out, "\n");
    }
    for (uint32_t i = 0; i < recipe->reactions.span.count; i++) {
        write_reaction(&d, material, &book->all_reactions.items[recipe->reactions.span.first + i]);
    }
    return d.out.length;
}
