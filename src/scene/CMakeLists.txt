target_sources(ashfall PRIVATE
    base64.c builtin.c entries.c entry_keys.c entry_shape.c image.c load.c packed.c paste.c
    scene.c stamps.c start.c work.c write.c write_entry.c)

file(GLOB scenes CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/data/scenes/*.yaml)
ashfall_embed(ash_embedded_scenes ${scenes})
