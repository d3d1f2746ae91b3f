#include "formats/io/user_text.h"
#include "lib/compare/comparison_reports.h"

#include <inttypes.h>

static const char head[] =
    "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
    "<meta http-equiv=\"Content-Security-Policy\" "
    "content=\"default-src 'none'; style-src 'unsafe-inline'\">\n"
    "<title>Chicane diff</title>\n<style>\n"
    ":root { color-scheme: dark; }\n"
    "body { margin: 0 auto; padding: 20px; max-width: 1100px; background: #12141f; color: #e8ebf7;"
    " font: 14px/1.4 system-ui, sans-serif; font-variant-numeric: tabular-nums;"
    " overflow-wrap: anywhere; }\n"
    "h1 { margin: 0 0 8px; font-size: 24px; } h2 { margin: 0; font-size: 17px; }\n"
    "h3 { margin: 20px 0 6px; font-size: 14px; }\n"
    "section { margin-top: 14px; padding: 14px; border-radius: 8px; background: #1b1e2e; }\n"
    "table { border-collapse: collapse; } th, td { padding: 2px 16px 2px 0; text-align: left; }\n"
    "th, .dim { color: #98a0c0; }\n"
    ".chart { display: grid; grid-template-columns: min(16em, 42%) minmax(0, 1fr); gap: 2px 10px;"
    " font-size: 12px; }\n"
    ".chart > div { display: flex; justify-content: space-between; gap: 8px; }\n"
    ".chart .dim { white-space: nowrap; }\n"
    ".chart .axis { gap: 0; } .axis span { flex: 1 1 0; min-width: 0; }\n"
    ".axis span + span:last-child { flex-grow: 0; direction: rtl; }\n"
    ".chart svg { width: 100%; height: 100%; max-height: 17px; background: #12141f;"
    " shape-rendering: crispEdges; }\n"
    ".chart .tall { max-height: 110px; fill: #35c8f0; }\n"
    ".legend span { margin-right: 14px; white-space: nowrap; }\n"
    ".legend svg { width: 11px; height: 11px; margin-right: 5px; }\n"
    "</style>\n</head>\n<body>\n<main>\n";

/* The brighter, the further apart. */
static const struct {
    double below;
    const char *colour, *label;
} shades[] = {
    {1e-9, "#4a4aa0", "under a billionth"},
    {1e-6, "#7b4fb8", "a millionth"},
    {1e-4, "#b855a8", "a ten-thousandth"},
    {1e-2, "#ee6a70", "1%"},
    {0.25, "#fba044", "25%"},
    {2, "#ffe45e", "more, or not a number"},
};

static void put_element(FILE *file, const char *tag, const char *text)
{
    fprintf(file, "<%s>", tag);
    text_show_in_markup(file, text);
    fprintf(file, "</%s>", tag);
}

static void put_groups(FILE *file, const file_groups_t *groups)
{
    fputs("<table>\n<tr><th>Group</th><th>Files that agree</th></tr>\n", file);
    for (size_t group = 0; group < groups->group_count; group++) {
        const char *separator = "";
        fprintf(file, "<tr><td>%zu</td><td>", group + 1);
        for (const compared_file_t *at = groups->files; at < groups->files + groups->count; at++) {
            if (at->group != group)
                continue;
            fputs(separator, file);
            text_show_in_markup(file, at->name);
            separator = ", ";
        }
        fputs("</td></tr>\n", file);
    }
    fputs("</table>\n", file);
}

static void put_first_fields(FILE *file, const comparison_t *comparison)
{
    const row_pair_t *first = &comparison->first_state;
    fputs("<h3>At ", file);
    text_show_in_markup(
        file, comparison_place(comparison, first->tick, comparison_first_entity(comparison)).text);
    fputs(
        "</h3>\n<table>\n<tr><th>Field</th><th>A</th><th>B</th><th>Unit</th><th>Apart</th></tr>\n",
        file);
    for (size_t i = 0; i < comparison->state.count && i < CHARTED_RANKS; i++) {
        const column_pair_t *pair = &comparison->state.pairs[i];
        if (!column_pair_differs_in(pair, first))
            break;
        fputs("<tr>", file);
        put_element(file, "td", pair->columns[0]->name);
        put_element(file, "td", cell_text(pair->columns[0], first->rows[0]).text);
        put_element(file, "td", cell_text(pair->columns[1], first->rows[1]).text);
        put_element(file, "td", column_pair_unit(pair));
        put_element(file, "td", ulps_text(column_pair_ulps(pair, first)).text);
        fputs("</tr>\n", file);
    }
    fputs("</table>\n", file);
}

