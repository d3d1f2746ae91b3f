#include "formats/loggers/channel_roles.h"

#include "engine/state/input.h"
#include "formats/io/user_text.h"
#include "formats/loggers/channel_units.h"
#include "formats/loggers/lap_columns.h"

#include <ctype.h>
#include <string.h>

const char *const channel_role_names[ROLE_COUNT + 1] = {"latitude",
                                                        "longitude",
                                                        "altitude",
                                                        "x",
                                                        "y",
                                                        "z",
                                                        "speed",
                                                        "throttle",
                                                        "brake",
                                                        "steer",
                                                        "gear",
                                                        "rpm",
                                                        "lateral-accel",
                                                        "lap",
                                                        "lap-time",
                                                        "last-lap-time",
                                                        "lap-distance",
                                                        "sector",
                                                        "split-time",
                                                        "race-time",
                                                        "stage",
                                                        "in-pit",
                                                        NULL};

typedef struct {
    measure_t measure;
    /* Their letters and digits alone, in lower case, from the best to the worst. */
    const char *names;
} role_names_t;

static const role_names_t time_names = {
    MEASURE_TIME, "time timestamp sessiontime elapsedtime elapsed runningtime t utctime utc "
                  "datetime millis seconds"};

static const role_names_t role_names[ROLE_COUNT] = {
    [ROLE_LATITUDE] = {MEASURE_ARC, "latitude lat"},
    [ROLE_LONGITUDE] = {MEASURE_ARC, "longitude lon long lng"},
    [ROLE_ALTITUDE] = {MEASURE_LENGTH, "altitude alt elevation ele height"},
    [ROLE_X] = {MEASURE_LENGTH, "x posx positionx xposition worldpositionx"},
    [ROLE_Y] = {MEASURE_LENGTH, "y posy positiony yposition worldpositiony"},
    [ROLE_Z] = {MEASURE_LENGTH, "z posz positionz zposition worldpositionz"},
    [ROLE_SPEED] = {MEASURE_SPEED, "groundspeed gpsspeed speed velocity corrspeed vehiclespeed "
                                   "carspeed vcar speedoverground drivespeed wheelspeed kph kmh "
                                   "mph knots"},
    /* The pedal shows what the driver did, and the throttle's plate what the engine made of it. */
    [ROLE_THROTTLE] = {MEASURE_PEDAL,
                       "throttlepedal acceleratorpos acceleratorposition acceleratorpedal "
                       "acceleratorpedalposition accelerator pedalpos pedalposition pps aps "
                       "driverthrottlepos throttle throttlepos throttleposition rthrottlepedal tps "
                       "gas"},
    [ROLE_BRAKE] = {MEASURE_PEDAL,
                    "brake brakepos brakeposition brakepedal brakepedalpos brakepedalposition "
                    "brakepressure brakepress brakepres brakepressurefront brakepressfront "
                    "brakepresfront brakepressuref brakepressf frontbrakepressure frontbrakepress "
                    "frontbrakepres frontbrake pbrakef brakeswitch brakesw brakestatus "
                    "brakecalculated"},
    [ROLE_STEER] = {MEASURE_STEERING, "steer steering steerangle steeringangle steeredangle "
                                      "steeringwheelangle steeringwheelposition steeringpos"},
    [ROLE_GEAR] = {MEASURE_COUNT, "gear gearpos gearposition ngear calculatedgear"},
    [ROLE_RPM] = {MEASURE_REVS, "enginerpm rpm rpms enginespeed nengine engine"},
    [ROLE_LATERAL_ACCEL] = {MEASURE_ACCELERATION,
                            "gforcelat glat lataccel latacc lateralacc lateralaccel "
                            "lateralacceleration cgaccellateral accellat acclat lateral lat"},
    [ROLE_LAP] = {MEASURE_COUNT, "lap lapnumber lapnum lapno currentlap lapcount sessionlapcount"},
    [ROLE_LAP_TIME] = {MEASURE_TIME, "runninglaptime lapcurrentlaptime currentlaptime "
                                     "laptimerunning lapelapsedtime laptime"},
    /* Beside a running time, MoTeC's Lap Time is that of the last lap. */
    [ROLE_LAST_LAP_TIME] = {MEASURE_TIME, "laplastlaptime lastlaptime lastlap laptime"},
    [ROLE_LAP_DISTANCE] = {MEASURE_LENGTH, "lapdistance lapdist"},
    [ROLE_SECTOR] = {MEASURE_COUNT, "sector sectornumber currentsector"},
    [ROLE_SPLIT_TIME] = {MEASURE_TIME, ""},
    [ROLE_RACE_TIME] = {MEASURE_TIME, ""},
    [ROLE_STAGE] = {MEASURE_COUNT, ""},
    [ROLE_IN_PIT] = {MEASURE_COUNT, "onpitroad inpit inpits inpitlane"},
};

