// What a material is and does, for lists and palettes.
#include "materials/definitions.h"

#include <stdlib.h>

ash_material_info ash_materials_info(const ash_materials *materials, ash_material material) {
    static const char *const groups[] = {[ASH_GAS] = "gases",
                                         [ASH_LIQUID] = "liquids",
                                         [ASH_POWDER] = "powders",
                                         [ASH_SOLID] = "solids"};
    if (material >= ash_materials_count(materials)) return (ash_material_info){0};
    const char *strings = materials->defs->strings.items;
    const ash_material_entry *entry = &materials->defs->entries.items[material];
    const ash_material_def *def = &entry->resolved;
    ash_material_info info = {
        .name = strings + entry->name,
        .label = strings + (strings[def->label] ? def->label : entry->usual_label),
        .keywords = strings + def->keywords,
        .about = strings + def->about,
        .group = strings[def->group] ? strings + def->group : groups[def->phase],
        .added = entry->added,
        .phase = (ash_phase)def->phase,
        .weight = def->weight,
        .flow = def->flow,
        .glow = def->glow,
        .health = def->health,
        .anchored = def->anchored,
        .porous = def->porous,
        .flame = def->flame,
        .burns = def->burns.on,
        .quenches = def->quenches.on,
        .corrodes = def->corrodes.on,
        .lifetime = def->lifetime.on ? def->lifetime.ticks : 0,
        .temperature = def->temperature,
        .conducts = def->conducts,
        .strength = def->strength,
        .explodes = def->explodes.on,
        .color_count = def->colors.count,
    };
    for (int i = 0; i < info.color_count; i++) info.colors[i] = def->colors.items[i];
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
    ash_material material;
    ash_writer out;
} description;

static const char *name(const description *d, ash_material material) {
    return ash_materials_name(d->materials, material);
}

static const char *plural(int count) {
    return count == 1 ? "" : "s";
}

// "steam", or "ash (5%) or fire (95%)". `rest`, a selector, takes what the shares leave.
static void write_outcome(description *d, const ash_shares *shares, ash_material rest) {
    const ash_chance left = ASH_CERTAIN - shares_total(shares);
    const int count = shares->count + (left > 0);
    for (int i = 0; i < count; i++) {
        const bool named = i < shares->count;
        ash_write(&d->out, "%s%s", list_separator(i, count, " or "),
                  ash_selector_name(d->materials, named ? shares->material[i] : rest).text);
        if (count == 1) break;
        const unsigned tenths =
            ((named ? shares->share[i] : left) * 1000 + ASH_CERTAIN / 2) / ASH_CERTAIN;
        ash_write(&d->out, tenths % 10 ? " (%u.%u%%)" : " (%u%%)", tenths / 10, tenths % 10);
    }
}

static void write_names(description *d, const char *lead, ash_span names) {
    for (uint32_t i = 0; i < names.count; i++) {
        ash_write(&d->out, "%s%s", i ? list_separator((int)i, (int)names.count, " and ") : lead,
                  ash_selector_name(d->materials, d->materials->defs->listed.items[names.first + i])
                      .text);
    }
}

static void describe_burning(description *d, const ash_material_def *def) {
    ash_write(&d->out, "catches fire in %d tick%s or at %s, burns for %d%s, then ",
              def->burns.catches, plural(def->burns.catches), ash_degrees(def->burns.ignites).text,
              def->burns.lasts, def->burns.needs_air ? "" : " even without air");
    ash_write(&d->out, def->explodes.on ? "explodes" : "becomes ");
    if (!def->explodes.on) write_outcome(d, &def->burns.leaves, def->burns.flame);
    ash_write(&d->out, "\n");
}

static void write_line(description *d, const char *lead, const ash_shares *shares,
                       ash_material rest) {
    ash_write(&d->out, "%s", lead);
    write_outcome(d, shares, rest);
    ash_write(&d->out, "\n");
}

static void describe_temperature(description *d, const ash_material_def *def) {
    if (def->constant || def->temperature != ASH_ROOM_TEMPERATURE)
        ash_write(&d->out, "%s at %s\n", def->constant ? "stays" : "starts",
                  ash_degrees(def->temperature).text);
}

