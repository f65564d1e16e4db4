# ashfall_strict(<target>): the warnings that all source is held to.
function(ashfall_strict target)
    target_compile_options(${target} PRIVATE
        -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes -Wmissing-prototypes
        -Wvla $<$<BOOL:${ASHFALL_WERROR}>:-Werror>)
endfunction()
