#include "formats/replay/setup_codec.h"

#include "engine/race/race.h"
#include "engine/stunt/route.h"
#include "formats/io/memory.h"

#include <inttypes.h>
#include <string.h>
#include <xxhash.h>

const char *const mode_names[MODE_COUNT + 1] = {"arcade", "trial", "continuous", NULL};
const char *const difficulty_names[DIFFICULTY_COUNT + 1] = {"easy", "normal", "hard", "hardest",
                                                            NULL};

const char *const driver_kind_names[DRIVEN_KIND_COUNT] = {NULL,   "live", "ai",    "script",
                                                          "pipe", "log",  "search"};

enum { NO_OWNER = UINT8_MAX, FLAG_PRACTICE = 1 };

/* Says no more than the track does. A version that knows of no such objects sees it first, and so
 * asks for a newer one where it would have called the track damaged. */
enum { SETTING_OF_OWN_OBJECTS = 0x4F000001 };

/* Zeros are left out, so a field added later changes neither old files nor their hashes. */
static void add_numbers(bytes_t *payload, const setup_t *setup)
{
    layout_t layout;
    setup_layout(&layout, setup->event.cars);
    for (size_t i = 0; i < layout.count; i++) {
        const int32_t value = slot_get(&layout.slots[i], setup);
        if (value != 0) {
            bytes_add_number(payload, layout.slots[i].id, 4);
            bytes_add_number(payload, (uint32_t)value, 4);
        }
    }
    bytes_add_number(payload, 0, 4);
}

void track_encode(bytes_t *payload, const track_t *track)
{
    const uint16_t *words = track->words;
    const size_t count = track->word_count;
    uint8_t *room = bytes_room(payload, 2 * count);
    for (size_t i = 0; i < count; i++) {
        room[2 * i] = (uint8_t)words[i];
        room[2 * i + 1] = (uint8_t)(words[i] >> 8);
    }
    payload->size += 2 * count;
}

void setup_encode(journal_header_t *header, const setup_t *setup)
{
    if (track_objects(&setup->track) != NULL) {
        bytes_add_number(&header->setup, SETTING_OF_OWN_OBJECTS, 4);
        bytes_add_number(&header->setup, (uint32_t)setup->track.objects.count, 4);
    }
    add_numbers(&header->setup, setup);
    bytes_add_number(&header->drivers, setup->has_owner ? (uint32_t)setup->own_car : NO_OWNER, 1);
    for (int32_t car = 0; car < setup->event.cars; car++) {
        bytes_add_text(&header->setup, setup->entrants[car].model);
        bytes_add_text(&header->setup, setup->entrants[car].driver);
        bytes_add_number(&header->drivers, setup->entrants[car].driver_kind, 1);
    }
    if (setup->is_practice)
        bytes_add_number(&header->drivers, FLAG_PRACTICE, 1);
    track_encode(&header->track, &setup->track);
    if (setup->resumed_tick != 0)
        bytes_add_number(&header->label, (uint32_t)setup->resumed_tick, 4);
}

static const char *decode_track(track_t *track, const bytes_t *payload)
{
    cursor_t cursor = cursor_over(payload);
    const size_t word_count = payload->size / 2;
    uint16_t *words = memory_zeroed(word_count, sizeof *words);
    for (size_t i = 0; i < word_count; i++)
        words[i] = (uint16_t)cursor_number(&cursor, 2);
    track->words = words;
    return cursor_is_spent(&cursor) ? track_open(track, words, word_count)
                                    : "there is no valid track";
}

static const char *decode_names(setup_t *setup, cursor_t *cursor)
{
    for (int32_t car = 0; car < setup->event.cars; car++) {
        entrant_t *entrant = &setup->entrants[car];
        cursor_text(cursor, entrant->model, sizeof entrant->model);
        cursor_text(cursor, entrant->driver, sizeof entrant->driver);
    }
    return cursor_is_spent(cursor) ? NULL : "the setup is not valid";
}

static const char *decode_drivers(setup_t *setup, const bytes_t *payload)
{
    if (payload->size == 0)
        return NULL;
    cursor_t cursor = cursor_over(payload);
    const int32_t owner = (int32_t)cursor_number(&cursor, 1);
    setup->has_owner = owner != NO_OWNER;
    setup->own_car = setup->has_owner ? owner : 0;
    for (int32_t car = 0; car < setup->event.cars; car++) {
        /* A later version may know more kinds. */
        const uint64_t kind = cursor_number(&cursor, 1);
        setup->entrants[car].driver_kind =
            kind < DRIVEN_KIND_COUNT ? (driver_kind_t)kind : DRIVEN_UNKNOWN;
    }
    setup->is_practice = cursor.left != 0 && (cursor_number(&cursor, 1) & FLAG_PRACTICE) != 0;
    return !cursor.failed && setup->own_car < setup->event.players
               ? NULL
               : "the list of drivers is not valid";
}

