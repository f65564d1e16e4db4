target_sources(ashfall PRIVATE bodies.c builtin.c characters.c entries.c image.c load.c map.c paste.c scene.c stamps.c work.c)
target_sources(ashfall PRIVATE base64.c start.c write.c write_entry.c)

file(GLOB scenes CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/data/scenes/*.yaml)
ashfall_embed(ash_embedded_scenes ${scenes})
