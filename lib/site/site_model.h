/* What the parts of lib/site share. */
#ifndef LIB_SITE_SITE_MODEL_H
#define LIB_SITE_SITE_MODEL_H

#include "lib/site/site.h"

enum { SITE_ID_DIGITS = 32, SITE_MAX_ENTRY_MIB = 64 };

/* A path within the site, or a link. It never holds anything that a user chose. */
typedef struct {
    char text[128];
} site_path_t;

site_path_t site_path(const char *format, ...) PRINTF_LIKE(1, 2);

typedef struct {
    /* A hash of its bytes that no entrant can forge. It names its files. */
    char id[SITE_ID_DIGITS + 1];
    json_t *record; /* see run_record.h; NULL unless it verified */
} site_file_t;

struct site {
    site_settings_t settings;
    const contest_t *contest;
    const file_list_t *list;
    site_folder_t *folder;
    site_file_t *files;  /* one for each of the list's */
    uint64_t build_hash; /* differs between versions of the engine and the renderer */
    json_t *cache;       /* an earlier run's records, by id */

    /* While it is being written. */
    const leaderboard_t *board;
    const championship_t *championship;
};

typedef struct {
    size_t index;
    const setup_t *setup;
    uint64_t hash;
    const leaderboard_entry_t *entries;
    size_t count;
    char name[2 * TRACK_NAME_WORDS + 2];
    site_path_t page, map, banner;
} site_round_t;

/* Reads an entry's file, and hashes it. */
bool site_load_entry(bytes_t *contents, char id[SITE_ID_DIGITS + 1], const char *path,
                     fault_t *fault);

/* Fills in a template and puts it in the folder. It releases the values. */
void site_put_page(const site_t *site, const char *name, const char *template_name, json_t *values);

/* site_pictures.c. It fills in the round's `map` and `banner`. */
void site_put_pictures(const site_t *site, site_round_t *round);

/* site_playback.c: replays, and the pages that play them. */
void site_put_player(const site_t *site);
bool site_put_replay(const site_t *site, const leaderboard_entry_t *entry, fault_t *fault);
void site_put_run_playback(const site_t *site, const site_round_t *round,
                           const leaderboard_entry_t *entry, const leaderboard_entry_t *rival);
bool site_put_round_playback(const site_t *site, const site_round_t *round, fault_t *fault);

/* The cars that may be driven in a round, its own first. Returns how many. */
size_t site_round_cars(const site_t *site, const site_round_t *round,
                       const entrant_t *cars[CONTEST_MAX_CARS + 1]);

/* The pages. site_put_round returns the values of its card on the front page. */
void site_put_run(const site_t *site, const site_round_t *round, const leaderboard_entry_t *entry);
json_t *site_put_round(const site_t *site, const site_round_t *round);
void site_put_front(const site_t *site, json_t *round_cards);

#endif
