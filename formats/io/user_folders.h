/* Where a user's own files are kept, by the XDG base directory rules. */
#ifndef FORMATS_IO_USER_FOLDERS_H
#define FORMATS_IO_USER_FOLDERS_H

#include "formats/io/fault.h"

/* Each gives the path of `name` in Chicane's folder, to be freed; or NULL if there is no home. */
char *home_data_path(const char *name);
char *home_config_path(const char *name);

/* As home_data_path, for a file to write: it makes the folders on the way, and says why not. */
char *home_prepare(const char *name, fault_t *fault);

/* The same for a new file in a folder, named by the date and time. */
char *home_prepare_dated(const char *folder, const char *extension, fault_t *fault);

#endif
