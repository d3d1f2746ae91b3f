/* Keeps a site's own copies from counting as entries, where it lies among them. */
#ifndef LIB_SITE_SITE_INPUTS_H
#define LIB_SITE_SITE_INPUTS_H

#include "formats/io/fault.h"
#include "formats/replay/file_list.h"

/* Drops the replays of any site that is inside a listed folder. Fails if that leaves nothing. */
bool site_inputs_drop_published(file_list_t *list, fault_t *fault);

/* The same for a site that is to be written, which may have no entries yet. It refuses what would
 * withdraw entries by mistake, such as a mistyped folder; and what cannot be read twice. */
bool site_inputs_choose(file_list_t *list, const char *site_folder, fault_t *fault);

#endif