/* Columns of ours whose names mean other things in other logs. */
static const struct {
    const char *name;
    channel_role_t role;
    double scale;
} own_columns[] = {
    {"steer", ROLE_STEER, 1.0 / STEER_MAX}, {"throttle", ROLE_THROTTLE, 1.0 / PEDAL_MAX},
    {"brake", ROLE_BRAKE, 1.0 / PEDAL_MAX}, {"stage", ROLE_STAGE, 1},
    {"distance_m", ROLE_LAP_DISTANCE, 1},   {"race_time_ms", ROLE_RACE_TIME, 1e-3},
    {"split_ms", ROLE_SPLIT_TIME, 1e-3},
};

enum { NO_RANK = INT32_MAX, MAX_WORDS = 8 };

/* A name in lower case, with nothing between its words. */
typedef struct {
    char letters[MAX_COLUMN_NAME_BYTES + 1];
    size_t starts[MAX_WORDS + 1]; /* of each word, and then the end */
    size_t count;
} name_words_t;

static name_words_t split_words(const char *name)
{
    name_words_t words = {0};
    size_t length = 0;
    bool is_in_word = false;
    for (; *name != '\0' && (name[0] != ' ' || name[1] != '*'); name++) {
        const bool is_letter = isalnum((unsigned char)*name) || (unsigned char)*name >= 0x80;
        if (is_letter && !is_in_word && words.count < MAX_WORDS)
            words.starts[words.count++] = length;
        if (is_letter)
            words.letters[length++] = (char)tolower((unsigned char)*name);
        is_in_word = is_letter;
    }
    words.starts[words.count] = length;
    return words;
}

/* The place in a list of the words from `first` to before `end`. */
static int32_t find_words(const char *list, const name_words_t *words, size_t first, size_t end)
{
    const size_t length = words->starts[end] - words->starts[first];
    for (int32_t rank = 0; *list != '\0'; rank++) {
        const size_t listed = strcspn(list, " ");
        if (listed == length && memcmp(list, words->letters + words->starts[first], length) == 0)
            return rank;
        list += listed + (list[listed] == ' ');
    }
    return NO_RANK;
}

/* Lower is better. A word that says where the value came from, as in "ECU RPM", counts against a
 * name only beside the same name without it. */
static int32_t rank_words(const char *list, const name_words_t *words, size_t end)
{
    static const char sources[] = "gps ecu obd obdii can canbus calc";
    int32_t place = find_words(list, words, 0, end);
    if (place != NO_RANK)
        return 2 * place;
    if (end > 1 && find_words(sources, words, 0, 1) != NO_RANK)
        place = find_words(list, words, 1, end);
    if (place == NO_RANK && end > 1 && find_words(sources, words, end - 1, end) != NO_RANK)
        place = find_words(list, words, 0, end - 1);
    return place != NO_RANK ? 2 * place + 1 : NO_RANK;
}

/* The last word of a name, if that is a unit, as in speed_kmh. Otherwise NULL. */
static const char *unit_in_name(measure_t measure, const name_words_t *words)
{
    const char *last = words->count != 0 ? words->letters + words->starts[words->count - 1] : "";
    role_source_t source = {0};
    const bool is_unit =
        *last != '\0' && measure != MEASURE_COUNT && channel_unit_read(measure, last, &source);
    return is_unit ? last : NULL;
}

/* The unit that the file gives, beside the name or in it. */
static log_channel_t name_and_unit(const log_channel_t *channel, measure_t measure)
{
    log_channel_t split = channel_heading_split(channel->name);
    const name_words_t words = split_words(split.name);
    const char *last_word = unit_in_name(measure, &words);
    if (*channel->unit != '\0')
        memcpy(split.unit, channel->unit, sizeof split.unit);
    else if (*split.unit == '\0' && last_word != NULL)
        snprintf(split.unit, sizeof split.unit, "%.31s", last_word);
    return split;
}

