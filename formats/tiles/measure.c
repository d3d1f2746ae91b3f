/* Gives the route its distances, and its places to restart from. */
#include "formats/io/memory.h"
#include "formats/tiles/missing_road.h"
#include "formats/tiles/router.h"

#include <stdlib.h>

#define UNREACHED INT64_MAX

enum {
    RUN_UP = 120 * METRE,
    MISSING_ROAD_WEIGHT = MAX_LAP_METRES, /* so a metre without road is worse than any detour */
};

typedef struct {
    length_t length;
    length_t missing_length; /* the part of that with nothing to drive on */
    int64_t to_goal;         /* from its start, by the best way */
    int64_t cost;            /* of that way: its length, with missing road weighted */
    int32_t next[2];         /* the best two that lead to the goal, the better first */
    int32_t previous;
    int64_t from, to;
    bool is_measured, needs_speed;
    uint16_t piece;
} span_t;

typedef struct {
    site_t *site;
    const network_t *network;
    span_t *spans;
} chart_t;

/* Those of its lane that a link takes, counted in the lane's own order. */
static extract_t points_of(const site_t *site, const link_t *link)
{
    return (extract_t){(uint16_t)(link->passage.is_reversed
                                      ? site_last_point(site, link->passage) - link->last_point
                                      : link->first_point),
                       (uint16_t)(link->last_point - link->first_point + 1)};
}

static span_t span_of(const site_t *site, const network_t *network, const link_t *link)
{
    span_t span = {.missing_length = missing_road_length(site, link),
                   .cost = UNREACHED,
                   .next = {NO_LINK, NO_LINK},
                   .previous = NO_LINK,
                   .needs_speed = link->jumps};
    const lane_point_t *points = ITEMS_IN(site_lane(site, link->passage)->points, lane_point_t) +
                                 points_of(site, link).first;
    for (size_t i = 1; i < points_of(site, link).count; i++) {
        span.length += vector_length(vector_times(
            vector_sub(vector_of(points[i].at), vector_of(points[i - 1].at)), MODEL_UNIT, 1));
        span.needs_speed |= points[i].up.y < ONE / 4;
    }
    if (link->jumps && link->next_count != 0) {
        const link_t *landing = &network->links[link->next[0]];
        span.length +=
            vector_length(vector_sub(site_point(site, landing->passage, landing->first_point),
                                     site_point(site, link->passage, link->last_point)));
    }
    return span;
}

/* The line is at the end of the start tile, and at the start of the finish tile. */
static void find_ways_to_goal(const chart_t *chart)
{
    const network_t *network = chart->network;
    span_t *spans = chart->spans;
    spans[network->goal].to_goal = network->goal == 0 ? spans[0].length : 0;
    spans[network->goal].cost = spans[network->goal].to_goal;
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (int32_t i = network->count - 1; i > 0; i--) {
            const link_t *link = &network->links[i];
            const int64_t own_cost =
                spans[i].length + (int64_t)spans[i].missing_length * MISSING_ROAD_WEIGHT;
            for (const int16_t *next = link->next; next < link->next + link->next_count; next++) {
                if (spans[*next].cost < spans[i].cost - own_cost) {
                    spans[i].cost = spans[*next].cost + own_cost;
                    spans[i].to_goal = spans[*next].to_goal + spans[i].length;
                    has_changed = true;
                }
            }
        }
    }
}

static void keep_ways_to_goal(const chart_t *chart)
{
    span_t *spans = chart->spans;
    for (int32_t i = 0; i < chart->network->count; i++) {
        const link_t *link = &chart->network->links[i];
        int32_t *kept = spans[i].next;
        for (const int16_t *next = link->next; next < link->next + link->next_count; next++) {
            const int64_t cost = spans[*next].cost;
            if (cost < (kept[0] != NO_LINK ? spans[kept[0]].cost : UNREACHED)) {
                kept[1] = kept[0];
                kept[0] = *next;
            } else if (cost < (kept[1] != NO_LINK ? spans[kept[1]].cost : UNREACHED)) {
                kept[1] = *next;
            }
        }
    }
}

/* Spreads the distances between a split and where its branch comes back over the links between. */
static void measure_branch(span_t spans[], int32_t split, int32_t first, int64_t start)
{
    int32_t merge = first;
    int64_t whole = 0;
    for (; !spans[merge].is_measured; merge = spans[merge].next[0])
        whole += spans[merge].length;
    int64_t done = 0;
    for (int32_t link = first, previous = split; link != merge;
         previous = link, link = spans[link].next[0]) {
        spans[link].from = start + (spans[merge].from - start) * (done / 64) / (whole / 64 + 1);
        done += spans[link].length;
        spans[link].to = start + (spans[merge].from - start) * (done / 64) / (whole / 64 + 1);
        spans[link].previous = previous;
        spans[link].is_measured = true;
    }
}