static void put_span_title(FILE *file, const comparison_t *comparison, const span_t *span)
{
    fprintf(file, "<title>%s %" PRId64, comparison->tick_name, span->first_tick);
    if (span->last_tick != span->first_tick)
        fprintf(file, " to %" PRId64, span->last_tick);
}

/* Ends a chart. */
static void put_axis(FILE *file, const comparison_t *comparison)
{
    const spread_t *spread = &comparison->spread;
    fprintf(file, "<div></div><div class=\"axis dim\"><span>%s %" PRId64 "</span>",
            comparison->tick_name, spread->spans[0].first_tick);
    for (size_t quarter = 1; quarter < 4 && spread->span_count > 8; quarter++)
        fprintf(file, "<span>%" PRId64 "</span>",
                spread->spans[spread->span_count * quarter / 4].first_tick);
    if (spread->span_count > 1)
        fprintf(file, "<span><bdi>%" PRId64 "</bdi></span>",
                spread->spans[spread->span_count - 1].last_tick);
    fputs("</div>\n</div>\n", file);
}

static void put_counts(FILE *file, const comparison_t *comparison)
{
    const spread_t *spread = &comparison->spread;
    const bool has_entities = comparison->key != NULL;
    size_t counts[MOST_SPANS];
    size_t most = 0;
    for (size_t i = 0; i < spread->span_count; i++) {
        counts[i] =
            has_entities ? spread->spans[i].differing_rows : spread->spans[i].differing_cells;
        most = counts[i] > most ? counts[i] : most;
    }
    const char *what = has_entities ? "entities" : "values";
    fprintf(file,
            "<h3>How many %s differ</h3>\n<div class=\"chart\">\n<div class=\"dim\">at most %zu"
            "</div><svg class=\"tall\" viewBox=\"0 0 %zu 100\" preserveAspectRatio=\"none\" "
            "role=\"img\" aria-label=\"How many %s differ, over time\">",
            what, most, spread->span_count, what);
    for (size_t i = 0; i < spread->span_count; i++) {
        const size_t height = counts[i] != 0 ? 1 + 99 * counts[i] / most : 0;
        fprintf(file, "<rect x=\"%zu\" y=\"%zu\" width=\"1\" height=\"%zu\">", i, 100 - height,
                height);
        put_span_title(file, comparison, &spread->spans[i]);
        fprintf(file, has_entities ? ": %zu of %zu" : ": %zu", counts[i], spread->spans[i].rows);
        fputs("</title></rect>", file);
    }
    fputs("</svg>\n", file);
    put_axis(file, comparison);
}

static void put_strip(FILE *file, const comparison_t *comparison, const char *name, int64_t tick,
                      size_t rank, bool is_entity)
{
    const spread_t *spread = &comparison->spread;
    fputs("<div>", file);
    put_element(file, "span", name);
    fprintf(file,
            "<span class=\"dim\">from %" PRId64 "</span></div><svg viewBox=\"0 0 %zu 1\" "
            "preserveAspectRatio=\"none\" role=\"img\" aria-label=\"How far apart, over time\">",
            tick, spread->span_count);
    for (size_t i = 0; i < spread->span_count; i++) {
        const span_t *span = &spread->spans[i];
        const double difference = is_entity ? span->entities[rank] : span->fields[rank];
        if (difference == 0)
            continue;
        size_t shade = 0;
        while (difference >= shades[shade].below)
            shade++;
        fprintf(file, "<rect x=\"%zu\" width=\"1\" height=\"1\" fill=\"%s\">", i,
                shades[shade].colour);
        put_span_title(file, comparison, span);
        fprintf(file, ": up to %.1e</title></rect>", difference);
    }
    fputs("</svg>\n", file);
}