static int32_t rank_name(const role_names_t *role, const char *name)
{
    const name_words_t words = split_words(name);
    int32_t rank = rank_words(role->names, &words, words.count);
    if (rank == NO_RANK && unit_in_name(role->measure, &words) != NULL)
        rank = rank_words(role->names, &words, words.count - 1);
    return rank != NO_RANK && strstr(name, " *") != NULL ? rank | 1 : rank;
}

/* The channel with the best name among those that have a fitting unit and no role yet. */
static role_source_t find_best(const channel_log_t *log, const role_names_t *role)
{
    role_source_t best = {.channel = NO_CHANNEL};
    int32_t best_rank = NO_RANK;
    for (int32_t i = 0; i < (int32_t)log->channel_count; i++) {
        const log_channel_t channel = name_and_unit(&log->channels[i], role->measure);
        const int32_t rank = rank_name(role, channel.name);
        role_source_t source = {.channel = i};
        if (rank < best_rank && !channel_log_has_role(log, i) &&
            channel_unit_read(role->measure, channel.unit, &source)) {
            best = source;
            best_rank = rank;
        }
    }
    return best;
}

/* An exact name comes before one that only matches. */
static int32_t find_channel(const channel_log_t *log, const char *name)
{
    int32_t found = channel_log_find(log, name);
    for (int32_t i = 0; found == NO_CHANNEL && i < (int32_t)log->channel_count; i++) {
        if (text_names_match(log->channels[i].name, name))
            found = i;
    }
    return found;
}

static name_list_t list_channels(const channel_log_t *log)
{
    name_list_t list = {""};
    for (size_t i = 0; i < log->channel_count; i++)
        text_list_add(&list, log->channels[i].name);
    return list;
}

static bool read_choice(const channel_log_t *log, const char *role, measure_t measure,
                        const char *choice, role_source_t *source, fault_t *fault)
{
    log_channel_t chosen = {0};
    source->channel = find_channel(log, choice);
    if (source->channel == NO_CHANNEL) {
        chosen = channel_heading_split(choice);
        source->channel = find_channel(log, chosen.name);
    }
    if (source->channel == NO_CHANNEL)
        return FAIL(fault, "%s: has no column of numbers called '%.127s' for the %s; it has %s",
                    log->name, choice, role, list_channels(log).text);
    const log_channel_t own = name_and_unit(&log->channels[source->channel], measure);
    const char *unit = *chosen.unit != '\0' ? chosen.unit : own.unit;
    if (channel_unit_read(measure, unit, source))
        return true;
    return FAIL(fault,
                "%s: for the %s, '%s' needs a unit%s%s%s; put one of %s in brackets after its name",
                log->name, role, own.name, *unit != '\0' ? " other than '" : "", unit,
                *unit != '\0' ? "'" : "", channel_unit_examples(measure));
}

static bool has_channel(const channel_log_t *log, const char *name)
{
    return find_channel(log, name) != NO_CHANNEL;
}

static void assign_own_columns(channel_log_t *log)
{
    const bool is_ours = (has_channel(log, "speed_kmh") && has_channel(log, "qw")) ||
                         (has_channel(log, "race_time_ms") && has_channel(log, "last_lap_ms"));
    for (size_t i = 0; is_ours && i < COUNT_OF(own_columns); i++) {
        role_source_t *source = &log->roles[own_columns[i].role];
        if (source->channel == NO_CHANNEL)
            *source = (role_source_t){.channel = find_channel(log, own_columns[i].name),
                                      .scale = own_columns[i].scale};
    }
}

/* The wheels of iRacing and ACC turn to the left. iRacing's "%" runs to 1, or to 100 once another
 * program has converted it. */
static void allow_for_simulators(const channel_log_t *log, channel_role_t role,
                                 role_source_t *source)
{
    /* SuperTuxKart's axes are left-handed, in an export too. */
    if (role == ROLE_Z && has_channel(log, "red_skidding"))
        source->scale = -source->scale;
    const bool is_iracing = has_channel(log, "LapDistPct");
    if (is_iracing && (role == ROLE_THROTTLE || role == ROLE_BRAKE))
        channel_unit_read(MEASURE_PEDAL, "", source);
    if (role == ROLE_STEER && (is_iracing || has_channel(log, "LAP_BEACON")))
        source->scale = -source->scale;
}

