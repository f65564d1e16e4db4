#include "world/settings.h"

#include "world/state_rows.h"

// clang-format off
static const char *const EDGES[] = {[ASH_EDGES_WALL] = "wall", [ASH_EDGES_OPEN] = "open", NULL};

// A setting is a bool, an enum, an int, a uint64_t or a float. Its name is its key in a scene.
#define OWNER ash_world_def
const ash_record ash_def_record = RECORD(
    {VALUE("width", width), .low = 1, .high = ASH_MAX_WORLD_SIDE, .initial = 320, .fixed = true},
    {VALUE("height", height), .low = 1, .high = ASH_MAX_WORLD_SIDE, .initial = 180, .fixed = true},
    {VALUE("seed", seed)},
    {CHOICE("edges", edges, EDGES), .fixed = true},
    {VALUE("ambient", ambient), .high = 1, .initial = 1},
    {VALUE("sky", sky), .high = 1},
    {FLAG("collapse", collapse), .initial = true},
    {FLAG("currents", currents), .initial = true},
    {FLAG("endless", endless), .fixed = true});
#undef OWNER
// clang-format on

ash_world_def ash_default_world_def(void) {
    ash_world_def def = {.threads = 1, .sleep = true, .page_memory = 32 << 20};
    record_set_initials(&ash_def_record, &def);
    return def;
}

void ash_copy_settings(ash_world_def *to, const ash_world_def *from) {
    EACH_MEMBER(member, &ash_def_record) {
        memcpy(member_place(member, to), member_place(member, from), member->size);
    }
}

ash_status ash_check_settings(const ash_world_def *def, ash_error *error) {
    EACH_SETTING(setting) {
        const double value = member_number(setting, def);
        if (member_allows(setting, value)) continue;
        if (setting->words)
            return ash_fail(error, ASH_ERROR_ARGUMENT, "there is no kind of %s %d", setting->name,
                            (int)member_integer(setting, def));
        return ash_fail(error, ASH_ERROR_ARGUMENT, "a world's %s must be from %.0f to %.0f",
                        setting->name, setting->low, setting->high);
    }
    return ASH_OK;
}

static ash_key_reader *reader_of(const ash_member *setting) {
    if (setting->words) return ash_read_choice;
    if (setting->type == MEMBER_REAL) return ash_read_float;
    if (setting->size == sizeof(bool)) return ash_read_bool;
    return setting->size == sizeof(uint64_t) ? ash_read_uint64 : ash_read_int;
}

ash_key ash_setting_key(const ash_member *setting, size_t def_offset) {
    return (ash_key){.name = setting->name,
                     .offset = def_offset + setting->offset,
                     .size = setting->size,
                     .read = reader_of(setting),
                     .low = setting->low,
                     .high = setting->high,
                     .words = setting->words};
}
