/* Times the frames of a video, and adds the sound, the title and the chapters. */
#include "cli/export/video/video_writer.h"

#include "engine/race/race.h"
#include "formats/io/memory.h"
#include "lib/export/writers.h"
#include "lib/film/film_sound.h"
#include "lib/render/render_pool.h"

#include <inttypes.h>
#include <stdlib.h>

typedef struct {
    const export_job_t *job;
    const ghost_set_t *ghosts;
    clip_t clip;
    film_t film; /* in place of the clip, if there is a shot list */
    video_t *video;
    render_pool_t *pool; /* NULL if the pictures come from pieces */
    video_frame_t *frames[RENDER_POOL_SLOTS];
    char *chapters[RENDER_POOL_SLOTS]; /* that begin with them */
    /* Time is exact: a tick and a frame are each a whole number of some unit. */
    int64_t tick_units, frame_units;
    int64_t next_frame; /* in those, from the start of the current tick */
    int32_t lap;        /* of the last chapter; -1 before the first */
} video_writer_t;

bool video_writer_check(const export_settings_t *settings, fault_t *fault)
{
    return video_check(&settings->video, fault);
}

/* The title of a chapter that begins now, to be freed; or NULL. */
static char *next_chapter(video_writer_t *writer)
{
    const clip_t *clip = &writer->clip;
    const setup_t *setup = &clip->replay->setup;
    const timing_t *timing = &clip->state.cars[clip->range.car].timing;
    const entrant_t *entrant = &setup->entrants[clip->range.car];
    const bool is_logged = entrant_is_logged(entrant);
    const export_job_t *job = writer->job;
    if ((is_logged && !entrant->log.has_laps) || timing->laps == writer->lap ||
        timing->status != STATUS_RACING || job->is_piece || !job->settings->has_chapters)
        return NULL;
    writer->lap = timing->laps;
    char stage[TRACK_NAME_WORDS];
    track_name_text(stage,
                    setup->track.stages[race_lap_stage(&clip->state, setup, clip->range.car)].name);
    const int32_t first_lap = is_logged ? entrant->log.first_lap : 1;
    return setup->event.mode == MODE_TRIAL ? memory_format("Lap %" PRId32, first_lap + timing->laps)
                                           : memory_format("%s", stage);
}

static void fill_frame(void *context, const queued_frame_t *frame, const picture_t *picture)
{
    video_writer_t *writer = context;
    if (!frame->is_new)
        return;
    if (writer->frames[frame->slot] == NULL)
        writer->frames[frame->slot] = video_frame_create(&writer->job->settings->video);
    video_frame_fill(writer->frames[frame->slot], picture);
}

static bool encode_frame(void *context, const queued_frame_t *frame, fault_t *fault)
{
    video_writer_t *writer = context;
    if (writer->chapters[frame->slot] != NULL)
        video_add_chapter(writer->video, writer->chapters[frame->slot]);
    return video_add(writer->video, frame->is_new ? writer->frames[frame->slot] : NULL, fault);
}

static const queued_frame_t from_piece = {.is_new = false};

/* Takes over the title, which may be NULL. */
static bool finish_frame(video_writer_t *writer, const queued_frame_t *frame, char *chapter,
                         fault_t *fault)
{
    free(writer->chapters[frame->slot]);
    writer->chapters[frame->slot] = chapter;
    return writer->pool != NULL || encode_frame(writer, frame, fault);
}

static bool add_frame(video_writer_t *writer, fault_t *fault)
{
    const ratio_t fraction = (ratio_t)(writer->next_frame * ONE / writer->tick_units);
    const queued_frame_t *frame =
        writer->pool != NULL ? render_pool_submit(writer->pool, &writer->clip, fraction, fault)
                             : &from_piece;
    return frame != NULL && finish_frame(writer, frame, next_chapter(writer), fault);
}

static bool add_film_frame(video_writer_t *writer, int64_t index, fault_t *fault)
{
    const export_job_t *job = writer->job;
    const queued_frame_t *frame =
        writer->pool != NULL ? film_submit(&writer->film, writer->pool, index, fault) : &from_piece;
    const bool has_chapters = job->settings->has_chapters && !job->is_piece;
    return frame != NULL &&
           finish_frame(writer, frame, has_chapters ? film_chapter(&writer->film, index) : NULL,
                        fault);
}

static void write_film(video_writer_t *writer, bool has_sound, fault_t *fault)
{
    const export_job_t *job = writer->job;
    const int64_t count = writer->film.timeline.frame_count;
    const int64_t piece = job->is_piece ? job->settings->shard : 0;
    const int64_t pieces = job->is_piece ? job->settings->shard_count : 1;
    stereo_t samples[MAX_TICK_SAMPLES];
    film_sound_t sound;
    film_sound_start(&sound, &writer->film, job->settings->tune);
    for (int64_t i = count * piece / pieces;
         i < count * (piece + 1) / pieces && fault_is_benign(fault) &&
         add_film_frame(writer, i, fault);
         i++) {
        film_notify_progress(&writer->film, i, job->progress);
        for (size_t made; has_sound && (made = film_sound_read(&sound, samples, i + 1)) != 0 &&
                          video_add_sound(writer->video, samples, made, fault);)
            continue;
    }
    progress_notify(job->progress, PROGRESS_ENDED, 0);
}

static void write_clip(video_writer_t *writer, bool has_sound, fault_t *fault)
{
    stereo_t samples[MAX_TICK_SAMPLES];
    while (clip_next(&writer->clip, fault)) {
        for (; writer->next_frame < writer->tick_units && add_frame(writer, fault);
             writer->next_frame += writer->frame_units)
            continue;
        writer->next_frame -= writer->tick_units;
        if (has_sound && fault_is_benign(fault))
            video_add_sound(
                writer->video, samples,
                export_tick_sound(samples, &writer->clip, writer->job->settings, writer->ghosts),
                fault);
    }
}