static bool is_filled(const channel_log_t *log, channel_role_t role)
{
    return log->roles[role].channel != NO_CHANNEL;
}

/* A log has one kind of position. Beside a latitude, X and Y are most often accelerations. */
static bool settle_position(channel_log_t *log, const log_choices_t *choices, fault_t *fault)
{
    static const role_source_t none = {.channel = NO_CHANNEL};
    const char *const *chosen = choices->role_columns;
    const bool chose_earth = chosen[ROLE_LATITUDE] != NULL || chosen[ROLE_LONGITUDE] != NULL;
    const bool chose_axes =
        chosen[ROLE_X] != NULL || chosen[ROLE_Y] != NULL || chosen[ROLE_Z] != NULL;
    /* With two axes, they are those of a map. */
    if (is_filled(log, ROLE_Y) && !is_filled(log, ROLE_Z)) {
        log->roles[ROLE_Z] = log->roles[ROLE_Y];
        log->roles[ROLE_Z].scale *= -1;
        log->roles[ROLE_Y] = none;
    }
    const bool has_earth = is_filled(log, ROLE_LATITUDE) && is_filled(log, ROLE_LONGITUDE);
    const bool has_axes = is_filled(log, ROLE_X) && is_filled(log, ROLE_Z);
    if ((chose_earth && (chose_axes || !has_earth)) || (chose_axes && !has_axes))
        return FAIL(fault, "%s: a position needs a latitude and a longitude, or else x with y or z",
                    log->name);
    if (!has_earth || chose_axes)
        log->roles[ROLE_LATITUDE] = log->roles[ROLE_LONGITUDE] = none;
    if (!has_axes || is_filled(log, ROLE_LATITUDE))
        log->roles[ROLE_X] = log->roles[ROLE_Y] = log->roles[ROLE_Z] = none;
    return true;
}

static void warn_of_unread_speed(channel_log_t *log)
{
    for (int32_t i = 0; i < (int32_t)log->channel_count && !is_filled(log, ROLE_SPEED); i++) {
        const char *name = log->channels[i].name;
        if (rank_name(&role_names[ROLE_SPEED], channel_heading_split(name).name) != NO_RANK)
            fault_set(&log->warning, VERDICT_ERROR,
                      "%s: '%s' is not used, since its unit is not known; give one, as in --column "
                      "'speed=%s (km/h)'",
                      log->name, name, name);
    }
}

bool channel_roles_assign(channel_log_t *log, const log_choices_t *choices, fault_t *fault)
{
    for (size_t role = 0; role < ROLE_COUNT; role++) {
        const char *choice = choices->role_columns[role];
        if (choice != NULL && !read_choice(log, channel_role_names[role], role_names[role].measure,
                                           choice, &log->roles[role], fault))
            return false;
    }
    assign_own_columns(log);
    lap_columns_assign_roles(log);
    for (channel_role_t role = 0; role < ROLE_COUNT; role++) {
        if (is_filled(log, role))
            continue;
        log->roles[role] = find_best(log, &role_names[role]);
        allow_for_simulators(log, role, &log->roles[role]);
    }
    warn_of_unread_speed(log);
    return settle_position(log, choices, fault);
}

bool channel_roles_find_time(const channel_log_t *log, const log_choices_t *choices,
                             role_source_t *time, fault_t *fault)
{
    if (choices->time_column != NULL)
        return read_choice(log, "time", MEASURE_TIME, choices->time_column, time, fault);
    *time = find_best(log, &time_names);
    return time->channel != NO_CHANNEL ||
           FAIL(fault,
                "%s: no column is known to be the time; name one of %s with --column time=NAME",
                log->name, list_channels(log).text);
}

bool channel_roles_names_time(const char *heading)
{
    return rank_name(&time_names, channel_heading_split(heading).name) != NO_RANK;
}

double channel_role_scale(const role_source_t *source, double peak)
{
    static const double full_scales[] = {1, 100, PEDAL_MAX};
    const double overshoot = 1.05;
    if (!source->is_unbounded || !(peak > 0))
        return source->scale;
    for (size_t i = 0; source->is_unitless && i < COUNT_OF(full_scales); i++) {
        if (peak <= full_scales[i] * overshoot)
            return source->scale / full_scales[i];
    }
    return source->scale / peak;
}
