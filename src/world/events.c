// Reading a tick's events, and their names.
#include "world/world.h"

const char *ash_event_kind_name(ash_event_kind kind) {
    static const char *const names[] = {"body_damaged",
                                        "body_hit",
                                        "body_split",
                                        "body_shattered",
                                        "body_destroyed",
                                        "terrain_fell",
                                        "joint_broke",
                                        "blast",
                                        "character_hurt",
                                        "character_died",
                                        "character_lit",
                                        "character_put_out",
                                        "lightning",
                                        "character_coated",
                                        "character_ragdoll",
                                        "shot_hit",
                                        "shot_hit_character",
                                        "shot_ended",
                                        "mined"};
    _Static_assert(ASH_COUNT_OF(names) == ASH_EVENT_KIND_COUNT, "each kind has a name");
    return (unsigned)kind < ASH_EVENT_KIND_COUNT ? names[kind] : NULL;
}

const char *ash_cause_name(ash_cause cause) {
    return (unsigned)cause < ASH_CAUSE_COUNT ? ash_cause_words[cause] : NULL;
}

const ash_event *ash_world_events(const ash_world *world, int *count) {
    if (count) *count = world ? (int)world->events.count : 0;
    return world ? world->events.items : NULL;
}
