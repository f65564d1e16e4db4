add_subdirectory(media)
add_subdirectory(sandbox)
add_subdirectory(cli)
add_subdirectory(desktop)
