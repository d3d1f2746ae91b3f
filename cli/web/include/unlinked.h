/* POSIX calls that WASI lacks. Files that name them compile, but the module does not link if it
 * can reach one. */
#ifndef CLI_WEB_INCLUDE_UNLINKED_H
#define CLI_WEB_INCLUDE_UNLINKED_H

char *realpath(const char *restrict path, char *restrict resolved);
int dup(int descriptor);

#endif
