// The keys `electric`, `switches` and `powered`: checking that they agree, and compiling them.
#include "base/numbers.h"
#include "materials/definitions.h"

const char *const ash_role_words[] = {[ELECTRIC_CONDUCTOR] = "conductor",
                                      [ELECTRIC_SOURCE] = "source",
                                      [ELECTRIC_INPUT] = "input",
                                      [ELECTRIC_CROSSING] = "crossing",
                                      NULL};
const char *const ash_trigger_words[] = {[TRIGGER_FLIP] = "flip",
                                         [TRIGGER_INPUT] = "input",
                                         [TRIGGER_ALL_INPUTS] = "all_inputs",
                                         [TRIGGER_TOUCH] = "touch",
                                         [TRIGGER_LIQUID] = "liquid",
                                         [TRIGGER_HEAT] = "heat",
                                         [TRIGGER_CLOCK] = "clock",
                                         NULL};
const char *const ash_pumping_words[] = {
    [PUMPS_NONE] = "none", [PUMPS_UP] = "up",       [PUMPS_DOWN] = "down",
    [PUMPS_LEFT] = "left", [PUMPS_RIGHT] = "right", NULL};

static bool is_given(const ash_material_file *file, int material, const char *key) {
    const ash_node *keys = file->nodes[material].keys;
    return keys && ash_node_find(keys, key);
}

// These two return what is wrong, or NULL.
static const char *fault_in_switch(const ash_material_def *def) {
    if (!def->electric.on) return "switches current, so it needs \"electric\"";
    if (def->phase != ASH_SOLID || def->copies)
        return "switches, so it must be a solid that does not copy";
    if (def->electric.role != ELECTRIC_CONDUCTOR && def->electric.role != ELECTRIC_SOURCE)
        return "switches, so its \"role\" must be conductor or source";
    if (def->switches.by == TRIGGER_FLIP && def->switches.toggles)
        return "switches by flip, so it has no trigger for \"toggles\"";
    if (def->switches.by == TRIGGER_HEAT && def->conducts == 0)
        return "switches by heat, so its \"conducts\" must be above 0";
    return NULL;
}

static const char *fault_in_device(const ash_material_file *file, const ash_material_def *def) {
    if (!def->electric.on) return "acts while powered, so it needs \"electric\"";
    if (def->powered.ignites && !def->burns.on)
        return "ignites while powered, so it needs \"burns\"";
    if (def->powered.temperature != ASH_ROOM_TEMPERATURE && (def->conducts == 0 || def->constant))
        return "changes its temperature while powered, so it cannot be \"constant\", and its "
               "\"conducts\" must be above 0";
    if (def->powered.pumps && def->phase != ASH_SOLID) return "pumps, so it must be a solid";
    const ash_material emits = def->powered.emits;
    if (emits == ASH_NO_MATERIAL) return NULL;
    if (emits == ASH_AIR || file_entry(file, emits)->resolved.phase == ASH_SOLID)
        return "can emit only a powder, a liquid or a gas";
    return NULL;
}

// A material that stops being electric drops the keys that it had or inherits. Those that this file
// gives it are an error.
bool ash_resolve_electric(const ash_material_file *file, int material) {
    ash_material_def *def = &file_entry(file, material)->resolved;
    def->switches.on &= def->electric.on || is_given(file, material, "switches");
    def->powered.on &= def->electric.on || is_given(file, material, "powered");
    def->powered.ignites &= def->burns.on || is_given(file, material, "powered");
    const char *fault = def->switches.on ? fault_in_switch(def) : NULL;
    if (fault) return ash_fail_material(file, material, "switches", "%s", fault);
    fault = def->powered.on ? fault_in_device(file, def) : NULL;
    if (fault) return ash_fail_material(file, material, "powered", "%s", fault);
    if (!def->electric.on || def->electric.role != ELECTRIC_CROSSING || def->phase == ASH_SOLID)
        return true;
    return ash_fail_material(file, material, "electric", "is a crossing, so it must be a solid");
}

static void compile_powered(const ash_material_def *def, ash_material_props *props,
                            ash_look *look) {
    props->powered.heat = heat_of(def->powered.temperature);
    props->powered.scorches = heat_of(def->powered.scorches);
    props->powered.ignites = def->powered.ignites;
    props->powered.pumps = (uint8_t)def->powered.pumps;
    props->powered.arcs = (uint8_t)def->powered.arcs;
    props->powered.emits = def->powered.emits == ASH_NO_MATERIAL ? ASH_AIR : def->powered.emits;
    props->powered.changes = def->powered.becomes.count > 0;
    props->powered.becomes = ash_compile_outcome(&def->powered.becomes, ASH_NO_MATERIAL);
    props->powered.chance = (ash_chance)max_int(ASH_CERTAIN / def->powered.takes, 1);
    props->powered.acts = props->powered.heat || props->powered.ignites || props->powered.pumps ||
                          props->powered.arcs || props->powered.emits || props->powered.changes;
    look->powered.color = def->powered.color;
    look->powered.glow = (uint8_t)(def->powered.glow * 255.0 + 0.5);
    look->powered.crackles = (uint8_t)(def->powered.crackles * 255.0 + 0.5);
}

void ash_compile_electric(const ash_material_def *def, ash_material_props *props, ash_look *look) {
    if (!def->electric.on) return;
    props->electric.on = true;
    props->electric.role = (uint8_t)def->electric.role;
    props->electric.insulated = def->electric.insulated;
    props->electric.shocks = def->electric.insulated ? 0 : def->electric.shocks;
    if (def->electric.role == ELECTRIC_SOURCE || def->switches.on)
        props->heat.flags |= HEAT_FLAG_ELECTRIC;
    if (def->powered.on) compile_powered(def, props, look);
    if (!def->switches.on) return;
    props->switches.on = true;
    props->switches.by = (uint8_t)def->switches.by;
    props->switches.inverted = def->switches.inverted;
    props->switches.toggles = def->switches.toggles;
    props->switches.above = heat_of(def->switches.above);
    props->switches.every = def->switches.every;
}
