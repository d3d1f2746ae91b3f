#include "engine/track/track.h"

_Static_assert(WORDS_OF(track_header_t) == 68 && WORDS_OF(stage_t) == 110 &&
                   WORDS_OF(segment_t) == 4 && WORDS_OF(scenery_list_t) == 2 &&
                   WORDS_OF(scenery_row_t) == 10,
               "these structs are a stored format");
_Static_assert((int)OBJECT_NAME_WORDS == (int)TRACK_NAME_WORDS, "names are all stored alike");

static bool within_metres(uint16_t stored, int32_t low_metres, int32_t high_metres)
{
    const length_t length = stored * TRACK_UNIT;
    return length >= low_metres * METRE && length <= high_metres * METRE;
}

static bool theme_is_sound(const theme_t *theme)
{
    return theme->sun_height_percent <= 100 && theme->cloud_percent <= 100 &&
           theme->haze_percent <= 100 && theme->stars_percent <= 100 &&
           theme->water_sides <= SIDE_BOTH;
}

static bool stage_is_sound(const track_t *track, uint16_t index)
{
    const stage_t *stage = &track->stages[index];
    for (size_t side = 0; side < 2; side++) {
        const uint16_t next = stage->next[side];
        /* Stages lead only forward, so that every route ends. */
        const bool leads_on = next > index && next < track->header->stage_count;
        if (!leads_on && (next != NO_STAGE || stage_has_fork(stage)))
            return false;
    }
    return stage->segment_count >= MIN_STAGE_SEGMENTS &&
           stage->segment_count <= MAX_STAGE_SEGMENTS &&
           stage->first_segment + stage->segment_count <= track->header->segment_count &&
           stage->time_s <= MAX_STAGE_SECONDS &&
           within_metres(stage->verge, MIN_VERGE_METRES, MAX_VERGE_METRES) &&
           theme_is_sound(&stage->theme);
}

static bool segment_is_sound(const track_t *track, const segment_t *segment)
{
    return abs32(segment->curvature) <= CURVATURE_ONE / MIN_RADIUS_METRES &&
           abs32(segment->slope) <= MAX_SLOPE && segment->scenery < track->header->list_count &&
           segment->half_width * TRACK_UNIT >= MIN_WIDTH_METRES * METRE / 2 &&
           segment->half_width * TRACK_UNIT <= MAX_WIDTH_METRES * METRE / 2;
}

static bool row_is_sound(const scenery_row_t *row)
{
    return row->sides <= SIDE_BOTH && row->phase < row->period && row->collider < COLLIDER_COUNT &&
           row->size_percent > 0 && row->size_percent <= MAX_SCENERY_PERCENT &&
           within_metres(row->offset, 0, MAX_SCENERY_METRES) &&
           within_metres(row->spread, 0, MAX_SCENERY_METRES) &&
           within_metres(row->half_width, 0, MAX_SCENERY_METRES) &&
           within_metres(row->half_depth, 0, MAX_COLLIDER_METRES);
}

static const char *check(const track_t *track)
{
    const track_header_t *header = track->header;
    if (header->stage_count == 0 || header->stage_count > MAX_STAGES)
        return "the track's number of stages is out of range";
    for (uint16_t i = 0; i < header->stage_count; i++) {
        if (!stage_is_sound(track, i))
            return "a stage of the track is out of range";
    }
    for (size_t i = 0; i < header->segment_count; i++) {
        if (!segment_is_sound(track, &track->segments[i]))
            return "a segment of the track is out of range";
    }
    for (size_t i = 0; i < header->list_count; i++) {
        const scenery_list_t *list = &track->lists[i];
        if (list->row_count > MAX_SCENERY_ROWS ||
            list->first_row + list->row_count > header->row_count)
            return "a scenery list of the track is out of range";
    }
    for (size_t i = 0; i < header->row_count; i++) {
        if (!row_is_sound(&track->rows[i]))
            return "a scenery row of the track is out of range";
    }
    return track_fork_depth(track) > MAX_FORKS ? "a route has more than 30 forks" : NULL;
}

/* How many words a track with this header has, before any world or objects. */
static size_t track_word_count(const track_header_t *header)
{
    return WORDS_OF(track_header_t) + header->stage_count * WORDS_OF(stage_t) +
           header->segment_count * WORDS_OF(segment_t) +
           header->list_count * WORDS_OF(scenery_list_t) +
           header->row_count * WORDS_OF(scenery_row_t);
}

static const char *open_world(track_t *track)
{
    const stage_t *stage = track->stages;
    const size_t used = track_word_count(track->header);
    if (track->header->stage_count != 1 || stage->segment_count != 0 ||
        stage->next[0] != NO_STAGE || stage_has_fork(stage) || !theme_is_sound(&stage->theme))
        return "the stage of the track is out of range";
    return world_open(&track->world, track->words + used, track->word_count - used);
}

static const char *open_objects(track_t *track)
{
#ifndef WITHOUT_STUNTS
    const size_t used = track_word_count(track->header);
    uint64_t sum = 0;
    for (size_t i = 0; i < track->word_count; i++)
        sum = (sum ^ sum >> 29 ^ track->words[i]) * UINT64_C(0x9E3779B97F4A7C15);
    track->objects.checksum = sum | 1;
    return own_objects_open(&track->objects, track->words + used, track->word_count - used);
#else
    (void)track;
    return "the track's size does not match its header";
#endif
}

const char *track_open(track_t *track, const uint16_t *words, size_t word_count)
{
    const track_header_t *header = (const track_header_t *)words;
    const bool has_header = word_count >= WORDS_OF(track_header_t);
    const bool is_stunt = HAS_STUNTS && has_header && header->segment_count == 0;
    if (!has_header || word_count < track_word_count(header))
        return "the track's size does not match its header";
    *track = (track_t){words, word_count, .header = header};
    track->stages = (const stage_t *)(header + 1);
    track->segments = (const segment_t *)(track->stages + header->stage_count);
    track->lists = (const scenery_list_t *)(track->segments + header->segment_count);
    track->rows = (const scenery_row_t *)(track->lists + header->list_count);
    if (is_stunt)
        return open_world(track);
    const char *problem = word_count > track_word_count(header) ? open_objects(track) : NULL;
    return problem != NULL ? problem : check(track);
}

int32_t track_fork_depth(const track_t *track)
{
    int32_t forks_ahead[MAX_STAGES] = {0};
    int32_t most = 0;
    for (int32_t i = track->header->stage_count - 1; i >= 0; i--) {
        const stage_t *stage = &track->stages[i];
        if (stage->next[0] != NO_STAGE) {
            forks_ahead[i] = max32(forks_ahead[stage->next[0]], forks_ahead[stage->next[1]]) +
                             stage_has_fork(stage);
        }
        most = max32(most, forks_ahead[i]);
    }
    return most;
}

bool track_has_forks(const track_t *track)
{
    return track_fork_depth(track) > 0;
}

void track_name_text(char text[TRACK_NAME_WORDS], const uint16_t name[TRACK_NAME_WORDS])
{
    for (size_t i = 0; i < TRACK_NAME_WORDS - 1; i++)
        ((unsigned char *)text)[i] = (unsigned char)name[i];
    text[TRACK_NAME_WORDS - 1] = '\0';
}
