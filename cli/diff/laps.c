/* `diff --laps`: where time was won and lost. */
#include "cli/diff/diff.h"
#include "cli/output/message.h"
#include "cli/output/print_values.h"
#include "formats/io/input.h"
#include "formats/io/output.h"
#include "lib/laps/lap_report_html.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    char text[32];
} cell_t;

static cell_t delta_cell(millis_t delta)
{
    cell_t cell;
    snprintf(cell.text, sizeof cell.text, "%c%d.%03d", delta < 0 ? '-' : '+', abs(delta) / 1000,
             abs(delta) % 1000);
    return cell;
}

static cell_t braking_cell(length_t distance)
{
    cell_t cell = {"-"};
    if (distance != NO_DISTANCE)
        snprintf(cell.text, sizeof cell.text, "%" PRId32 " m", (distance + METRE / 2) / METRE);
    return cell;
}

static void print_split(const char *label, millis_t a, millis_t b)
{
    printf("  %-10s %10s %10s %9s\n", label, time_text(a).text, time_text(b).text,
           delta_cell(b - a).text);
}

static void print_splits(const lap_pair_t *pair)
{
    printf("  %-10s %10s %10s %9s\n", "Split", "A", "B", "B - A");
    for (int32_t sector = 0; sector < SECTORS_PER_LAP; sector++) {
        const millis_t a = lap_pair_sector_time(pair, 0, sector);
        const millis_t b = lap_pair_sector_time(pair, 1, sector);
        char label[] = "sector 1";
        label[sizeof label - 2] = (char)('1' + sector);
        if (a != NO_TIME && b != NO_TIME)
            print_split(label, a, b);
    }
    print_split(pair->common_length == pair->length ? "lap" : "so far", lap_pair_elapsed(pair, 0),
                lap_pair_elapsed(pair, 1));
}

static void print_corners(const lap_pair_t *pair)
{
    static const unit_t kmh = {UNIT_speed};
    printf("\n  %-18s %8s %10s %10s %10s %10s %9s\n", "Corner", "At", "A brakes", "B brakes",
           "A lowest", "B lowest", "B - A");
    for (lap_section_t section = {0}; lap_pair_next_section(pair, &section);) {
        const corner_t *corner = &section.corner;
        char name[48] = "-";
        if (corner->number != 0)
            snprintf(name, sizeof name, "T%" PRId32 " %s, R%" PRId32, corner->number,
                     corner->side < 0 ? "left" : "right", corner->radius_m);
        printf("  %-18s %6" PRId32 " m %10s %10s", name, corner->entry / METRE,
               braking_cell(section.braking_points[0]).text,
               braking_cell(section.braking_points[1]).text);
        for (size_t side = 0; side < 2; side++)
            printf(" %5" PRId32 " km/h",
                   (section.lowest_speeds[side] * kmh.numerator + kmh.denominator / 2) /
                       kmh.denominator);
        printf(" %9s\n", delta_cell(section.times[1] - section.times[0]).text);
    }
}

static void print_comparison(const lap_comparison_t *comparison)
{
    for (size_t side = 0; side < 2; side++)
        print_line(stdout, "%c: %s in the %s, from %s", side == 0 ? 'A' : 'B',
                   comparison->ghosts[side]->name,
                   comparison->ghosts[side]->setup.entrants[0].model,
                   comparison->ghosts[side]->file);
    for (const lap_pair_t *pair = comparison->pairs;
         pair < comparison->pairs + comparison->pair_count; pair++) {
        char stages[2][TRACK_NAME_WORDS];
        for (size_t side = 0; side < 2; side++)
            track_name_text(stages[side],
                            comparison->ghosts[side]->setup.track.stages[pair->stages[side]].name);
        putchar('\n');
        if (pair->laps[0] == pair->laps[1] && pair->stages[0] == pair->stages[1])
            print_line(stdout, "Lap %" PRId32 ", %s", pair->laps[1] + 1, stages[1]);
        else
            print_line(stdout, "A's lap %" PRId32 ", %s; B's lap %" PRId32 ", %s",
                       pair->laps[0] + 1, stages[0], pair->laps[1] + 1, stages[1]);
        print_splits(pair);
        if (pair->stages[0] == pair->stages[1])
            print_corners(pair);
    }
    printf("\nA %s, B %s: B - A is %s s%s\n", time_text(comparison->times[0]).text,
           time_text(comparison->times[1]).text,
           delta_cell(comparison->times[1] - comparison->times[0]).text,
           comparison->is_whole ? "" : ", as far as both went");
}

