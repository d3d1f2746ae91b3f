#include "lib/records/medals.h"

#include "formats/car/car_file.h"
#include "formats/replay/setup_codec.h"

#include <string.h>

enum { CAR_COUNT = 3, ROUNDING_MS = 100 };

/* Their track hashes, so that an edited copy has no medals. */
#define GRAND_TOUR UINT64_C(0x53F181670D3CB2FE)
#define FUNFAIR UINT64_C(0xE2775B4084B2E2D8)
#define SKYWAY UINT64_C(0x75D20DD4D03616C4)
#define RIDGE_RUN UINT64_C(0xC982FA9D75736649)

const char *const medal_names[MEDAL_NONE] = {"gold", "silver", "bronze"};

static const char *const cars[CAR_COUNT] = {"corsa", "stiletto", "bison"};

/* Of the AI's time. The amateur AI is mostly between silver and bronze. */
static const int64_t percents[MEDAL_NONE] = {102, 107, 115};

/* What `chicane race --driver ai` took in each car. They are written down, and not driven afresh,
 * so that a better AI takes away nobody's medal. */
typedef struct {
    uint64_t track;
    int32_t mode, stage_number;
    int32_t least_traffic;
    millis_t from_grid[CAR_COUNT];  /* a trial's first lap, or another race's whole time */
    millis_t flying_lap[CAR_COUNT]; /* each lap after it */
} pace_row_t;

static const pace_row_t paces[] = {
    {GRAND_TOUR, MODE_ARCADE, 1, 7, {265430, 276504, 263886}, {0}},
    {GRAND_TOUR, MODE_CONTINUOUS, 1, 3, {720766, 717757, 724325}, {0}},
    {GRAND_TOUR, MODE_TRIAL, 1, 0, {52710, 54000, 50519}, {48813, 50479, 46572}},
    {GRAND_TOUR, MODE_TRIAL, 2, 0, {50897, 51001, 50643}, {47008, 47474, 46716}},
    {GRAND_TOUR, MODE_TRIAL, 3, 0, {50807, 50287, 51534}, {46810, 46688, 47502}},
    {GRAND_TOUR, MODE_TRIAL, 4, 0, {51785, 50516, 52312}, {47937, 47006, 48401}},
    {GRAND_TOUR, MODE_TRIAL, 5, 0, {50727, 49601, 52028}, {46840, 46068, 48288}},
    {GRAND_TOUR, MODE_TRIAL, 6, 0, {49097, 49742, 47508}, {45177, 46218, 43603}},
    {GRAND_TOUR, MODE_TRIAL, 7, 0, {50246, 49462, 51441}, {46454, 46000, 47409}},
    {GRAND_TOUR, MODE_TRIAL, 8, 0, {50803, 48712, 52420}, {47034, 45067, 48670}},
    {GRAND_TOUR, MODE_TRIAL, 9, 0, {49322, 48509, 50462}, {45528, 44984, 46696}},
    {GRAND_TOUR, MODE_TRIAL, 10, 0, {50226, 50000, 49957}, {46354, 46481, 46072}},
    {GRAND_TOUR, MODE_TRIAL, 11, 0, {54124, 53168, 54308}, {50254, 49631, 50355}},
    {GRAND_TOUR, MODE_TRIAL, 12, 0, {52690, 53167, 51500}, {48778, 49641, 47574}},
    {GRAND_TOUR, MODE_TRIAL, 13, 0, {52716, 51758, 53796}, {48733, 48127, 49912}},
    {GRAND_TOUR, MODE_TRIAL, 14, 0, {53619, 51723, 55485}, {49887, 48092, 51727}},
    {GRAND_TOUR, MODE_TRIAL, 15, 0, {53750, 53753, 53047}, {49868, 50250, 49128}},
    {FUNFAIR, MODE_TRIAL, 1, 0, {52087, 48381, 55529}, {49709, 45594, 54123}},
    {SKYWAY, MODE_TRIAL, 1, 0, {80978, 72187, 90094}, {78013, 69159, 87267}},
    {RIDGE_RUN, MODE_TRIAL, 1, 0, {46944, 42864, 50074}, {0}},
};

static const pace_row_t *find_pace(const setup_t *setup)
{
    const event_t *event = &setup->event;
    const uint64_t track = track_hash(&setup->track);
    for (const pace_row_t *row = paces; row < paces + COUNT_OF(paces); row++) {
        if (row->track == track && row->mode == event->mode &&
            row->stage_number == event->stage + 1 && row->least_traffic <= event->traffic_most)
            return row;
    }
    return NULL;
}

/* By its figures, whatever it is called. CAR_COUNT if it is not built in. */
static size_t find_car(const entrant_t *entrant)
{
    size_t car = 0;
    for (; car < CAR_COUNT; car++) {
        entrant_t own = {0};
        if (car_file_load(&own, cars[car], &(fault_t){0}) &&
            memcmp(&own.chassis, &entrant->chassis, sizeof own.chassis) == 0 &&
            memcmp(own.gears, entrant->gears, (size_t)own.chassis.gear_count * sizeof(gear_t)) == 0)
            break;
    }
    return car;
}

medals_t medals_for(const setup_t *setup)
{
    const event_t *event = &setup->event;
    const int64_t laps = event->mode == MODE_TRIAL ? event->laps : 1;
    const bool can_win = laps != 0 && event->players == 1 && !setup_is_assisted(setup);
    const pace_row_t *pace = can_win ? find_pace(setup) : NULL;
    const size_t car = pace != NULL ? find_car(&setup->entrants[0]) : CAR_COUNT;
    medals_t medals = {0};
    for (size_t medal = 0; car < CAR_COUNT && medal < MEDAL_NONE; medal++) {
        const int64_t time =
            (pace->from_grid[car] + (laps - 1) * pace->flying_lap[car]) * percents[medal] / 100;
        medals.times[medal] = (millis_t)((time + ROUNDING_MS - 1) / ROUNDING_MS * ROUNDING_MS);
    }
    return medals;
}

medal_t medal_won(const medals_t *medals, millis_t time)
{
    medal_t medal = MEDAL_GOLD;
    while (medal < MEDAL_NONE && (time == 0 || time > medals->times[medal]))
        medal++;
    return medal;
}
