add_library(ashfall_sandbox STATIC
    actions.c autosave.c camera.c character.c choices.c classic_fire.c clip.c clock.c document.c
    draw.c editor.c emitters.c enabled.c export.c fill.c focus.c gallery.c grab.c history.c input.c
    joints.c keys.c levels.c lighting.c link.c lists.c marks.c message.c native.c new_world.c
    open.c open_picture.c output.c paint.c palette.c picture.c piece.c recast.c safe_place.c
    sandbox.c selection.c shapes.c spells.c stopwatch.c stroke.c summary.c text.c tools.c values.c
    wires.c)
target_include_directories(ashfall_sandbox PUBLIC ..)
target_compile_definitions(ashfall_sandbox PRIVATE _DEFAULT_SOURCE)
target_link_libraries(ashfall_sandbox PUBLIC ashfall m)
ashfall_strict(ashfall_sandbox)
