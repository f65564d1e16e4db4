"""Where Python departs from the general rules. A new C function needs no entry here."""

import re

LAYERED = {"ash_world", "ash_materials"}
"""The package has a subclass of each of these, which is the one that users see."""

PRIVATE = {"ash_world_step", "ash_world_count", "ash_world_scheduled"}
"""That subclass wraps these."""

LEFT_OUT = re.compile(
    r"ash_(default_\w+|(simd|phase|event_kind|cause|activity)_name|status_text|buffer_free|suggest"
    r"|world_outlines)"
)
"""Defaults are keyword arguments, enums are words already, and World writes its own outlines."""

SPREAD = {"definition", "view", "command", "traits", "input", "lighting"}
"""The fields of a struct parameter with one of these names become keyword arguments."""

WHOLE = {"ash_save_writer_create"}
"""These take their definition in one piece."""

STARTS = {
    "ash_scene_start": "ash_scene_world_def(scene)",
    "ash_set_lighting": "ash_world_lighting(world)",
}
"""What those keyword arguments change, where that is not the struct's default."""

ONLY_FROM = {"ash_world_load": "threads", "ash_world_load_file": "threads"}
"""These ignore the fields before this one."""

FIXED = {"ash_scene_start.materials"}
"""These fields must stay as they start."""

DEFAULTS = {
    "ash_default_attack.damage": "0",
    "ash_default_body_def.material": "AIR",
    "ash_default_command.shape": "None",
    "ash_default_filter.phases": "MATCH_MATTER",
    "ash_draw.material": "AIR",
    "ash_body_drive.spin": "0",
    "ash_fire_get_colors.background": '"opaque"',
    "ash_fire_paint.background": '"opaque"',
    "ash_line.radius": "0",
    "ash_rope_create.length": "0",
    "ash_set_lighting.fade": "0",
    "ash_world_find_connected.corners": "False",
    "ash_world_wanted_pages.margin": "0",
}
"""For parameters. One that may be NULL has None without an entry."""

ONLY_RESULT = {"ash_body_copy"}
"""The result of each already holds the arrays that it writes."""

KEYED = {"ash_character_traits.harm": "ash_cause"}
"""These arrays have an item for each value of an enum."""
