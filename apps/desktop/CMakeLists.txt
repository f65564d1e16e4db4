option(ASHFALL_WINDOW "Build the window, if SDL2 is there" ON)
if(ASHFALL_WINDOW)
    pkg_check_modules(DESKTOP QUIET IMPORTED_TARGET sdl2>=2.0.18 SDL2_ttf SDL2_image fontconfig)
endif()
if(NOT ASHFALL_WINDOW OR NOT DESKTOP_FOUND)
    message(NOTICE "Building with no window, which needs SDL2, SDL2_ttf, SDL2_image and fontconfig.")
    return()
endif()

ashfall_module(window
    actions.c bars.c cards.c chooser.c clip.c controls.c dialog_frame.c dialogs.c draw.c events.c exif.c
    file_io.c gallery.c icons.c my_worlds.c new_world.c open_and_export.c panel.c play.c stage.c store.c text.c
    ui.c viewer.c window.c)
set_target_properties(ashfall_sandbox PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_link_libraries(ashfall_window PRIVATE ashfall_sandbox ashfall_media PkgConfig::DESKTOP)
