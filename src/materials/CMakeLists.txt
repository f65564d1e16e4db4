target_sources(ashfall PRIVATE add_file.c compile.c describe.c electric.c forms.c hash.c heat.c map.c ranks.c read.c resolve.c stains.c table.c tags.c
    pattern_read.c pattern_write.c search.c texture.c write.c yield.c)

# The families are joined into one file, so that any material can name any other. Basic comes first.
set(text "")
foreach(family
        basic
        cave
        garden
        creatures
        magic
        machines
        electrical
)
    set(file ${PROJECT_SOURCE_DIR}/data/materials/${family}.yaml)
    file(READ ${file} part)
    string(APPEND text "${part}\n")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
endforeach()
file(CONFIGURE OUTPUT materials.yaml CONTENT "@text@" @ONLY)
ashfall_embed(ash_embedded_materials ${CMAKE_CURRENT_BINARY_DIR}/materials.yaml)
