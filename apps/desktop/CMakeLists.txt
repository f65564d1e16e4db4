# The window is a module that the program loads only when it opens one. Linking SDL would slow the
# start of every command, and stop them all on a machine without it.
option(ASHFALL_WINDOW "Build the window, if SDL2 is there" ON)
if(ASHFALL_WINDOW)
    pkg_check_modules(DESKTOP QUIET IMPORTED_TARGET sdl2>=2.0.18 SDL2_ttf SDL2_image fontconfig)
endif()
if(NOT ASHFALL_WINDOW OR NOT DESKTOP_FOUND)
    message(NOTICE "Building with no window, which needs SDL2, SDL2_ttf, SDL2_image and fontconfig.")
    return()
endif()

add_library(ashfall_window MODULE
    actions.c bars.c cards.c chooser.c controls.c dialog_frame.c dialogs.c draw.c events.c exif.c
    file_io.c gallery.c icons.c my_worlds.c open_and_export.c panel.c play.c stage.c store.c text.c
    ui.c viewer.c window.c)
set_target_properties(ashfall_window PROPERTIES PREFIX "" OUTPUT_NAME ashfall-window
    C_VISIBILITY_PRESET hidden LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
set_target_properties(ashfall_media ashfall_sandbox PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_link_libraries(ashfall_window PRIVATE ashfall_sandbox ashfall_media PkgConfig::DESKTOP)
ashfall_strict(ashfall_window)

add_dependencies(ashfall_cli ashfall_window)
set(origin $ORIGIN)
if(APPLE)
    set(origin @executable_path)
endif()
set(installed .)
if(ASHFALL_INSTALL)
    file(RELATIVE_PATH installed ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR}/ashfall)
    install(TARGETS ashfall_window DESTINATION ${CMAKE_INSTALL_LIBDIR}/ashfall)
endif()
# A run path would do the same, but have every other library looked for there first.
set(module $<TARGET_FILE_NAME:ashfall_window>)
target_compile_definitions(ashfall_cli PRIVATE
    BUILT_WINDOW="${origin}/${module}" INSTALLED_WINDOW="${origin}/${installed}/${module}")
