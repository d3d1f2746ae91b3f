#include "lib/ranking/championship.h"

#include "formats/io/memory.h"

#include <stdlib.h>

static void add_best(championship_row_t *row, const leaderboard_entry_t *best)
{
    row->bests = memory_grow(row->bests, &row->best_capacity, row->best_count + 1,
                             sizeof(leaderboard_entry_t *));
    size_t at = row->best_count++;
    for (; at > 0 && row->bests[at - 1]->driver_rank > best->driver_rank; at--)
        row->bests[at] = row->bests[at - 1];
    row->bests[at] = best;
    row->points += best->points;
}

static int compare_merit(const championship_row_t *a, const championship_row_t *b)
{
    if (a->points != b->points)
        return THREE_WAY(b->points, a->points);
    for (size_t i = 0; i < a->best_count && i < b->best_count; i++) {
        if (a->bests[i]->driver_rank != b->bests[i]->driver_rank)
            return THREE_WAY(a->bests[i]->driver_rank, b->bests[i]->driver_rank);
    }
    return THREE_WAY(b->best_count, a->best_count);
}

static int by_standing(const void *first, const void *second)
{
    const championship_row_t *a = first;
    const championship_row_t *b = second;
    const int merit = compare_merit(a, b);
    return merit != 0 ? merit : THREE_WAY(a->bests[0]->driver, b->bests[0]->driver);
}

championship_t championship_from(const leaderboard_t *board)
{
    const size_t count = board->driver_count;
    championship_row_t *rows = memory_zeroed(count, sizeof *rows);
    for (size_t i = 0; i < board->ranked_count; i++) {
        if (board->entries[i].is_best)
            add_best(&rows[board->entries[i].driver], &board->entries[i]);
    }
    qsort(rows, count, sizeof *rows, by_standing);
    size_t *row_of_driver = memory_zeroed(count, sizeof *row_of_driver);
    for (size_t i = 0; i < count; i++) {
        rows[i].place =
            i > 0 && compare_merit(&rows[i], &rows[i - 1]) == 0 ? rows[i - 1].place : i + 1;
        row_of_driver[rows[i].bests[0]->driver] = i;
    }
    for (size_t i = 0; i < board->ranked_count; i++) {
        const championship_row_t *row = &rows[row_of_driver[board->entries[i].driver]];
        json_object_set_new(board->entries[i].row, "total_points", json_integer(row->points));
        json_object_set_new(board->entries[i].row, "standing",
                            json_integer((json_int_t)row->place));
    }
    memory_free(row_of_driver);
    return (championship_t){rows, count};
}

const leaderboard_entry_t *championship_result(const championship_row_t *row, size_t round)
{
    for (size_t i = 0; i < row->best_count; i++) {
        if (row->bests[i]->round == round)
            return row->bests[i];
    }
    return NULL;
}

void championship_free(championship_t *championship)
{
    for (size_t i = 0; i < championship->count; i++)
        memory_free(championship->rows[i].bests);
    memory_free(championship->rows);
}
