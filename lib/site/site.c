#include "lib/site/site.h"

#include "formats/io/input.h"
#include "formats/io/json.h"
#include "formats/io/memory.h"
#include "formats/replay/setup_codec.h"
#include "lib/player_page/player_page.h"
#include "lib/site/run_record.h"
#include "lib/site/site_model.h"
#include "lib/site/template.h"

#include <inttypes.h>
#include <sodium.h>
#include <stdarg.h>
#include <string.h>
#include <xxhash.h>

site_path_t site_path(const char *format, ...)
{
    site_path_t path;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(path.text, sizeof path.text, format, arguments);
    va_end(arguments);
    return path;
}

/* The player holds the engine and the renderer, so it changes whenever they do. */
static uint64_t hash_build(void)
{
    bytes_t build = {0};
    bytes_add(&build, CHICANE_VERSION, sizeof CHICANE_VERSION);
    for (size_t i = 0; i < PLAYER_PAGE_ASSET_COUNT; i++)
        player_page_asset(&build, i);
    const uint64_t hash = XXH3_64bits(build.data, build.size);
    bytes_free(&build);
    return hash;
}

static json_t *read_cache(const site_t *site)
{
    bytes_t text = {0};
    json_t *stored = !site->settings.forces && site_folder_read(site->folder, SITE_CACHE, &text)
                         ? json_loadb((const char *)text.data, text.size, 0, NULL)
                         : NULL;
    json_t *records = (uint64_t)json_number_at(stored, "build") == site->build_hash
                          ? json_incref(json_object_get(stored, "records"))
                          : NULL;
    json_decref(stored);
    bytes_free(&text);
    return records;
}

/* It is published with the rest, so it tells only of files that are. */
static void put_cache(const site_t *site)
{
    json_t *records = json_object();
    for (size_t i = 0; i < site->board->ranked_count; i++) {
        const site_file_t *file = &site->files[site->board->entries[i].file_index];
        json_object_set(records, file->id, file->record);
    }
    json_t *stored =
        json_pack("{s:I, s:o}", "build", (json_int_t)site->build_hash, "records", records);
    char *text = memory_require(json_dumps(stored, JSON_COMPACT));
    site_folder_put(site->folder, SITE_CACHE,
                    &(bytes_t){(uint8_t *)text, strlen(text), strlen(text)});
    json_decref(stored);
}

site_t *site_open(const site_settings_t *settings, const contest_t *contest,
                  const file_list_t *list, fault_t *fault)
{
    if (!player_page_check_available(fault) ||
        !(sodium_init() >= 0 || FAIL(fault, "libsodium could not start")))
        return NULL;
    site_folder_t *folder = site_folder_open(settings->folder, settings->forces, fault);
    if (folder == NULL)
        return NULL;
    site_t *site = memory_zeroed(1, sizeof *site);
    *site = (site_t){*settings,
                     contest,
                     list,
                     folder,
                     memory_zeroed(list->count, sizeof *site->files),
                     .build_hash = hash_build()};
    site->cache = read_cache(site);
    return site;
}

void site_close(site_t *site)
{
    if (site == NULL)
        return;
    for (size_t i = 0; i < site->list->count; i++)
        json_decref(site->files[i].record);
    memory_free(site->files);
    json_decref(site->cache);
    site_folder_close(site->folder);
    memory_free(site);
}

bool site_load_entry(bytes_t *contents, char id[SITE_ID_DIGITS + 1], const char *path,
                     fault_t *fault)
{
    uint8_t hash[SITE_ID_DIGITS / 2];
    if (!input_load(contents, path, SITE_MAX_ENTRY_MIB, fault))
        return false;
    crypto_generichash(hash, sizeof hash, contents->data, contents->size, NULL, 0);
    sodium_bin2hex(id, SITE_ID_DIGITS + 1, hash, sizeof hash);
    return true;
}

