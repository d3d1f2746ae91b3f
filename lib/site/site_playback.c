/* The one copy of the player, each replay, and the small pages that bring them together. */
#include "formats/io/memory.h"
#include "formats/io/time_text.h"
#include "lib/player_page/player_page.h"
#include "lib/site/entry_values.h"

#include <inttypes.h>
#include <string.h>

/* The files of one page, with the texts that they point to. */
typedef struct {
    page_file_t files[1 + MAX_GHOSTS + CONTEST_MAX_CARS + 1];
    site_path_t names[1 + MAX_GHOSTS + CONTEST_MAX_CARS + 1];
    site_path_t urls[1 + MAX_GHOSTS + CONTEST_MAX_CARS + 1];
    size_t count;
} page_files_t;

void site_put_player(const site_t *site)
{
    for (size_t i = 0; i < PLAYER_PAGE_ASSET_COUNT; i++) {
        bytes_t asset = {0};
        const char *name = player_page_asset(&asset, i);
        site_folder_put(site->folder, site_path("player/%s", name).text, &asset);
    }
}

/* A page on disk may load a script but may not fetch a file, so a replay is kept as both. */
static void put_both_forms(const site_t *site, const site_path_t *stem, bytes_t *replay)
{
    bytes_t script = {0};
    player_page_file_script(&script, replay);
    site_folder_put(site->folder, site_path("%s.js", stem->text).text, &script);
    site_folder_put(site->folder, site_path("%s.replay", stem->text).text, replay);
}

bool site_put_replay(const site_t *site, const leaderboard_entry_t *entry, fault_t *fault)
{
    const char *path = site->list->files[entry->file_index].path;
    const char *id = site->files[entry->file_index].id;
    const site_path_t stem = site_path("runs/%s", id);
    if (site_folder_has(site->folder, site_path("%s.replay", stem.text).text))
        return true;
    bytes_t replay = {0};
    char id_now[SITE_ID_DIGITS + 1];
    const bool ok = site_load_entry(&replay, id_now, path, fault) &&
                    (strcmp(id, id_now) == 0 ||
                     FAIL(fault, "%s: changed while it was being ranked; run this again", path));
    if (ok)
        put_both_forms(site, &stem, &replay);
    bytes_free(&replay);
    return ok;
}

static page_file_t *add_file(page_files_t *list, page_role_t role, site_path_t name,
                             site_path_t url)
{
    const size_t i = list->count++;
    list->names[i] = name;
    list->urls[i] = url;
    list->files[i] =
        (page_file_t){.role = role, .name = list->names[i].text, .script_url = list->urls[i].text};
    return &list->files[i];
}

static void add_entry(page_files_t *list, page_role_t role, const site_t *site,
                      const leaderboard_entry_t *entry)
{
    add_file(list, role, site_entry_download_name(site, entry),
             site_path("../runs/%s.js", site->files[entry->file_index].id))
        ->car = entry->car + 1;
}

/* Every such page is one folder down. It frees the title. */
static void put_page(const site_t *site, site_path_t name, char *title, player_page_t page,
                     const page_files_t *list)
{
    bytes_t text = {0};
    page.title = title;
    page.assets_url = "../player/";
    page.files = list->files;
    page.file_count = list->count;
    player_page_write(&text, &page);
    site_folder_put(site->folder, name.text, &text);
    memory_free(title);
}

void site_put_run_playback(const site_t *site, const site_round_t *round,
                           const leaderboard_entry_t *entry, const leaderboard_entry_t *rival)
{
    const site_path_t stem = site_entry_stem(site, entry);
    const site_path_t back = site_path("../%s", round->page.text);
    const site_path_t run_page = site_path("../%s.html", stem.text);
    const char *name = site_entry_name(site, entry);
    page_files_t *list = memory_resize(NULL, sizeof *list);
    list->count = 0;
    add_entry(list, PAGE_FILE_RACE, site, entry);
    put_page(site, site_path("%s-watch.html", stem.text),
             memory_format("%s, %s", name, time_text(entry->time).text),
             (player_page_t){
                 .back_url = back.text, .back_text = "Leaderboard", .followed_car = entry->car + 1},
             list);
    if (rival != NULL) {
        add_entry(list, PAGE_FILE_GHOST, site, rival);
        put_page(site, site_path("%s-versus.html", stem.text),
                 memory_format("%s against %s", name, site_entry_name(site, rival)),
                 (player_page_t){.back_url = run_page.text,
                                 .back_text = "Comparison",
                                 .followed_car = entry->car + 1},
                 list);
    }
    memory_free(list);
}

