/* The front page of a site that has several rounds, or none: the standings, and a card for each. */
#include "formats/replay/summary_json.h"
#include "lib/site/entry_values.h"

/* With more rounds than this, the standings have no column for each. */
enum { MOST_ROUND_COLUMNS = 24 };

static json_t *round_results(const site_t *site, const championship_row_t *row, size_t round_count)
{
    json_t *results = json_array();
    for (size_t round = 0; round < round_count; round++) {
        const leaderboard_entry_t *best = championship_result(row, round);
        json_array_append_new(results, best == NULL
                                           ? json_object()
                                           : json_pack("{s:s, s:i, s:I, s:b}", "stem",
                                                       site_entry_stem(site, best).text, "points",
                                                       (int)best->points, "place",
                                                       (json_int_t)best->driver_rank, "is_win",
                                                       best->driver_rank == 1));
    }
    return results;
}

static json_t *standings_rows(const site_t *site, size_t round_count)
{
    json_t *rows = json_array();
    for (size_t i = 0; i < site->championship->count; i++) {
        const championship_row_t *row = &site->championship->rows[i];
        json_array_append_new(rows, json_pack("{s:I, s:b, s:o, s:I, s:o}", "place",
                                              (json_int_t)row->place, "is_on_podium",
                                              row->place <= PODIUM_PLACES, "name",
                                              json_text(site_entry_name(site, row->bests[0])),
                                              "points", (json_int_t)row->points, "results",
                                              round_results(site, row, round_count)));
    }
    return rows;
}

static json_t *points_table(const contest_t *contest)
{
    json_t *table = json_array();
    for (size_t i = 0; i < contest->scoring_places; i++)
        json_array_append_new(
            table, json_pack("{s:i, s:b}", "points", (int)contest->points[i], "is_later", i > 0));
    return table;
}

void site_put_front(const site_t *site, json_t *round_cards)
{
    const leaderboard_t *board = site->board;
    const bool has_columns = board->round_count <= MOST_ROUND_COLUMNS;
    const char *title = site->settings.title;
    const json_member_t members[] = {
        {"title", json_text(title != NULL && *title != '\0' ? title : "Championship")},
        {"banner", json_incref(json_object_get(json_array_get(round_cards, 0), "banner"))},
        {"rounds", json_incref(round_cards)},
        {"round_count", json_integer((json_int_t)board->round_count)},
        {"has_columns", json_boolean(has_columns)},
        {"has_drivers", json_boolean(board->driver_count != 0)},
        {"standings", standings_rows(site, has_columns ? board->round_count : 0)},
        {"points_table", points_table(site->contest)},
        {"set_aside_count", json_integer((json_int_t)(board->count - board->ranked_count))},
        {"set_aside", site_set_aside_values(site)},
    };
    json_t *values = json_object();
    json_add_members(values, members, COUNT_OF(members));
    site_put_page(site, "index.html", "front.html", values);
}
