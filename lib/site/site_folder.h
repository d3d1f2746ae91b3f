/* The folder that a site is written to. Its manifest lists each file that was made, with a hash, so
 * that no other is touched. Nothing changes until the commit, no link in the folder is followed,
 * and a run that is killed leaves only files that the next knows as its own. */
#ifndef LIB_SITE_SITE_FOLDER_H
#define LIB_SITE_SITE_FOLDER_H

#include "formats/io/bytes.h"
#include "formats/io/fault.h"

#define SITE_MANIFEST ".chicane-site"
#define SITE_CACHE ".chicane-verified"

enum { SITE_MAX_FILE_MIB = 256 };

typedef struct site_folder site_folder_t;

typedef struct {
    size_t written, kept, removed;
} site_changes_t;

/* Whether a site could have a file of this name, which is a path within its folder. */
bool site_name_is_valid(const char *name);

/* Makes the folder if need be, and waits for any other run on it. With `forces`, a file that is in
 * the way is replaced. Returns NULL on failure. */
site_folder_t *site_folder_open(const char *path, bool forces, fault_t *fault);
void site_folder_close(site_folder_t *folder);

/* Each fails unless an earlier run made the file, and it is as that run left it. */
bool site_folder_read(const site_folder_t *folder, const char *name, bytes_t *contents);
bool site_folder_keep(site_folder_t *folder, const char *name);

/* Whether a file has been put or kept in this run. */
bool site_folder_has(const site_folder_t *folder, const char *name);

/* Frees the contents. A failure is kept for the commit to report. */
void site_folder_put(site_folder_t *folder, const char *name, bytes_t *contents);

/* Writes what has changed, in the order that it was put, and removes the rest of the earlier run's
 * files. It warns of any that it leaves since they were edited. */
bool site_folder_commit(site_folder_t *folder, site_changes_t *changes,
                        void (*warn)(const char *text), fault_t *fault);

#endif
