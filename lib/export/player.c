/* The export of a replay or a ghost as one page that plays it. */
#include "formats/builtin/builtin.h"
#include "formats/io/file_paths.h"
#include "formats/io/input.h"
#include "formats/io/memory.h"
#include "formats/replay/memory_recorder.h"
#include "formats/replay/setup_codec.h"
#include "formats/track/track_memory.h"
#include "formats/track_loader/track_file.h"
#include "lib/export/writers.h"
#include "lib/player_page/player_page.h"

#include <inttypes.h>
#include <string.h>

enum { PAGE_GOAL_BYTES = 2000000, FILE_LIMIT_MIB = 256 };

typedef struct {
    player_page_t page;
    page_file_t files[MAX_GHOSTS + 2];
    bytes_t contents[MAX_GHOSTS + 2];
    const char *paths[MAX_GHOSTS + 2]; /* NULL for what was made here */
} page_draft_t;

static bytes_t *add_file(page_draft_t *draft, page_role_t role, const char *name, const char *path)
{
    const size_t index = draft->page.file_count++;
    draft->paths[index] = path;
    draft->files[index] = (page_file_t){role, name, .contents = &draft->contents[index]};
    return &draft->contents[index];
}

static bool check_is_file(const char *path, fault_t *fault)
{
    return path_is_file(path) ||
           FAIL(fault, "%s: must be a file, since it has to be read twice", input_name(path));
}

/* Folders are left out of its name, since the page is for passing on. */
static bool load_file(page_draft_t *draft, page_role_t role, const char *path, fault_t *fault)
{
    return check_is_file(path, fault) &&
           input_load(add_file(draft, role, path_last_name(path), path), path, FILE_LIMIT_MIB,
                      fault);
}

/* A ghost keeps only its own stage of a track, and a run counts only on the whole. */
static void add_setup_of_ghost(page_draft_t *draft, const ghost_t *ghost)
{
    bool is_found = setup_hash(&ghost->setup) == ghost->setup_hash;
    for (const builtin_t *builtin = builtins; builtin->kind != NULL && !is_found; builtin++) {
        setup_t setup = ghost->setup;
        fault_t fault = {0};
        setup.track = (track_t){0};
        is_found = strcmp(builtin->kind, "track") == 0 &&
                   track_file_load(&setup.track, builtin->name, &fault) &&
                   setup_hash(&setup) == ghost->setup_hash;
        if (is_found)
            player_page_setup_file(add_file(draft, PAGE_FILE_SETUP, "setup", NULL), &setup, &fault);
        track_free(&setup.track);
    }
}

/* Only a replay that verifies is made lean. The page still checks its hashes and its result. */
static void make_lean(bytes_t *contents, const char *path)
{
    fault_t fault = {0};
    bytes_t lean = {0};
    replay_t *replay = replay_open(path, REPLAY_VERIFYING, &fault);
    if (replay != NULL && !replay->is_lean && memory_record_copy(&lean, replay, &fault)) {
        bytes_free(contents);
        *contents = lean;
    }
    replay_close(replay);
}

static void write_page(const export_job_t *job, page_draft_t *draft, fault_t *fault)
{
    bytes_t html = {0};
    output_t output;
    player_page_write(&html, &draft->page);
    if (html.size >= PAGE_GOAL_BYTES) {
        for (size_t i = 0; i < draft->page.file_count; i++) {
            if (draft->paths[i] != NULL)
                make_lean(&draft->contents[i], draft->paths[i]);
        }
        html.size = 0;
        player_page_write(&html, &draft->page);
    }
    if (html.size >= PAGE_GOAL_BYTES) {
        fault_t warning = {0};
        fault_set(&warning, VERDICT_ERROR, "%s: its page is over 2 MB, at %zu kB", job->input,
                  html.size / 1000);
        job->settings->warn(&warning);
    }
    if (export_job_open_output(&output, job, fault)) {
        fwrite(html.data, 1, html.size, output.file);
        output_close(&output, true, fault);
    }
    bytes_free(&html);
}

static bool check_start(const clip_range_t *range, const ghost_t *own, fault_t *fault)
{
    return !range->has_from || (range->from >= own->first_tick && range->from <= own->last_tick) ||
           FAIL(fault, "%s: there is no tick %" PRId64 "; it has ticks %" PRId32 " to %" PRId32,
                own->file, range->from, own->first_tick, own->last_tick);
}

static bool gather_files(page_draft_t *draft, const ghost_t *own, bool is_ghost,
                         const ghost_set_t *ghosts, fault_t *fault)
{
    bool ok = load_file(draft, PAGE_FILE_RACE, own->file, fault);
    for (int32_t i = 0; ok && i < ghosts->count; i++)
        ok = load_file(draft, PAGE_FILE_GHOST, ghosts->ghosts[i].file, fault);
    if (ok && is_ghost)
        add_setup_of_ghost(draft, own);
    return ok;
}

static void export_race(const export_job_t *job, const ghost_t *own, bool is_ghost,
                        const ghost_set_t *ghosts, fault_t *fault)
{
    const export_settings_t *settings = job->settings;
    const render_settings_t *render = &settings->render;
    char track[TRACK_NAME_WORDS];
    track_name_text(track, own->setup.track.header->name);
    char *title = memory_format("%s on %s", own->name, track);
    page_draft_t *draft = memory_zeroed(1, sizeof *draft);
    draft->page =
        (player_page_t){.title = settings->video.title != NULL ? settings->video.title : title,
                        .files = draft->files,
                        .machine = render->machines[0],
                        .view = render->view,
                        .hud = render->hud,
                        .followed_car = is_ghost ? 0 : own->car + 1,
                        .followed_ghost = render->followed_ghost,
                        .tune = settings->tune + 1,
                        .first_tick = (ticks_t)settings->range.from};
    if (gather_files(draft, own, is_ghost, ghosts, fault))
        write_page(job, draft, fault);
    for (size_t i = 0; i < draft->page.file_count; i++)
        bytes_free(&draft->contents[i]);
    memory_free(draft);
    memory_free(title);
}

void export_player(const export_job_t *job, fault_t *fault)
{
    const export_settings_t *settings = job->settings;
    if (!player_page_check_available(fault) ||
        (output_is_stream(job->input) && !check_is_file(job->input, fault)))
        return;
    series_t *series = series_open_race(job->input, fault);
    ghost_t own = {0};
    ghost_set_t ghosts = {0};
    if (series != NULL && ghost_read(&own, series, settings->range.car, fault) &&
        export_has_car(own.file, own.car, settings->range.car, fault) &&
        check_start(&settings->range, &own, fault) &&
        settings->load_ghosts_beside(settings->context, &ghosts, &own, fault) &&
        render_settings_check_ghost(&settings->render, &ghosts, fault))
        export_race(job, &own, series->replay == NULL, &ghosts, fault);
    ghost_set_free(&ghosts);
    ghost_free(&own);
    series_close(series);
}
