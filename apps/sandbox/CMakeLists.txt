add_library(ashfall_sandbox STATIC
    actions.c autosave.c camera.c character.c classic_fire.c clock.c document.c draw.c emitters.c
    enabled.c export.c fill.c focus.c gallery.c grab.c history.c input.c keys.c levels.c lighting.c lists.c marks.c message.c
    native.c open.c open_picture.c output.c paint.c palette.c picture.c recast.c safe_place.c sandbox.c shapes.c
    stopwatch.c stroke.c summary.c text.c tools.c values.c)
target_include_directories(ashfall_sandbox PUBLIC ..)
target_compile_definitions(ashfall_sandbox PRIVATE _DEFAULT_SOURCE)
target_link_libraries(ashfall_sandbox PUBLIC ashfall m)
ashfall_strict(ashfall_sandbox)
