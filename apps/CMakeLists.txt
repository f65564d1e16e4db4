add_subdirectory(media)
