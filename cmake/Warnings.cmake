# ashfall_strict(<target>): the warnings that all source is held to. Constants are enums here, and
# newer Clangs warn when one meets a double.
function(ashfall_strict target)
    target_compile_options(${target} PRIVATE
        -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes -Wmissing-prototypes
        -Wvla $<$<C_COMPILER_ID:Clang,AppleClang>:-Wno-enum-float-conversion>
        $<$<BOOL:${ASHFALL_WERROR}>:-Werror>)
endfunction()
