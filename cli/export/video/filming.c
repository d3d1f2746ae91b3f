/* Says when each of a video's frames falls, and adds the sound, the title and the chapters. */
#include "cli/common/crew.h"
#include "cli/common/ghost_options.h"
#include "cli/export/export.h"
#include "engine/race/race.h"
#include "formats/io/memory.h"

#include <inttypes.h>
#include <stdlib.h>

typedef struct {
    const job_t *job;
    clip_t clip;
    video_t *video;
    crew_t *crew; /* NULL if the pictures come from pieces */
    video_frame_t *frames[MAX_TAKES];
    char *chapters[MAX_TAKES]; /* that begin with them */
    /* Time is exact: a tick and a frame are each a whole number of some unit. */
    int64_t tick_units, frame_units;
    int64_t next_frame; /* in those, from the start of the present tick */
    int32_t lap;        /* of the last chapter; -1 before the first */
} filming_t;

bool export_can_film(const order_t *order, fault_t *fault)
{
    return video_check(&order->video, fault);
}

/* The title of a chapter that begins now, to be freed; or NULL. */
static char *next_chapter(filming_t *filming)
{
    const clip_t *clip = &filming->clip;
    const setup_t *setup = &clip->replay->setup;
    const timing_t *timing = &clip->state.cars[clip->range.car].timing;
    const job_t *job = filming->job;
    if (timing->laps == filming->lap || timing->status != STATUS_RACING || job->is_piece ||
        option_given(job->order->arguments, "no-chapters"))
        return NULL;
    filming->lap = timing->laps;
    char stage[TRACK_NAME_WORDS];
    track_name_text(stage,
                    setup->track.stages[race_lap_stage(&clip->state, setup, clip->range.car)].name);
    return setup->event.mode == MODE_TRIAL ? memory_format("Lap %" PRId32, timing->laps + 1)
                                           : memory_format("%s", stage);
}

static void fill_frame(void *context, const take_t *take, const picture_t *picture)
{
    filming_t *filming = context;
    if (!take->is_new)
        return;
    if (filming->frames[take->slot] == NULL)
        filming->frames[take->slot] = video_frame_create(&filming->job->order->video);
    video_frame_fill(filming->frames[take->slot], picture);
}

static bool encode_frame(void *context, const take_t *take, fault_t *fault)
{
    filming_t *filming = context;
    if (filming->chapters[take->slot] != NULL)
        video_add_chapter(filming->video, filming->chapters[take->slot]);
    return video_add(filming->video, take->is_new ? filming->frames[take->slot] : NULL, fault);
}

static bool add_frame(filming_t *filming, fault_t *fault)
{
    static const take_t from_piece = {.is_new = false};
    const ratio_t share = (ratio_t)(filming->next_frame * ONE / filming->tick_units);
    const take_t *take = filming->crew != NULL
                             ? crew_shoot(filming->crew, &filming->clip, share, fault)
                             : &from_piece;
    if (take == NULL)
        return false;
    free(filming->chapters[take->slot]);
    filming->chapters[take->slot] = next_chapter(filming);
    return filming->crew != NULL || encode_frame(filming, take, fault);
}

static void film(filming_t *filming, bool has_sound, fault_t *fault)
{
    stereo_t samples[MAX_TICK_SAMPLES];
    while (clip_next(&filming->clip, fault)) {
        for (; filming->next_frame < filming->tick_units && add_frame(filming, fault);
             filming->next_frame += filming->frame_units)
            continue;
        filming->next_frame -= filming->tick_units;
        if (has_sound && fault_is_benign(fault))
            video_add_sound(filming->video, samples,
                            export_hear(samples, &filming->clip, filming->job->order), fault);
    }
}

