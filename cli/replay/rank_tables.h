/* A ranking on standard output. */
#ifndef CLI_REPLAY_RANK_TABLES_H
#define CLI_REPLAY_RANK_TABLES_H

#include "lib/ranking/championship.h"

void rank_print_table(const leaderboard_t *board, const championship_t *championship,
                      const contest_t *contest);
void rank_print_csv(const leaderboard_t *board);

/* Each ranked file once, followed by `ending`. It prints nothing if a name has that in it. */
bool rank_print_files(const leaderboard_t *board, const file_list_t *list, char ending,
                      fault_t *fault);

#endif
