# The yardstick gets every advantage that the compiler can give it on this processor.
add_executable(yardstick yardstick/yardstick.c)
target_compile_options(yardstick PRIVATE -O3 -march=native)

add_executable(ashfall_bench combat.c endless.c fires.c bodies.c circuits.c heat.c light.c main.c measure.c paint.c patterns.c play.c queries.c mixes.c rollback.c sand.c saves.c scale.c worlds.c)
target_link_libraries(ashfall_bench PRIVATE ashfall m)
target_compile_definitions(ashfall_bench PRIVATE
    _POSIX_C_SOURCE=200809L YARDSTICK_PROGRAM="$<TARGET_FILE:yardstick>"
    WORLDS_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}/worlds"
    GAME_FOLDER="${PROJECT_SOURCE_DIR}/bindings/godot/addon/game")
add_dependencies(ashfall_bench yardstick)
ashfall_strict(ashfall_bench)

add_executable(ashfall_bench_scene scene_file.c)
ashfall_strict(ashfall_bench_scene)
add_custom_target(ashfall_bench_web DEPENDS ashfall_bench_scene ashfall_cli yardstick)

if(TARGET ashfall_sandbox)
    add_executable(ashfall_bench_sandbox sandbox.c)
    target_link_libraries(ashfall_bench_sandbox PRIVATE ashfall_sandbox)
    ashfall_strict(ashfall_bench_sandbox)
endif()
