add_executable(ashfall_cli
    destination.c fire.c fire_files.c fire_source.c follow.c main.c materials.c modules.c numbers.c options.c
    report.c run.c scene_source.c scenes.c show.c simulation.c values.c)
set_target_properties(ashfall_cli PROPERTIES OUTPUT_NAME ashfall)
target_link_libraries(ashfall_cli PRIVATE ashfall_media ${CMAKE_DL_LIBS})
ashfall_strict(ashfall_cli)

# Where modules lie. A run path would do the same, but have every other library looked for there first.
set(origin $ORIGIN)
if(APPLE)
    set(origin @executable_path)
endif()
set(installed .)
if(ASHFALL_INSTALL)
    file(RELATIVE_PATH installed ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR}/ashfall)
endif()
target_compile_definitions(ashfall_cli PRIVATE BUILT_MODULES="${origin}"
    INSTALLED_MODULES="${origin}/${installed}" MODULE_SUFFIX="${CMAKE_SHARED_MODULE_SUFFIX}"
    HAS_WINDOW=$<TARGET_EXISTS:ashfall_window> HAS_LETTERING=$<TARGET_EXISTS:ashfall_lettering>)
