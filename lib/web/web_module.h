/* The WebAssembly module that a page runs, as `make` built it; see cli/web/web.mk. */
#ifndef LIB_WEB_WEB_MODULE_H
#define LIB_WEB_WEB_MODULE_H

#include "formats/io/fault.h"

/* Packed by gzip, and then in base64, on one line. It is empty in a build without the toolchain. */
extern const char web_module_base64[];

/* The notices of the other people's code in it, to go wherever it does. They are safe inside a
 * comment of HTML or of JavaScript. */
extern const char web_module_notices[];

/* Fails, saying how to get it, if this build has no module. */
bool web_module_require(fault_t *fault);

#endif
