target_sources(ashfall PRIVATE add_file.c compile.c describe.c forms.c hash.c heat.c ranks.c read.c resolve.c stains.c table.c texture.c write.c)
ashfall_embed(ash_embedded_materials ${PROJECT_SOURCE_DIR}/data/materials.yaml)
