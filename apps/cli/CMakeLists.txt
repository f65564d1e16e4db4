find_package(Threads REQUIRED)

add_executable(ashfall_cli
    destination.c fire.c fire_files.c fire_source.c lists.c main.c numbers.c options.c run.c
    scene_source.c show.c stage.c values.c workers.c)
set_target_properties(ashfall_cli PROPERTIES OUTPUT_NAME ashfall)
target_link_libraries(ashfall_cli PRIVATE ashfall_media Threads::Threads)
ashfall_strict(ashfall_cli)
