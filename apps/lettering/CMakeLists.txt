pkg_check_modules(LETTERING QUIET IMPORTED_TARGET pangocairo>=1.44 pangofc fontconfig harfbuzz)
if(NOT LETTERING_FOUND)
    message(NOTICE "Building with only the built-in font for fires. Others need Pango.")
    return()
endif()

ashfall_module(lettering lettering.c)
target_link_libraries(ashfall_lettering PRIVATE ashfall_media PkgConfig::LETTERING)