/* A piece has its share of the whole video's frames, and no sound: joining makes that in one go. */
static bool choose_piece(video_writer_t *writer, replay_t *replay, clip_range_t *range,
                         fault_t *fault)
{
    const export_settings_t *settings = writer->job->settings;
    const int64_t last_tick = entrant_is_logged(replay->setup.entrants)
                                  ? reader_peek_last_tick(&replay->reader)
                                  : export_last_tick(writer->job->input);
    const int64_t ticks = (last_tick < range->to ? last_tick : range->to) - range->from;
    const int64_t start = ticks * settings->shard / settings->shard_count;
    const int64_t end = ticks * (settings->shard + 1) / settings->shard_count;
    if (last_tick == 0 || ticks <= 0)
        return true;
    writer->next_frame = (writer->frame_units - start * writer->tick_units % writer->frame_units) %
                         writer->frame_units;
    range->to = range->from + end;
    range->from += start;
    return writer->next_frame < (end - start) * writer->tick_units ||
           FAIL(fault, "%s: is too short for %" PRId32 " pieces", writer->job->input,
                settings->shard_count);
}

static bool write_note(video_options_t *options, const export_job_t *job, fault_t *fault)
{
    uint64_t stamp = 0;
    if (!export_job_hash(job, &stamp, fault))
        return false;
    char part[24] = "";
    if (job->is_piece)
        snprintf(part, sizeof part, "%d/%d", (int)job->settings->shard + 1,
                 (int)job->settings->shard_count);
    snprintf(options->note, sizeof options->note, "Chicane piece %016" PRIx64 " %s", stamp, part);
    return true;
}

/* Of the ghost that --follow gives, or else of whoever the first shot follows. */
static char *usual_title(const video_writer_t *writer, const setup_t *setup)
{
    const export_settings_t *settings = writer->job->settings;
    const shot_t *shot = settings->shots.count != 0 ? settings->shots.shots : NULL;
    const int32_t car = shot != NULL ? film_car_of(&writer->film, shot) : writer->clip.range.car;
    int32_t ghost = settings->render.followed_ghost;
    if (ghost == 0 && shot != NULL)
        ghost = shot->subject.ghost;
    const char *driver =
        ghost != 0 ? writer->ghosts->ghosts[ghost - 1].name : setup->entrants[car].driver;
    char track[TRACK_NAME_WORDS];
    track_name_text(track, setup->track.header->name);
    return memory_format("%s%s%s", track, *driver != '\0' ? ": " : "", driver);
}

static void write_video(video_writer_t *writer, video_options_t options, const setup_t *setup,
                        fault_t *fault)
{
    const export_job_t *job = writer->job;
    const export_settings_t *settings = job->settings;
    const bool joins = settings->piece_count != 0;
    const bool is_film = settings->shots.count != 0;
    output_t output;
    if (!export_job_open_output(&output, job, fault))
        return;
    char *title = usual_title(writer, setup);
    options.title = options.title != NULL ? options.title : title;
    writer->video =
        joins ? video_open_joined(&output, &options, settings->pieces, settings->piece_count, fault)
              : video_open(&output, &options, fault);
    if (writer->video != NULL) {
        writer->pool = joins
                           ? NULL
                           : render_pool_create(is_film ? &writer->film.render : &settings->render,
                                                writer->ghosts, job->threads,
                                                (frame_sink_t){fill_frame, encode_frame, writer});
        (is_film ? write_film : write_clip)(writer, options.samples_per_100_seconds != 0, fault);
        if (writer->pool != NULL)
            render_pool_finish(writer->pool, fault);
        video_close(writer->video, fault_is_benign(fault), fault);
    }
    for (size_t i = 0; i < RENDER_POOL_SLOTS; i++) {
        video_frame_free(writer->frames[i]);
        free(writer->chapters[i]);
    }
    free(title);
    output_close(&output, fault_is_benign(fault), fault);
}

static bool open_source(video_writer_t *writer, replay_t *replay, fault_t *fault)
{
    const export_job_t *job = writer->job;
    const export_settings_t *settings = job->settings;
    clip_range_t range = settings->range;
    if (settings->shots.count == 0)
        return (!job->is_piece || choose_piece(writer, replay, &range, fault)) &&
               clip_open(&writer->clip, replay, &range, CLIP_OF_FRAMES, job->progress, fault);
    return film_read(&writer->film,
                     (film_source_t){&settings->shots, NULL, writer->ghosts, &settings->render},
                     replay, settings->video.frames, settings->video.seconds, fault) &&
           (!job->is_piece || writer->film.timeline.frame_count >= settings->shard_count ||
            FAIL(fault, "%s: is too short for %" PRId32 " pieces", settings->shots.name,
                 settings->shard_count));
}

void video_writer_run(const export_job_t *job, replay_t *replay, const ghost_set_t *ghosts,
                      fault_t *fault)
{
    const export_settings_t *settings = job->settings;
    video_options_t options = settings->video;
    video_writer_t writer = {job, ghosts, .tick_units = INT64_C(100) * options.frames,
                             .frame_units = (int64_t)TICKS_PER_SECOND * settings->speed_percent *
                                            options.seconds,
                             .lap = -1};
    options.samples_per_100_seconds *= !job->is_piece;
    if (((!job->is_piece && settings->piece_count == 0) || write_note(&options, job, fault)) &&
        open_source(&writer, replay, fault))
        write_video(&writer, options, &replay->setup, fault);
    film_close(&writer.film);
}