bool setup_decode(setup_t *setup, const journal_header_t *header, const char *name, fault_t *fault)
{
    *setup = (setup_t){0};
    layout_t layout;
    setup_layout(&layout, MAX_CARS);
    cursor_t cursor = cursor_over(&header->setup);
    uint32_t unknown_id = 0;
    for (size_t count = 0; count <= MAX_RACE_NUMBERS; count++) {
        const uint32_t id = (uint32_t)cursor_number(&cursor, 4);
        if (id == 0)
            break;
        const int32_t value = (int32_t)cursor_number(&cursor, 4);
        const slot_t *slot = layout_find(&layout, id);
        if (slot != NULL)
            slot_set(slot, setup, value);
        else if (id != SETTING_OF_OWN_OBJECTS)
            unknown_id = id;
    }
    const event_t *event = &setup->event;
    if (event->simulation > SIMULATION_STUNT || event->physics > newest_physics(event->simulation))
        return FAIL_AS(fault, VERDICT_UNSUPPORTED,
                       "%s: needs a newer Chicane: it has simulation %" PRId32
                       ", physics version %" PRId32,
                       name, event->simulation, event->physics);
    if (unknown_id != 0)
        return FAIL_AS(fault, VERDICT_UNSUPPORTED,
                       "%s: needs a newer Chicane: it has setting 0x%08" PRIx32, name, unknown_id);

    const char *problem = decode_track(&setup->track, &header->track);
    if (problem == NULL)
        problem = setup_prepare(setup);
    if (problem == NULL)
        problem = decode_names(setup, &cursor);
    if (problem == NULL)
        problem = decode_drivers(setup, &header->drivers);
    return problem == NULL ||
           FAIL_AS(fault, VERDICT_CORRUPT, "%s: damaged in the header: %s", name, problem);
}

uint64_t track_hash(const track_t *track)
{
    /* How objects look does not count: the rows have all that a car can feel of them. */
    const size_t word_count =
        track_objects(track) != NULL
            ? (size_t)((const uint16_t *)track->objects.items[0].header - track->words)
            : track->word_count;
    bytes_t copy = {0};
    bytes_add(&copy, track->words, word_count * sizeof *track->words);
    track_header_t *header = (track_header_t *)copy.data;
    memset(header->name, 0, sizeof header->name);
    stage_t *stages = (stage_t *)(header + 1);
    for (size_t i = 0; i < header->stage_count; i++) {
        memset(stages[i].name, 0, sizeof stages[i].name);
        stages[i].theme = (theme_t){0};
    }
    bytes_t bytes = {0};
    track_encode(&bytes, &(track_t){.words = (uint16_t *)copy.data, .word_count = word_count});
    const uint64_t hash = XXH3_64bits(bytes.data, bytes.size);
    bytes_free(&copy);
    bytes_free(&bytes);
    return hash;
}

static void add_road(bytes_t *bytes, const track_t *track, const stage_t *stage)
{
    const segment_t *segments = &track->segments[stage->first_segment];
    bytes_add_number(bytes, stage->segment_count, 2);
    for (size_t i = 0; i < stage->segment_count; i++) {
        bytes_add_number(bytes, (uint16_t)segments[i].curvature, 2);
        bytes_add_number(bytes, (uint16_t)segments[i].slope, 2);
        bytes_add_number(bytes, segments[i].half_width, 2);
    }
}

/* Of where each piece begins, so that scenery and the order of the tiles do not count. */
static uint64_t route_hash(const world_t *world)
{
    uint64_t sum = (uint64_t)route_lap_length(world);
    for (int32_t piece = 0; piece < world->header->counts.pieces; piece++) {
        const vector_t at = route_point(world, (route_mark_t){piece, 1}).at;
        const uint64_t words[2] = {
            little_endian_64((uint64_t)(uint32_t)at.y << 32 | (uint32_t)at.x),
            little_endian_64((uint64_t)(piece == 0 ? UINT32_MAX : 0) << 32 | (uint32_t)at.z)};
        sum += XXH3_64bits(words, sizeof words);
    }
    return sum;
}

uint64_t course_hash(const setup_t *setup)
{
    const event_t *event = &setup->event;
    if (setup_is_stunt(setup))
        return route_hash(&setup->track.world);
    bytes_t bytes = {0};
    bytes_add_number(&bytes, (uint32_t)event->mode, 1);
    bytes_add_number(&bytes, (uint32_t)event->stage, 1);
    if (event->mode == MODE_TRIAL)
        add_road(&bytes, &setup->track, &setup->track.stages[event->stage]);
    for (size_t i = 0; event->mode != MODE_TRIAL && i < setup->track.header->stage_count; i++) {
        const stage_t *stage = &setup->track.stages[i];
        add_road(&bytes, &setup->track, stage);
        bytes_add_number(&bytes, stage->next[0], 2);
        bytes_add_number(&bytes, stage->next[1], 2);
    }
    const uint64_t hash = XXH3_64bits(bytes.data, bytes.size);
    bytes_free(&bytes);
    return hash;
}

uint64_t setup_hash(const setup_t *setup)
{
    setup_t comparable = *setup;
    event_t *event = &comparable.event;
    for (int32_t car = 0; car < event->cars; car++) {
        trim_t *trim = &comparable.entrants[car].trim;
        *trim = (trim_t){.manual = car >= event->players && trim->manual};
    }
    if (event->traffic_most == 0 && event->cars == event->players)
        event->seed = 0;
    /* Version 2 changes a lone car's race only where it would have passed through a face. An audit
     * finds those, so all other times stand. */
    if (event->cars == 1 && event->physics == 2)
        event->physics = 1;
    bytes_t bytes = {0};
    add_numbers(&bytes, &comparable);
    bytes_add_number(&bytes, track_hash(&setup->track), 8);
    const uint64_t hash = XXH3_64bits(bytes.data, bytes.size);
    bytes_free(&bytes);
    return hash;
}

uint64_t setup_solo_hash(const setup_t *setup)
{
    setup_t solo = *setup;
    solo.event.cars = solo.event.players = 1;
    return setup_hash(&solo);
}
