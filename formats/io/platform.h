/* All that goes beyond POSIX. Each has a portable form, which is built on any system but Linux, and
 * there too with -DCHICANE_PORTABLE. */
#ifndef FORMATS_IO_PLATFORM_H
#define FORMATS_IO_PLATFORM_H

#include <stdbool.h>
#include <stddef.h>

/* How many cores this program may use. */
size_t platform_core_count(void);

/* The running program's own path, to be freed; or NULL if only its argv[0] can tell. */
char *platform_program_path(void);

void platform_prefer_large_pages(void *memory, size_t size_bytes);

enum { NAMELESS_PATH_BYTES = 32 };

/* A new file in a folder that has no name until one is linked to `path`, so that it is gone however
 * the program ends. Returns its descriptor, or -1 where there is no such thing. */
int platform_open_nameless(const char *folder, unsigned mode, char path[NAMELESS_PATH_BYTES]);

/* Fails with EEXIST, in one step, if `to` is taken. `from` may be left as a second name. */
bool platform_rename_if_free(const char *from, const char *to);

/* The lock lasts until the descriptor is closed. */
bool platform_lock(int descriptor, bool waits);
bool platform_is_locked(int descriptor);

/* An IPv4 address by which others can reach this machine. Leaves the text alone if it finds none.
 */
void platform_find_own_address(char *text, size_t capacity);

#endif
