target_sources(ashfall PRIVATE
    base64.c bodies.c builtin.c characters.c entries.c image.c load.c map.c packed.c paste.c scene.c
    shaped.c stamps.c start.c work.c write.c write_entry.c)

file(GLOB scenes CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/data/scenes/*.yaml)
ashfall_embed(ash_embedded_scenes ${scenes})