void site_add_file(site_t *site, leaderboard_t *board, const entry_checker_t *checker,
                   size_t file_index)
{
    const listed_file_t *listed = &site->list->files[file_index];
    site_file_t *file = &site->files[file_index];
    if (listed->is_ghost || listed->problem != NULL) {
        leaderboard_add_file(board, checker, listed, file_index);
        return;
    }
    fault_t fault = {0};
    bytes_t contents = {0};
    replay_t *replay = site_load_entry(&contents, file->id, listed->path, &fault)
                           ? replay_open(listed->path, REPLAY_VERIFYING, &fault)
                           : NULL;
    bytes_free(&contents);
    if (replay != NULL) {
        json_t *cached = json_object_get(site->cache, file->id);
        file->record = cached != NULL ? json_incref(cached) : run_record_make(replay, &fault);
    }
    if (replay != NULL && file->record != NULL) {
        summary_t summary;
        const audit_t audit = run_record_unpack(file->record, &summary);
        leaderboard_add_race(board, checker, listed->path, file_index,
                             &(audited_race_t){&replay->setup, &summary, audit});
        summary_free(&summary);
    } else {
        leaderboard_add_fault(board, listed->path, file_index, &fault);
    }
    replay_close(replay);
}

void site_put_page(const site_t *site, const char *name, const char *template_name, json_t *values)
{
    bytes_t page = {0};
    json_object_set_new(values, "root", json_string(strchr(name, '/') != NULL ? "../" : ""));
    template_fill(&page, template_source(template_name), values);
    site_folder_put(site->folder, name, &page);
    json_decref(values);
}

/* A race of one stage among several goes by that stage. */
static void name_round(site_round_t *round)
{
    const setup_t *setup = round->setup;
    char track[TRACK_NAME_WORDS];
    char stage[TRACK_NAME_WORDS];
    track_name_text(track, setup->track.header->name);
    track_name_text(stage, setup->track.stages[setup->event.stage].name);
    const bool is_of_stage =
        setup->event.mode == MODE_TRIAL && setup->track.header->stage_count > 1;
    const char *name = is_of_stage && *stage != '\0' ? stage : track;
    snprintf(round->name, sizeof round->name, "%s", *name != '\0' ? name : "Chicane");
}

static bool put_round(const site_t *site, site_round_t *round, json_t *cards, fault_t *fault)
{
    round->hash = round->count != 0 ? round->entries->round_hash : setup_hash(round->setup);
    round->page = site->board->round_count > 1
                      ? site_path("rounds/%016" PRIx64 ".html", round->hash)
                      : site_path("index.html");
    name_round(round);
    site_put_pictures(site, round);
    for (size_t i = 0; i < round->count; i++) {
        if (!site_put_replay(site, &round->entries[i], fault))
            return false;
    }
    for (size_t i = 0; i < round->count; i++)
        site_put_run(site, round, &round->entries[i]);
    return site_put_round_playback(site, round, fault) &&
           json_array_append_new(cards, site_put_round(site, round)) == 0;
}

/* A round that was found among the entries takes its setup from its winner. */
static bool put_rounds(const site_t *site, json_t *cards, fault_t *fault)
{
    const leaderboard_t *board = site->board;
    bool ok = true;
    for (size_t index = 0, first = 0; index < board->round_count && ok; index++) {
        const bool has_entries =
            first < board->ranked_count && board->entries[first].round == index;
        site_round_t round = {index, .entries = &board->entries[first],
                              .count =
                                  has_entries ? leaderboard_round_end(board, first) - first : 0};
        first += round.count;
        replay_t *winner = site->contest->round_count == 0
                               ? replay_open(site->list->files[round.entries->file_index].path,
                                             REPLAY_TRUSTING, fault)
                               : NULL;
        const replay_t *model =
            site->contest->round_count == 0 ? winner : site->contest->rounds[index];
        round.setup = model != NULL ? &model->setup : NULL;
        ok = model != NULL && put_round(site, &round, cards, fault);
        replay_close(winner);
    }
    return ok;
}

/* What a page links to is put before it, so that a site can be read while it changes. */
bool site_write(site_t *site, const leaderboard_t *board, const championship_t *championship,
                site_changes_t *changes, fault_t *fault)
{
    site->board = board;
    site->championship = championship;
    const char *style = template_source("site.css");
    bytes_t sheet = {0};
    bytes_add(&sheet, style, strlen(style));
    site_folder_put(site->folder, "site.css", &sheet);
    put_cache(site);
    site_put_player(site);
    json_t *cards = json_array();
    const bool ok = put_rounds(site, cards, fault);
    if (ok && board->round_count != 1)
        site_put_front(site, cards);
    json_decref(cards);
    return ok && site_folder_commit(site->folder, changes, site->settings.warn, fault);
}
