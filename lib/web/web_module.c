#include "lib/web/web_module.h"

bool web_module_require(fault_t *fault)
{
    return web_module_base64[0] != '\0' ||
           FAIL(fault,
                "this build has no browser player, which needs clang, lld, wasi-libc and "
                "zstd's source; run '.ci/packages web' in Chicane's source, and build again");
}
