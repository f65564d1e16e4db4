add_executable(ashfall_cli
    destination.c fire.c fire_files.c fire_source.c follow.c main.c materials.c numbers.c options.c report.c
    run.c scene_source.c scenes.c show.c simulation.c values.c window.c)
set_target_properties(ashfall_cli PROPERTIES OUTPUT_NAME ashfall)
target_link_libraries(ashfall_cli PRIVATE ashfall_media ${CMAKE_DL_LIBS})
ashfall_strict(ashfall_cli)