static void measure_main_line(const chart_t *chart, int64_t lap_length)
{
    span_t *spans = chart->spans;
    for (int32_t link = spans[0].next[0], previous = 0;;
         previous = link, link = spans[link].next[0]) {
        spans[link].from = lap_length - spans[link].to_goal;
        spans[link].to = spans[link].from + spans[link].length;
        spans[link].previous = previous;
        spans[link].is_measured = true;
        if (link == chart->network->goal)
            break;
    }
    spans[0].from = lap_length - spans[0].length;
    spans[0].to = lap_length;
    spans[0].is_measured = true;
}

/* A piece names only its best two branches. A car that takes another is found on it as one that
 * rejoins the route is, and pays nothing, since the branch's distances fit those of the rest. */
static void measure_branches(const chart_t *chart)
{
    span_t *spans = chart->spans;
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (int32_t i = 0; i < chart->network->count; i++) {
            const link_t *link = &chart->network->links[i];
            for (const int16_t *next = link->next; next < link->next + link->next_count; next++) {
                if (spans[i].is_measured && spans[*next].cost != UNREACHED &&
                    !spans[*next].is_measured) {
                    measure_branch(spans, i, *next, i == 0 ? 0 : spans[i].to);
                    has_changed = true;
                }
            }
        }
    }
}

/* From rest at its start, a car can take whatever comes next. */
static bool suits_a_restart(const chart_t *chart, int32_t link)
{
    const span_t *span = &chart->spans[link];
    const link_t *links = chart->network->links;
    const lane_point_t *entry =
        site_lane_point(chart->site, links[link].passage, links[link].first_point);
    bool ok = !span->needs_speed && !links[span->previous].jumps && entry->up.y > PERCENT(95) &&
              span->missing_length == 0 && span->next[0] != NO_LINK;
    for (const int32_t *next = span->next; next < span->next + 2 && *next != NO_LINK; next++)
        ok &= !links[*next].jumps ||
              span->length + chart->spans[*next].length >= RUN_UP + CELL_LENGTH;
    return ok;
}

static uint16_t piece_of(const chart_t *chart, int32_t link)
{
    return link != NO_LINK ? chart->spans[link].piece : NO_PIECE;
}

static long_word_t long_word_of(int64_t length)
{
    return length > 0 ? (long_word_t){(uint16_t)(length >> 16), (uint16_t)length}
                      : (long_word_t){0};
}

static void make_pieces(const chart_t *chart)
{
    site_t *site = chart->site;
    uint16_t count = 0;
    for (int32_t i = 0; i < chart->network->count; i++)
        chart->spans[i].piece = chart->spans[i].is_measured ? count++ : NO_PIECE;
    route_piece_t *pieces =
        (route_piece_t *)(void *)bytes_room(&site->pieces, count * sizeof *pieces);
    site->pieces.size = count * sizeof *pieces;
    for (int32_t i = chart->network->count - 1; i >= 0; i--) {
        const span_t *span = &chart->spans[i];
        const link_t *link = &chart->network->links[i];
        if (!span->is_measured)
            continue;
        int32_t restart = i;
        while (restart != 0 && !suits_a_restart(chart, restart))
            restart = chart->spans[restart].previous;
        tile_t *tile = site_tile(site, link->passage.tile);
        extract_t points = points_of(site, link);
        points.first += (uint16_t)(link->passage.lane * MAX_LANE_POINTS);
        pieces[span->piece] =
            (route_piece_t){(uint16_t)link->passage.tile,
                            points,
                            link->passage.is_reversed,
                            {piece_of(chart, span->next[0]), piece_of(chart, span->next[1])},
                            piece_of(chart, span->previous),
                            piece_of(chart, restart),
                            tile->first_piece,
                            link->jumps,
                            long_word_of(span->from),
                            long_word_of(span->to)};
        tile->first_piece = span->piece;
    }
}

bool router_measure(site_t *site, const network_t *network)
{
    const chart_t chart = {site, network, memory_zeroed((size_t)network->count, sizeof(span_t))};
    for (int32_t i = 0; i < network->count; i++)
        chart.spans[i] = span_of(site, network, &network->links[i]);
    find_ways_to_goal(&chart);
    keep_ways_to_goal(&chart);
    const int64_t length = chart.spans[chart.spans[0].next[0]].to_goal;
    const bool ok =
        (length >= CELL_LENGTH && length <= (MAX_LAP_METRES - 1000) * (int64_t)METRE) ||
        FAIL(site->fault, "%s: its route is %lld m long, and must be from 64 m to 119 km",
             site->path, (long long)(length / METRE));
    if (ok) {
        measure_main_line(&chart, length);
        measure_branches(&chart);
        make_pieces(&chart);
        site->lap_length = (length_t)length;
        site->goal = network->goal != 0 ? piece_of(&chart, network->goal) : NO_PIECE;
    }
    free(chart.spans);
    return ok;
}
