/* An entry as the templates see it. Nothing here tells where its file lies on this machine. */
#ifndef LIB_SITE_ENTRY_VALUES_H
#define LIB_SITE_ENTRY_VALUES_H

#include "lib/site/site_model.h"

enum { PODIUM_PLACES = 3 };

/* The driver's, or else the file's. */
const char *site_entry_name(const site_t *site, const leaderboard_entry_t *entry);

/* What the names of its pages begin with: "runs/ID". */
site_path_t site_entry_stem(const site_t *site, const leaderboard_entry_t *entry);

/* A name for its file that is safe on any system. */
site_path_t site_entry_download_name(const site_t *site, const leaderboard_entry_t *entry);

/* Whom it is compared with: the winner, or for the winner the next driver. It may be NULL. */
const leaderboard_entry_t *site_entry_rival(const site_round_t *round,
                                            const leaderboard_entry_t *entry);

json_t *site_entry_values(const site_t *site, const site_round_t *round,
                          const leaderboard_entry_t *entry);

/* An array of all that were set aside. */
json_t *site_set_aside_values(const site_t *site);

/* "1:02.500", and "+0.250" with its sign. */
json_t *site_time_value(int64_t time_ms);
json_t *site_gap_value(int64_t gap_ms);

#endif
