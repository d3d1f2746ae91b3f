#include "lib/player/player_json.h"

#include "engine/state/timing.h"
#include "formats/replay/setup_codec.h"

#include <inttypes.h>
#include <string.h>

static void add(bytes_t *out, const char *text)
{
    bytes_add(out, text, strlen(text));
}

/* Begins a member; or with no key, an item. */
static void add_key(bytes_t *out, const char *key)
{
    if (out->size > 0 && strchr("[{", out->data[out->size - 1]) == NULL)
        add(out, ",");
    if (key != NULL) {
        add(out, "\"");
        add(out, key);
        add(out, "\":");
    }
}

static void add_raw(bytes_t *out, const char *key, const char *value)
{
    add_key(out, key);
    add(out, value);
}

static void add_flag(bytes_t *out, const char *key, bool flag)
{
    add_raw(out, key, flag ? "true" : "false");
}

static void add_number(bytes_t *out, const char *key, int64_t number)
{
    char text[24];
    snprintf(text, sizeof text, "%" PRId64, number);
    add_raw(out, key, text);
}

static void add_text(bytes_t *out, const char *key, const char *text)
{
    add_raw(out, key, "\"");
    for (; *text != '\0'; text++) {
        char piece[8] = {*text};
        if ((unsigned char)*text < ' ' || *text == '"' || *text == '\\')
            snprintf(piece, sizeof piece, "\\u%04x", (unsigned char)*text);
        add(out, piece);
    }
    add(out, "\"");
}

static void add_hash(bytes_t *out, const char *key, uint64_t hash)
{
    char text[17];
    snprintf(text, sizeof text, "%016" PRIx64, hash);
    add_text(out, key, text);
}

static void add_track_name(bytes_t *out, const char *key, const uint16_t words[TRACK_NAME_WORDS])
{
    char name[TRACK_NAME_WORDS];
    track_name_text(name, words);
    add_text(out, key, name);
}

static const char *end(bytes_t *out)
{
    bytes_add(out, "}", 2);
    return (const char *)out->data;
}

const char *player_status_json(bytes_t *out, const player_t *player)
{
    static const char *const phases[] = {"watching", "ready", "driving", "paused", "finished"};
    const render_settings_t *settings = &player->viewport.settings;
    const watched_race_t *race = player->race;
    const watched_race_t *next = player->next_race;
    out->size = 0;
    add(out, "{");
    add_text(out, "phase", phases[player->phase]);
    add_flag(out, "isMoving", player_is_moving(player));
    add_number(out, "tick", race != NULL ? race->first_tick + pace_tick(&race->playback.pace) : 0);
    add_number(out, "speedStep", race != NULL ? race->playback.speed_step : 0);
    add_text(out, "view", view_names[settings->view]);
    add_text(out, "model", machine_names[settings->machines[0]]);
    add_number(out, "runTick", player->run != NULL ? player->run->state.race.tick : 0);
    add_number(out, "runMs", player->run != NULL ? live_run_time(player->run) : 0);
    add_number(out, "percentRead",
               next != NULL && next->expected_ticks > 0
                   ? INT64_C(100) * next->playback.last_tick / next->expected_ticks
                   : 0);
    add_number(out, "width", player->viewport.picture.width);
    add_number(out, "height", player->viewport.picture.height);
    add_number(out, "samples", player->sound.count);
    add_flag(out, "isAfterCut", player->sound.is_after_cut);
    return end(out);
}

static void add_setup(bytes_t *out, const char *key, const setup_t *setup)
{
    const event_t *event = &setup->event;
    add_raw(out, key, "{");
    add_track_name(out, "track", setup->track.header->name);
    add_track_name(out, "stage", setup->track.stages[event->stage].name);
    add_text(out, "mode", mode_names[event->mode]);
    add_number(out, "laps", event->laps);
    add_number(out, "rivals", event->cars - 1);
    add_text(out, "car", setup->entrants[setup->own_car].model);
    add_hash(out, "hash", setup_hash(setup));
    add(out, "}");
}