/* Begins a chart, and returns how many strips it has. */
static size_t put_chart_heading(FILE *file, const char *what, size_t count)
{
    fprintf(file, "<h3>%s, in the order in which they parted", what);
    if (count > CHARTED_RANKS)
        fprintf(file, ": the first %d of %zu", CHARTED_RANKS, count);
    fputs("</h3>\n<div class=\"chart\">\n", file);
    return count < CHARTED_RANKS ? count : CHARTED_RANKS;
}

static void put_spread(FILE *file, const comparison_t *comparison)
{
    const spread_t *spread = &comparison->spread;
    put_counts(file, comparison);
    if (comparison->key != NULL) {
        const size_t count = put_chart_heading(file, "Entities", spread->entity_count);
        for (size_t rank = 0; rank < count; rank++) {
            sentence_t name;
            snprintf(name.text, sizeof name.text, "%s %s", comparison->key->name,
                     spread->entities[rank].name);
            put_strip(file, comparison, name.text, spread->entities[rank].tick, rank, true);
        }
        put_axis(file, comparison);
    }
    const size_t count = put_chart_heading(file, "Fields", comparison->state.differing_count);
    for (size_t rank = 0; rank < count; rank++) {
        const column_pair_t *pair = &comparison->state.pairs[rank];
        put_strip(file, comparison, pair->columns[0]->name, pair->first_tick, rank, false);
    }
    put_axis(file, comparison);
    fputs("<p class=\"legend dim\">Time is stretched near the start. Colour gives the greatest "
          "difference, as a part of the larger value:<br>",
          file);
    for (size_t i = 0; i < COUNT_OF(shades); i++)
        fprintf(file,
                "<span><svg aria-hidden=\"true\"><rect width=\"11\" height=\"11\" fill=\"%s\"/>"
                "</svg>%s</span> ",
                shades[i].colour, shades[i].label);
    fputs("</p>\n", file);
}

static void put_pair(FILE *file, const file_pair_t *pair)
{
    const comparison_t *comparison = &pair->comparison;
    const advice_t advice = pattern_advice(&comparison->pattern);
    fputs("<section>\n", file);
    put_element(file, "h2", comparison_summary(pair).text);
    fputs("\n<p class=\"dim\">A is ", file);
    text_show_in_markup(file, pair->sides[0]->name);
    fputs(", and B is ", file);
    text_show_in_markup(file, pair->sides[1]->name);
    fprintf(file,
            ". Rows in both: %" PRId64 "; only in A: %" PRId64 "; only in B: %" PRId64 ".</p>\n",
            comparison->row_count, comparison->unmatched[0].rows.count,
            comparison->unmatched[1].rows.count);
    if (advice.text[0] != '\0')
        put_element(file, "p", advice.text);
    if (comparison->first_state.tick != NO_TICK) {
        put_first_fields(file, comparison);
        put_spread(file, comparison);
    }
    fputs("</section>\n", file);
}

void file_groups_write_html(FILE *file, const file_groups_t *groups)
{
    const char *message = NULL;
    fputs(head, file);
    if (groups->group_count > 1 && groups->count == 2)
        put_element(file, "h1", "The two files differ");
    else if (groups->group_count > 1)
        fprintf(file, "<h1>%zu files, in %zu groups that differ</h1>\n", groups->count,
                groups->group_count);
    else
        put_element(file, "h1",
                    file_groups_verdict(groups, &message) == VERDICT_OK
                        ? "The files are the same"
                        : "No difference, as far as the files could be read");
    if (groups->count > 2 || groups->group_count == 1)
        put_groups(file, groups);
    for (const compared_file_t *at = groups->files; at < groups->files + groups->count; at++) {
        if (at->fault.verdict != VERDICT_OK)
            put_element(file, "p", at->fault.text);
    }
    for (size_t i = 0; groups->group_count > 1 && i < groups->pair_count; i++)
        put_pair(file, &groups->pairs[i]);
    fputs("</main>\n</body>\n</html>\n", file);
}
