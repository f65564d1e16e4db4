add_library(ashfall_sandbox STATIC
    actions.c autosave.c burner.c camera.c clock.c files.c fill.c fixtures.c gallery.c grab.c hero.c
    history.c input.c keys.c levels.c lists.c marks.c mosaic.c palette.c pen.c picture.c sandbox.c
    recast.c stroke.c summary.c tools.c values.c words.c)
target_include_directories(ashfall_sandbox PUBLIC ..)
target_compile_definitions(ashfall_sandbox PRIVATE _DEFAULT_SOURCE)
target_link_libraries(ashfall_sandbox PUBLIC ashfall m)
ashfall_strict(ashfall_sandbox)