/* `follow` is as --follow takes it. */
static void add_driver(bytes_t *out, const char *follow_prefix, int32_t number, const char *name,
                       colour_t paint, const timing_t *timing)
{
    char follow[24];
    snprintf(follow, sizeof follow, "%s%" PRId32, follow_prefix, number);
    add_raw(out, NULL, "{");
    add_text(out, "follow", follow);
    add_text(out, "name", name);
    add_number(out, "paint", paint);
    add_number(out, "ms", timing->status == STATUS_FINISHED ? timing_result(timing) : 0);
    add(out, "}");
}

static void add_ghosts(bytes_t *out, const char *key, const ghost_set_t *set)
{
    add_raw(out, key, "[");
    for (int32_t i = 0; i < set->count; i++) {
        const ghost_t *ghost = &set->ghosts[i];
        add_driver(out, "ghost:", i + 1, ghost->name, ghost->paint, &ghost->timing);
    }
    add(out, "]");
}

static void add_lap(bytes_t *out, watched_lap_t lap)
{
    add_raw(out, NULL, "{");
    add_number(out, "number", lap.number);
    add_number(out, "endTick", lap.end_tick);
    add_number(out, "ms", lap.time);
    add(out, "}");
}

static void add_race(bytes_t *out, const player_t *player)
{
    const watched_race_t *race = player->race;
    const replay_t *replay = race->playback.replay;
    add_raw(out, "race", "{");
    add_text(out, "file", race->path);
    add_setup(out, "setup", race->setup);
    add_text(out, "verdict",
             replay == NULL && race->verdict.verdict == VERDICT_OK
                 ? "ghost"
                 : verdict_name(race->verdict.verdict));
    add_text(out, "reason", race->verdict.text);
    if (replay != NULL)
        add_hash(out, "stateHash", replay->summary.state_hash);
    add_hash(out, "setupHash", replay != NULL ? setup_hash(race->setup) : race->ghost.setup_hash);
    add_number(out, "firstTick", race->first_tick);
    add_number(out, "lastTick", race->first_tick + race->playback.last_tick);
    add_number(out, "car", player->subject.car);
    add_number(out, "ghost", player->subject.ghost);
    add_raw(out, "cars", "[");
    for (int32_t car = 0; car < race->setup->event.cars; car++) {
        const entrant_t *entrant = &race->setup->entrants[car];
        add_driver(out, "", car, entrant->driver, (colour_t)entrant->trim.paint,
                   &race->state.cars[car].timing);
    }
    add(out, "]");
    add_raw(out, "laps", "[");
    for (size_t i = 0; i < race->lap_count; i++) {
        if (race->laps[i].car == player->subject.car)
            add_lap(out, race->laps[i]);
    }
    add(out, "]}");
}

static void add_run(bytes_t *out, const player_t *player)
{
    const timing_t *timing = &player->run->state.cars[0].timing;
    add_raw(out, "run", "{");
    add_setup(out, "setup", &player->run->setup);
    add_flag(out, "isOutOfTime", timing->status == STATUS_TIMEOUT);
    add_number(out, "bestLapMs", timing->best_lap);
    add_number(out, "penaltyMs", timing->penalty);
    add_ghosts(out, "opponents", &player->opponents);
    add(out, "}");
}

const char *player_contents_json(bytes_t *out, const player_t *player)
{
    out->size = 0;
    add(out, "{");
    if (player->race != NULL)
        add_race(out, player);
    if (player->run != NULL)
        add_run(out, player);
    add_ghosts(out, "ghosts", &player->ghosts);
    add_raw(out, "setups", "[");
    for (size_t i = 0; player_setup(player, i) != NULL; i++)
        add_setup(out, NULL, player_setup(player, i));
    add(out, "]");
    return end(out);
}
