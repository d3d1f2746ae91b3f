/* A contest's results as static pages, which work from disk and from any web host. */
#ifndef LIB_SITE_SITE_H
#define LIB_SITE_SITE_H

#include "lib/ranking/championship.h"
#include "lib/site/site_folder.h"

typedef struct {
    const char *folder;
    const char *title; /* or NULL */
    bool forces;       /* it replaces what is in the way, and trusts nothing from an earlier run */
    void (*warn)(const char *text);
} site_settings_t;

typedef struct site site_t;

/* The contest and the list must last as long as the site. Returns NULL on failure. */
site_t *site_open(const site_settings_t *settings, const contest_t *contest,
                  const file_list_t *list, fault_t *fault);
void site_close(site_t *site);

/* In place of leaderboard_add_file. It keeps what the pages need, and does not simulate a file that
 * an earlier run ranked. Threads may add different files at once. */
void site_add_file(site_t *site, leaderboard_t *board, const entry_checker_t *checker,
                   size_t file_index);

bool site_write(site_t *site, const leaderboard_t *board, const championship_t *championship,
                site_changes_t *changes, fault_t *fault);

#endif