static void describe_scorching(description *d, const ash_material_def *def) {
    ash_write(&d->out, "heats what lights, melts or boils below %s\n",
              ash_degrees(def->scorches.to).text);
}

static void describe_change(description *d, const char *verb, const ash_change_def *change) {
    ash_write(&d->out, "%s at %s", verb, ash_degrees(change->at).text);
    write_line(d, " into ", &change->becomes, ASH_AIR);
}

static void describe_debris(description *d, const ash_material_def *def) {
    if (def->debris.count && def->phase == ASH_SOLID)
        write_line(d, "is blasted into ", &def->debris, ASH_AIR);
}

static void describe_counts_as(description *d, const ash_material_def *def) {
    if (def->counts_as != ASH_NO_MATERIAL)
        ash_write(&d->out, "counts as %s in reactions\n", name(d, def->counts_as));
}

static void describe_quenching(description *d, const ash_material_def *def) {
    const ash_shares *becomes = &def->quenches.becomes;
    ash_write(&d->out, "puts out fire%s", becomes->count ? "" : "\n");
    if (becomes->count) write_line(d, ", and becomes ", becomes, d->material);
}

static void describe_lifetime(description *d, const ash_material_def *def) {
    ash_write(&d->out, "lasts %d tick%s", def->lifetime.ticks, plural(def->lifetime.ticks));
    write_line(d, ", then becomes ", &def->lifetime.becomes, ASH_AIR);
}

static void describe_staining(description *d, const ash_material_def *def) {
    if (def->phase != ASH_LIQUID) return;
    ash_write(&d->out, "%s what it touches", def->stains.washes ? "washes and wets" : "stains");
    ash_write(&d->out, def->stains.lasts ? ", for %d tick%s\n" : "\n", def->stains.lasts,
              plural(def->stains.lasts));
}

static void describe_electric(description *d, const ash_material_def *def) {
    static const char *const roles[] = {[ELECTRIC_CONDUCTOR] = "carries current",
                                        [ELECTRIC_SOURCE] = "gives current",
                                        [ELECTRIC_INPUT] = "takes current for a gate",
                                        [ELECTRIC_CROSSING] = "passes current straight across"};
    ash_write(&d->out, "%s%s\n", roles[def->electric.role],
              def->electric.insulated ? ", insulated" : "");
}

static void describe_switching(description *d, const ash_material_def *def) {
    const char *const verb = def->switches.inverted ? "opens" : "closes";
    ash_write(&d->out, "%s by %s", def->switches.toggles ? "toggles" : verb,
              ash_trigger_words[def->switches.by]);
    if (def->switches.by == TRIGGER_HEAT)
        ash_write(&d->out, " above %s", ash_degrees(def->switches.above).text);
    if (def->switches.every > 1) ash_write(&d->out, ", every %d ticks", def->switches.every);
    ash_write(&d->out, "\n");
}

static void describe_powered(description *d, const ash_material_def *def) {
    ash_writer *const out = &d->out;
    if (def->powered.glow > 0) ash_write(out, "while live, glows\n");
    if (def->powered.temperature != ASH_ROOM_TEMPERATURE)
        ash_write(out, "while live, goes to %s\n", ash_degrees(def->powered.temperature).text);
    if (def->powered.scorches != ASH_ROOM_TEMPERATURE)
        ash_write(out, "while live, lights or melts what it touches, up to %s\n",
                  ash_degrees(def->powered.scorches).text);
    if (def->powered.ignites) ash_write(out, "while live, catches fire\n");
    if (def->powered.arcs) ash_write(out, "while live, arcs up to %d cells\n", def->powered.arcs);
    if (def->powered.pumps)
        ash_write(out, "while live, pumps %s\n", ash_pumping_words[def->powered.pumps]);
    if (def->powered.emits != ASH_NO_MATERIAL)
        ash_write(out, "while live, gives off %s\n", name(d, def->powered.emits));
    if (def->powered.becomes.count)
        write_line(d, "while live, becomes ", &def->powered.becomes, d->material);
}

static void describe_corrosion(description *d, const ash_material_def *def) {
    ash_write(&d->out, "corrodes %s", def->corrodes.only.count ? "" : "all that has health");
    write_names(d, "", def->corrodes.only);
    write_names(d, " except ", def->corrodes.except);
    ash_write(&d->out, ", %d hit point%s in %d tick%s", def->corrodes.charge,
              plural(def->corrodes.charge), def->corrodes.takes, plural(def->corrodes.takes));
    write_line(d, ", then becomes ", &def->corrodes.becomes, ASH_AIR);
}

