target_sources(ashfall PRIVATE
    classic.c fire.c flames.c font.c frame.c noise.c palette.c palette_file.c source.c text.c)
ashfall_kernel_sources(classic_rows.c flames_row.c frame_rows.c)
