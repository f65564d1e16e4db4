add_library(test_player STATIC player.c)
target_include_directories(test_player PRIVATE ..)
target_link_libraries(test_player PUBLIC ashfall_sandbox stage)

foreach(name tools stirring lighting play mishaps opening material_files my_worlds building sharing)
    ashfall_test(${name} test_player)
endforeach()

ashfall_test(exif)
target_sources(test_exif PRIVATE ${PROJECT_SOURCE_DIR}/apps/desktop/exif.c)
target_include_directories(test_exif PRIVATE ${PROJECT_SOURCE_DIR}/apps)