/* A piece has its share of the whole video's frames, and no sound: joining makes that in one go. */
static bool choose_piece(filming_t *filming, range_t *range, fault_t *fault)
{
    const order_t *order = filming->job->order;
    const int64_t last_tick = last_tick_of(filming->job->input);
    const int64_t ticks = (last_tick < range->to ? last_tick : range->to) - range->from;
    const int64_t start = ticks * order->shard / order->shard_count;
    const int64_t end = ticks * (order->shard + 1) / order->shard_count;
    if (last_tick == 0 || ticks <= 0)
        return true;
    filming->next_frame =
        (filming->frame_units - start * filming->tick_units % filming->frame_units) %
        filming->frame_units;
    range->to = range->from + end;
    range->from += start;
    return filming->next_frame < (end - start) * filming->tick_units ||
           FAIL(fault, "%s: is too short for %" PRId32 " pieces", filming->job->input,
                order->shard_count);
}

static bool write_note(video_options_t *options, const job_t *job, fault_t *fault)
{
    uint64_t stamp = 0;
    if (!job_stamp(job, &stamp, fault))
        return false;
    char part[24] = "";
    if (job->is_piece)
        snprintf(part, sizeof part, "%d/%d", (int)job->order->shard + 1,
                 (int)job->order->shard_count);
    snprintf(options->note, sizeof options->note, "Chicane piece %016" PRIx64 " %s", stamp, part);
    return true;
}

static char *usual_title(const setup_t *setup, int32_t car)
{
    const char *driver = setup->entrants[car].driver;
    char track[TRACK_NAME_WORDS];
    track_name_text(track, setup->track.header->name);
    return memory_format("%s%s%s", track, *driver != '\0' ? ": " : "", driver);
}

static void write_video(filming_t *filming, video_options_t options, const pack_t *pack,
                        fault_t *fault)
{
    const job_t *job = filming->job;
    const arguments_t *arguments = job->order->arguments;
    const bool joins = option_given(arguments, "join");
    output_t output;
    if (!job_open_output(&output, job, fault))
        return;
    char *title = usual_title(&filming->clip.replay->setup, filming->clip.range.car);
    options.title = options.title != NULL ? options.title : title;
    filming->video = joins ? video_open_joined(&output, &options, arguments->operands + 1,
                                               (size_t)arguments->operand_count - 1, fault)
                           : video_open(&output, &options, fault);
    if (filming->video != NULL) {
        filming->crew = joins ? NULL
                              : crew_hire(&(brief_t){&job->order->framing, pack, job->threads,
                                                     filming, fill_frame, encode_frame});
        film(filming, options.samples_per_100_seconds != 0, fault);
        if (filming->crew != NULL)
            crew_dismiss(filming->crew, fault);
        video_close(filming->video, fault_is_benign(fault), fault);
    }
    for (size_t i = 0; i < MAX_TAKES; i++) {
        video_frame_free(filming->frames[i]);
        free(filming->chapters[i]);
    }
    free(title);
    output_close(&output, fault_is_benign(fault), fault);
}

void export_video(const job_t *job, replay_t *replay, fault_t *fault)
{
    const order_t *order = job->order;
    video_options_t options = order->video;
    range_t range = order->range;
    filming_t filming = {job, .tick_units = INT64_C(100) * options.frames,
                         .frame_units =
                             (int64_t)TICKS_PER_SECOND * order->speed_percent * options.seconds,
                         .lap = -1};
    pack_t pack = {0};
    options.samples_per_100_seconds *= !job->is_piece;
    if (((!job->is_piece && !option_given(order->arguments, "join")) ||
         write_note(&options, job, fault)) &&
        (!job->is_piece || choose_piece(&filming, &range, fault)) &&
        pack_from_options(&pack, order->arguments, &replay->setup, fault) &&
        clip_open(&filming.clip, replay, &range, CLIP_OF_FRAMES, fault)) {
        progress_join(&filming.clip.progress, job->batch_progress);
        write_video(&filming, options, &pack, fault);
    }
    pack_free(&pack);
}
