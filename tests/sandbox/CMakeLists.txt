add_library(test_player STATIC player.c)
target_include_directories(test_player PRIVATE ..)
target_link_libraries(test_player PUBLIC ashfall_sandbox stage)

foreach(name tools play opening material_files)
    ashfall_test(${name} test_player)
endforeach()
