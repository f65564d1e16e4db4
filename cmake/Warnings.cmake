# ashfall_strict(<target>): the warnings that all source is held to.
function(ashfall_strict target)
    target_compile_options(${target} PRIVATE
        -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes -Wmissing-prototypes
        -Wvla $<$<BOOL:${ASHFALL_WERROR}>:-Werror>
        # Constants are enums here, and newer Clangs warn when one meets a double.
        $<$<C_COMPILER_ID:Clang,AppleClang>:-Wno-enum-float-conversion>
        # MinGW's own isfinite and isnan set it off.
        $<$<BOOL:${MINGW}>:-Wno-float-conversion>)
endfunction()
