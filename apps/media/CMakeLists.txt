pkg_check_modules(MEDIA REQUIRED IMPORTED_TARGET cgif jansson libpng)
find_package(Threads REQUIRED)

add_library(ashfall_media STATIC
    export.c fail.c gif.c inputs.c picture.c png_file.c progress.c quantize.c screen.c sheet.c
    signals.c staging.c stills.c terminal.c tty.c video.c yuv.c)
target_include_directories(ashfall_media PUBLIC ..)
target_compile_definitions(ashfall_media PUBLIC _DEFAULT_SOURCE)
target_link_libraries(ashfall_media PUBLIC ashfall PkgConfig::MEDIA Threads::Threads m)
ashfall_strict(ashfall_media)