size_t site_round_cars(const site_t *site, const site_round_t *round,
                       const entrant_t *cars[CONTEST_MAX_CARS + 1])
{
    const contest_t *contest = site->contest;
    const entrant_t *own = &round->setup->entrants[0];
    const bool has_own = contest->round_count != 0 || contest->car_count == 0;
    size_t count = 0;
    if (has_own)
        cars[count++] = own;
    for (size_t i = 0; i < contest->car_count; i++) {
        if (!has_own || !cars_drive_alike(&contest->cars[i], own))
            cars[count++] = &contest->cars[i];
    }
    return count;
}

/* It holds nothing of the organiser's own drive, or of the winner's. */
static bool add_setup(page_files_t *list, const site_t *site, const site_round_t *round,
                      const entrant_t *car, fault_t *fault)
{
    const site_path_t stem =
        site_path("rounds/%016" PRIx64 "-car%zu", round->hash, list->count + 1);
    setup_t setup = *round->setup;
    setup.entrants[0] = *car;
    setup.own_car = 0;
    setup.has_owner = false;
    for (int32_t player = 0; player < setup.event.players; player++) {
        setup.entrants[player].driver[0] = '\0';
        setup.entrants[player].driver_kind = DRIVEN_UNKNOWN;
        setup.entrants[player].trim.manual = false;
    }
    bytes_t replay = {0};
    const bool ok = player_page_setup_file(&replay, &setup, fault);
    if (ok)
        put_both_forms(site, &stem, &replay);
    bytes_free(&replay);
    add_file(list, PAGE_FILE_SETUP, site_path("setup.replay"), site_path("../%s.js", stem.text));
    return ok;
}

/* From the middle of the field, since the winner has no one ahead to see. */
static void put_field(const site_t *site, const site_round_t *round, player_page_t page)
{
    const leaderboard_entry_t *bests[1 + MAX_GHOSTS] = {round->entries};
    size_t count = 1;
    for (size_t i = 1; i < round->count && count < COUNT_OF(bests); i++) {
        if (round->entries[i].is_best)
            bests[count++] = &round->entries[i];
    }
    page_files_t *list = memory_zeroed(1, sizeof *list);
    add_entry(list, PAGE_FILE_RACE, site, bests[count / 2]);
    for (size_t i = 0; i < count; i++) {
        if (i != count / 2)
            add_entry(list, PAGE_FILE_GHOST, site, bests[i]);
    }
    page.followed_car = bests[count / 2]->car + 1;
    page.view = VIEW_RAISED;
    put_page(site, site_path("rounds/%016" PRIx64 "-field.html", round->hash),
             memory_format("%s: the whole field", round->name), page, list);
    memory_free(list);
}

bool site_put_round_playback(const site_t *site, const site_round_t *round, fault_t *fault)
{
    const site_path_t back = site_path("../%s", round->page.text);
    player_page_t page = {.back_url = back.text, .back_text = "Leaderboard"};
    if (round->count != 0)
        put_field(site, round, page);
    const entrant_t *cars[CONTEST_MAX_CARS + 1];
    const size_t car_count = site_round_cars(site, round, cars);
    page_files_t *list = memory_zeroed(1, sizeof *list);
    bool ok = true;
    for (size_t i = 0; i < car_count && ok; i++)
        ok = add_setup(list, site, round, cars[i], fault);
    if (round->count != 0)
        add_entry(list, PAGE_FILE_GHOST, site, round->entries);
    page.is_for_driving = true;
    if (round->setup->event.players == 1)
        put_page(site, site_path("rounds/%016" PRIx64 "-drive.html", round->hash),
                 memory_format("%s", round->name), page, list);
    memory_free(list);
    return ok;
}
