// What a material is and does, for lists and palettes.
#include "materials/recipe.h"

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
        .color_count = recipe->colors.count,
    };
    for (int i = 0; i < info.color_count; i++) info.colors[i] = recipe->colors.items[i];
    return info;
}

typedef struct account {
    const ash_materials *materials;
    ash_writer out;
} account;

static const char *name(const account *a, ash_material material) {
    return ash_materials_name(a->materials, material);
}

static const char *plural(int count) {
    return count == 1 ? "" : "s";
}

// "steam", or "ash (5%) or fire (95%)". `rest` takes what the shares leave.
static void write_outcome(account *a, const ash_shares *shares, ash_material rest) {
    const ash_chance left = ASH_CERTAIN - shares_total(shares);
    const int count = shares->count + (left > 0);
    for (int i = 0; i < count; i++) {
        const bool named = i < shares->count;
        ash_write(&a->out, "%s%s", list_joint(i, count, " or "),
                  name(a, named ? shares->material[i] : rest));
        if (count == 1) break;
        const unsigned tenths =
            ((named ? shares->share[i] : left) * 1000 + ASH_CERTAIN / 2) / ASH_CERTAIN;
        ash_write(&a->out, tenths % 10 ? " (%u.%u%%)" : " (%u%%)", tenths / 10, tenths % 10);
    }
}

static void write_names(account *a, const char *lead, ash_span names) {
    for (uint32_t i = 0; i < names.count; i++) {
        ash_write(&a->out, "%s%s", i ? list_joint((int)i, (int)names.count, " and ") : lead,
                  name(a, a->materials->book->mentions.items[names.first + i]));
    }
}

static void write_burning(account *a, const ash_recipe *recipe) {
    ash_write(&a->out, "catches fire in %d tick%s, burns for %d%s, then becomes ",
              recipe->burns.catches, plural(recipe->burns.catches), recipe->burns.lasts,
              recipe->burns.needs_air ? "" : " even without air");
    write_outcome(a, &recipe->burns.leaves, recipe->burns.flame);
    ash_write(&a->out, "\n");
}

static void write_corrosion(account *a, const ash_recipe *recipe) {
    ash_write(&a->out, "corrodes %s", recipe->corrodes.only.count ? "" : "all that has health");
    write_names(a, "", recipe->corrodes.only);
    write_names(a, " except ", recipe->corrodes.except);
    ash_write(&a->out, ", %d hit point%s in %d tick%s, then becomes ", recipe->corrodes.charge,
              plural(recipe->corrodes.charge), recipe->corrodes.takes,
              plural(recipe->corrodes.takes));
    write_outcome(a, &recipe->corrodes.becomes, ASH_AIR);
    ash_write(&a->out, "\n");
}

static void write_reaction(account *a, ash_material material, const ash_recipe_reaction *reaction) {
    ash_write(&a->out, "with %s, %s %d tick%s: ", name(a, reaction->with),
              reaction->gradual ? "gradually over" : "in", reaction->takes,
              plural(reaction->takes));
    if (reaction->becomes.count) {
        ash_write(&a->out, "becomes ");
        write_outcome(a, &reaction->becomes, material);
    }
    if (reaction->other_becomes.count) {
        ash_write(&a->out, "%sthe %s becomes ", reaction->becomes.count ? ", and " : "",
                  name(a, reaction->with));
        write_outcome(a, &reaction->other_becomes, reaction->with);
    }
    ash_write(&a->out, "\n");
}

size_t ash_materials_describe(const ash_materials *materials, ash_material material, char *text,
                              size_t size) {
    account a = {materials, {text, text ? size : 0, 0}};
    if (a.out.size) text[0] = '\0';
    if (material >= ash_materials_count(materials)) return 0;
    const ash_book *book = materials->book;
    const ash_recipe *recipe = &book->pages.items[material].whole;

    if (recipe->flame) ash_write(&a.out, "lights the fuel that it touches\n");
    if (recipe->burns.on) write_burning(&a, recipe);
    if (recipe->quenches.on) {
        ash_write(&a.out, "puts out fire");
        if (recipe->quenches.becomes.count) {
            ash_write(&a.out, ", and becomes ");
            write_outcome(&a, &recipe->quenches.becomes, material);
        }
        ash_write(&a.out, "\n");
    }
    if (recipe->corrodes.on) write_corrosion(&a, recipe);
    if (recipe->lifetime.on) {
        ash_write(&a.out, "lasts %d tick%s, then becomes ", recipe->lifetime.ticks,
                  plural(recipe->lifetime.ticks));
        write_outcome(&a, &recipe->lifetime.becomes, ASH_AIR);
        ash_write(&a.out, "\n");
    }
    for (uint32_t i = 0; i < recipe->reactions.span.count; i++) {
        write_reaction(&a, material, &book->all_reactions.items[recipe->reactions.span.first + i]);
    }
    return a.out.length;
}
