/* Writes the pages that play and drive races in a browser: one that holds all that it needs, or
 * many that share one copy of the player. They work from disk and from any web host. */
#ifndef LIB_PLAYER_PAGE_PLAYER_PAGE_H
#define LIB_PLAYER_PAGE_PLAYER_PAGE_H

#include "formats/io/bytes.h"
#include "formats/io/fault.h"
#include "lib/render/render_settings.h"

typedef enum {
    PAGE_FILE_RACE,  /* the replay or ghost that is watched; a page has at most one */
    PAGE_FILE_GHOST, /* a replay or a ghost, shown as a ghost; the first is also the one to beat */
    PAGE_FILE_SETUP, /* a replay whose setup may be driven in place of the race's: one for a car */
} page_role_t;

typedef struct {
    page_role_t role;
    const char *name;        /* what messages and downloads call it, and so a nameless driver */
    const bytes_t *contents; /* or NULL, and then it is loaded from */
    const char *script_url;  /* what player_page_file_script wrote */
    int32_t car;             /* of a ghost, from 1; or 0 for the file's own */
} page_file_t;

/* Texts may be anything. URLs are relative to the page, and already percent-encoded. */
typedef struct {
    const char *title;
    const char *back_url, *back_text; /* a link in the heading; or NULL */
    const char *assets_url; /* the folder of player_page_asset's files, with its slash; or NULL */
    const page_file_t *files;
    size_t file_count;
    bool is_for_driving; /* it opens on the grid, and needs a setup or a race */

    /* How it opens. Zero is the usual. */
    machine_t machine;
    view_t view;
    hud_style_t hud;
    int32_t followed_car;   /* from 1; or 0 for the race's own */
    int32_t followed_ghost; /* from 1 */
    int32_t tune;           /* as sound_spec_t has it, plus 1 */
    ticks_t first_tick;
} player_page_t;

/* Fails, saying what to install, in a build that has no WebAssembly module. Ask it first. */
bool player_page_check_available(fault_t *fault);

/* These append to `out`. */
void player_page_write(bytes_t *out, const player_page_t *page);

/* A classic script that hands a replay or a ghost to any page that names it. */
void player_page_file_script(bytes_t *out, const bytes_t *contents);

enum { PLAYER_PAGE_ASSET_COUNT = 3 };

/* One of the files that pages share. Returns its name. */
const char *player_page_asset(bytes_t *out, size_t index);

/* A replay of no ticks, for PAGE_FILE_SETUP. */
bool player_page_setup_file(bytes_t *out, const setup_t *setup, fault_t *fault);

#endif