/* An option that is given once for both sides, or once for each. Without it, both are `low` - 1. */
static void choose_for_sides(int32_t values[2], const arguments_t *arguments, const char *name,
                             int32_t low, int32_t high)
{
    const size_t count = option_count(arguments, name);
    if (count > 2)
        usage_error("--%s can be given once for both, or once for each", name);
    for (size_t side = 0; side < 2; side++)
        values[side] = count == 0 ? low - 1
                                  : (int32_t)option_parse_number(
                                        name, option_nth(arguments, name, side % count), low, high);
}

/* Without two laps named, A is the best of those that B is not. */
static bool choose_own_laps(int32_t laps[2], const ghost_t *ghost, fault_t *fault)
{
    if (laps[0] == EVERY_LAP)
        laps[1] = ghost_best_lap(ghost, ghost_best_lap(ghost, EVERY_LAP));
    laps[0] = ghost_best_lap(ghost, laps[1]);
    return (laps[0] != EVERY_LAP && laps[1] != EVERY_LAP &&
            ghost->setup.event.mode == MODE_TRIAL) ||
           FAIL(fault, "%s: has no two completed laps of one stage to compare; name a second file",
                ghost->file);
}

static void check_usage(const arguments_t *arguments)
{
    const char *page = option_text(arguments, "output");
    option_excludes(arguments, "laps", (const char *[]){"ignore", "tolerance", NULL});
    if (page != NULL && strcmp(page, "-") == 0 && option_given(arguments, "json"))
        usage_error("--json and -o - would both write to standard output");
    if (page != NULL && strcmp(page, "-") != 0 && !path_has_extension(page, ".html") &&
        !path_has_extension(page, ".htm"))
        usage_error("%s: with --laps, -o writes a page, so its name must end in .html", page);
}

static bool write_page(const char *path, unsigned flags, const lap_comparison_t *comparison,
                       fault_t *fault)
{
    output_t output;
    if (!output_open(&output, path, flags, fault))
        return false;
    lap_report_write(output.file, comparison);
    return output_close(&output, true, fault);
}

verdict_t diff_laps(const arguments_t *arguments)
{
    check_usage(arguments);
    const char *page = option_text(arguments, "output");
    int32_t cars[2];
    int32_t laps[2];
    choose_for_sides(cars, arguments, "follow", 0, MAX_CARS - 1);
    choose_for_sides(laps, arguments, "lap", 1, MAX_TICKS);
    _Static_assert(OWN_CAR == -1, "it is what no car at all comes to");
    _Static_assert(EVERY_LAP == -1, "it is what no lap at all comes to");
    laps[0]--;
    laps[1]--;
    const bool is_alone = arguments->operand_count == 1 && cars[0] == cars[1];

    fault_t fault = {0};
    ghost_t ghosts[2] = {{0}};
    lap_comparison_t comparison = {0};
    const bool ok =
        ghost_load(&ghosts[0], arguments->operands[0], cars[0], &fault) &&
        (is_alone ? option_count(arguments, "lap") == 2 || choose_own_laps(laps, &ghosts[0], &fault)
                  : ghost_load(&ghosts[1], arguments->operands[arguments->operand_count - 1],
                               cars[1], &fault)) &&
        lap_comparison_open(&comparison, &ghosts[0], &ghosts[!is_alone], laps, &fault) &&
        (page == NULL || write_page(page, option_output_flags(arguments), &comparison, &fault));
    if (option_given(arguments, "json")) {
        json_t *object = json_verdict(NULL, &fault);
        json_object_del(object, "file");
        json_object_update_new(object, ok ? lap_comparison_json(&comparison)
                                          : json_pack("{s:n}", "delta_ms"));
        json_print_line(stdout, object);
    } else if (ok && (page == NULL || strcmp(page, "-") != 0)) {
        print_comparison(&comparison);
    }
    lap_comparison_free(&comparison);
    ghost_free(&ghosts[0]);
    ghost_free(&ghosts[1]);
    return message_report(&fault, VERDICT_OK);
}