static void describe_effects(description *d, const ash_material_def *def) {
    const char *const how = def->affects.breathed ? "breathe" : "touch";
    if (def->affects.hurts > 0)
        ash_write(&d->out, "hurts characters that %s it, as %s\n", how,
                  ash_cause_words[def->affects.cause]);
    if (def->affects.heals > 0) ash_write(&d->out, "heals characters that %s it\n", how);
    if (def->affects.speed != 1)
        ash_write(&d->out, "makes the characters that it coats %s\n",
                  def->affects.speed < 1 ? "slower" : "faster");
    if (def->affects.gravity != 1)
        ash_write(&d->out, "makes the characters that it coats %s\n",
                  def->affects.gravity < 1 ? "lighter" : "heavier");
}

static void describe_rules(description *d, const ash_material_def *def) {
    const int count = (int)def->rules.count;
    if (count) ash_write(&d->out, "follows %d rule%s of its own\n", count, plural(count));
}

static void describe_reaction(description *d, const ash_reaction_def *reaction) {
    static const char *const where[] = {[WHERE_ANY] = "",
                                        [WHERE_ABOVE] = " above it",
                                        [WHERE_BELOW] = " below it",
                                        [WHERE_BESIDE] = " beside it"};
    ash_write(&d->out,
              "with %s%s, %s %d tick%s: ", ash_selector_name(d->materials, reaction->with).text,
              where[reaction->side], reaction->gradual ? "gradually over" : "in", reaction->takes,
              plural(reaction->takes));
    if (reaction->becomes.count) {
        ash_write(&d->out, "becomes ");
        write_outcome(d, &reaction->becomes, d->material);
    }
    if (reaction->other_becomes.count) {
        ash_write(&d->out, "%sthe %s becomes ", reaction->becomes.count ? ", and " : "",
                  is_tag(reaction->with) ? "other" : name(d, reaction->with));
        write_outcome(d, &reaction->other_becomes, reaction->with);
    }
    if (reaction->report)
        ash_write(&d->out, "%sis reported",
                  reaction->becomes.count || reaction->other_becomes.count ? "; it " : "");
    if (reaction->heats != 0)
        ash_write(&d->out, "; both %s by %s", reaction->heats > 0 ? "warm" : "cool",
                  ash_degrees(reaction->heats > 0 ? reaction->heats : -reaction->heats).text);
    ash_write(&d->out, "\n");
}

static void describe_reactions(description *d, const ash_material_def *def) {
    const ash_span span = def->reactions.span;
    for (uint32_t i = 0; i < span.count; i++)
        describe_reaction(d, &d->materials->defs->all_reactions.items[span.first + i]);
}

// A row's description gives the last two arguments: a fixed line, or a function.
static void describe_key(description *d, const ash_material_def *def, const void *field,
                         const char *line,
                         void (*describe)(description *, const ash_material_def *)) {
    if (line && *(const bool *)field) ash_write(&d->out, "%s\n", line);
    if (describe) describe(d, def);
}

#define SILENT NULL, NULL
#define SAYS(line) line, NULL
#define CALLS(function) NULL, function
#define DESCRIBE_KEY(in, name, type, initial, flags, how, ...)                                     \
    describe_key(&d, def, &def->name, how);
#define DESCRIBE_SECTION(name, KEYS, how)                                                          \
    if (def->name.on) describe_key(&d, def, &def->name.on, how);
#define DESCRIBE_CHANGE(name, kind)                                                                \
    if (def->changes[kind].on) describe_change(&d, #name, &def->changes[kind]);

size_t ash_materials_describe(const ash_materials *materials, ash_material material, char *text,
                              size_t size) {
    description d = {materials, material, {text, text ? size : 0, 0}};
    if (d.out.size) text[0] = '\0';
    if (material >= ash_materials_count(materials)) return 0;
    const ash_material_def *def = &materials->defs->entries.items[material].resolved;
    MATERIAL_KEYS(DESCRIBE_KEY, DESCRIBE_SECTION, DESCRIBE_CHANGE)
    return d.out.length;
}
