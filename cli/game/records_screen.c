/* The bests, best laps, high scores and medals of one track after another. */
#include "cli/game/screens.h"
#include "cli/output/message.h"
#include "formats/builtin/builtin.h"
#include "formats/car/car_file.h"
#include "formats/io/file_paths.h"
#include "formats/io/memory.h"
#include "formats/io/time_text.h"
#include "formats/track_loader/track_file.h"
#include "lib/records/kept_races.h"
#include "lib/records/record_book.h"

enum { ROW_HEIGHT = 10, CHOOSER_HEIGHT = 18, MEDAL_COLUMN = 48 };

static const help_line_t keys[] = {
    {"ANOTHER TRACK", {HELP_KEY(LEFT), HELP_KEY(RIGHT)}, "CLICK < >"},
    {"MOVE", {HELP_KEY(UP), HELP_KEY(DOWN)}, "WHEEL"},
    {"WATCH A BEST RACE", {HELP_KEY(SELECT)}, "CLICK"},
    {"GO BACK", .actions = {HELP_KEY(QUIT)}},
};

typedef struct {
    game_session_t *game;
    content_list_t tracks;
    int32_t track;
    entrant_t car; /* that the headings' medal times are for */
    record_book_t book;
    fault_t problem;
    list_t list;
} records_screen_t;

/* A track that was raced from elsewhere, or has gone, is still in the replay of its best. */
static void add_other_tracks(content_list_t *tracks)
{
    kept_races_t kept = kept_races_list();
    for (size_t i = 0; i < kept.count; i++) {
        kept_race_t *race = &kept.races[i];
        if (race->is_best && kept_race_facts(race)->can_be_played)
            content_list_add_if_new(tracks, race->path, race->facts->track.text);
    }
    kept_races_free(&kept);
}

static bool load_track(track_t *track, const char *name, fault_t *fault)
{
    if (!path_has_extension(name, ".replay"))
        return track_file_load(track, name, fault);
    replay_t *replay = replay_open(name, REPLAY_TRUSTING, fault);
    const bool ok = replay != NULL;
    if (ok)
        track_copy(track, &replay->setup.track);
    replay_close(replay);
    return ok;
}

static void turn_to_track(records_screen_t *screen, int32_t index)
{
    const int32_t count = (int32_t)screen->tracks.count;
    track_t track = {0};
    screen->track = (index + count) % count;
    screen->problem = (fault_t){0};
    record_book_free(&screen->book);
    if (load_track(&track, screen->tracks.items[screen->track].name, &screen->problem))
        screen->book = record_book_open(&track, &screen->car);
    screen->list = (list_t){.count = (int32_t)screen->book.count};
    track_free(&track);
}

static const char *chosen_replay(const records_screen_t *screen)
{
    return screen->book.count != 0 ? screen->book.rows[screen->list.cursor].path : NULL;
}

static void handle_event(records_screen_t *screen, input_event_t *event)
{
    const overlay_t *overlay = &screen->game->overlay;
    page_handle(overlay, event);
    event_take_target(overlay, &screen->tracks, event);
    list_handle(&screen->list, overlay, event);
    const int32_t way = actions_way(event->actions, ACTION_LEFT, ACTION_RIGHT);
    if (way != 0) {
        turn_to_track(screen, screen->track + way);
    } else if (actions_have(event->actions, ACTION_SELECT) && chosen_replay(screen) != NULL) {
        message_say("watching %s", chosen_replay(screen));
        replay_file_watch(screen->game, chosen_replay(screen), &(fault_t){0});
    }
}

static void show_chooser(const records_screen_t *screen, hud_rect_t panel)
{
    overlay_t *overlay = &screen->game->overlay;
    overlay_panel(overlay, panel);
    label_show(overlay, hud_rect_inset(panel, 30, 0),
               (label_style_t){TEXT_LARGE, INK_WHITE, HUD_MIDDLE}, "%s",
               screen->tracks.items[screen->track].title);
    for (int32_t side = 0; side < 2; side++) {
        const hud_rect_t button = {panel.x + 5 + side * (panel.width - 32), panel.y + 3, 22,
                                   panel.height - 6};
        const hud_rect_t half = {panel.x + side * panel.width / 2, panel.y, panel.width / 2,
                                 panel.height};
        overlay_fill(overlay, button, FILL_BUTTON);
        label_show(overlay, button, (label_style_t){TEXT_LARGE, INK_GOLD, HUD_MIDDLE},
                   side == 0 ? "<" : ">");
        overlay_add_target(overlay,
                           (overlay_target_t){half, &screen->tracks, side,
                                              action_bit(side == 0 ? ACTION_LEFT : ACTION_RIGHT)});
    }
}

static void show_heading(overlay_t *overlay, const record_row_t *row, hud_rect_t rect, bool is_here)
{
    const bool has_medals = row->medals.times[MEDAL_GOLD] != 0;
    if (!is_here)
        overlay_fill(overlay, hud_rect_inset(rect, -4, 0),
                     (fill_style_t){{0x263678, 0x161E50}, ONE, .shape = FILL_SLANTED});
    rect.width -= has_medals ? MEDAL_NONE * MEDAL_COLUMN : 0;
    label_show(overlay, rect, (label_style_t){TEXT_USUAL, INK_GOLD, HUD_LEFT}, "%s", row->what);
    for (medal_t medal = MEDAL_GOLD; has_medals && medal < MEDAL_NONE; medal++) {
        const time_text_t time = time_text(row->medals.times[medal]);
        const int32_t end = rect.x + rect.width + ((int32_t)medal + 1) * MEDAL_COLUMN;
        const int32_t width = label_width(time.text, TEXT_SMALL) + MEDAL_WIDTH;
        const hud_rect_t cell = {end - width, rect.y, width, rect.height};
        medal_show(overlay, medal, cell);
        label_show(overlay, cell,
                   (label_style_t){TEXT_SMALL, is_here ? INK_WHITE : medal_ink(medal), HUD_RIGHT},
                   "%s", time.text);
    }
}

static void show_record(overlay_t *overlay, const record_row_t *row, hud_rect_t rect)
{
    const medal_t medal = medal_won(&row->medals, row->figure);
    const int32_t share = (rect.width - MEDAL_COLUMN) / 10;
    const label_style_t style = {TEXT_SMALL, INK_WHITE, HUD_LEFT};
    const int32_t width = label_width(time_text(row->figure).text, TEXT_SMALL) + MEDAL_WIDTH;
    label_show(overlay, (hud_rect_t){rect.x + 6, rect.y, 5 * share - 8, rect.height},
               (label_style_t){TEXT_SMALL, INK_CYAN, HUD_LEFT}, "%s", row->what);
    label_show(overlay, (hud_rect_t){rect.x + 5 * share, rect.y, 2 * share - 2, rect.height}, style,
               "%s", row->car);
    label_show(overlay, (hud_rect_t){rect.x + 7 * share, rect.y, 3 * share, rect.height}, style,
               "%s", row->driver);
    medal_show(overlay, medal, (hud_rect_t){rect.x + rect.width - width, rect.y, 0, rect.height});
    if (row->kind == RECORD_SCORE)
        label_show(overlay, rect, (label_style_t){TEXT_SMALL, INK_WHITE, HUD_RIGHT}, "%d",
                   (int)row->figure);
    else
        label_show(overlay, rect, (label_style_t){TEXT_SMALL, INK_GREEN, HUD_RIGHT}, "%s",
                   time_text(row->figure).text);
}

static void show_book(records_screen_t *screen, hud_rect_t panel)
{
    overlay_t *overlay = &screen->game->overlay;
    list_t *list = &screen->list;
    const bool has_failed = screen->problem.verdict != VERDICT_OK;
    overlay_panel(overlay, panel);
    if (list->count == 0)
        label_show_wrapped(
            overlay, hud_rect_inset(panel, 12, 55),
            (label_style_t){TEXT_USUAL, has_failed ? INK_RED : INK_WHITE, HUD_MIDDLE},
            has_failed ? screen->problem.text : "No records on this track yet.");
    list_show(overlay, list, hud_rect_inset(panel, 3, 3), ROW_HEIGHT);
    for (int32_t i = list->top; i < list->end; i++) {
        const record_row_t *row = &screen->book.rows[i];
        if (row->kind == RECORD_HEADING)
            show_heading(overlay, row, list_row_rect(list, i), i == list->cursor);
        else
            show_record(overlay, row, list_row_rect(list, i));
    }
}

static void show(records_screen_t *screen, demo_race_t *demo)
{
    static const hint_t hints[] = {{"ESC", "BACK", ACTION_QUIT},
                                   {"< >", "TRACK", ACTION_RIGHT},
                                   {"ENTER", "WATCH", ACTION_COUNT}};
    overlay_t *overlay = &screen->game->overlay;
    const hud_rect_t body = page_body(overlay);
    const bool has_medals =
        screen->book.count != 0 && screen->book.rows->medals.times[MEDAL_GOLD] != 0;
    char note[MAX_NAME_BYTES + 64];
    snprintf(note, sizeof note, "MEDALS FOR THE %s; TRIALS OF 1 LAP", screen->car.model);
    page_show_title(overlay, "RECORDS", has_medals ? note : NULL);
    page_show_hints(overlay, hints, 2 + (chosen_replay(screen) != NULL));
    show_chooser(screen, (hud_rect_t){body.x, body.y, body.width, CHOOSER_HEIGHT});
    show_book(screen, (hud_rect_t){body.x, body.y + CHOOSER_HEIGHT + 2, body.width,
                                   body.height - CHOOSER_HEIGHT - 2});
    screen->game->help = (help_t){"RECORDS", keys, COUNT_OF(keys)};
    demo_race_show_endless(demo, screen->game);
}

void records_screen_run(game_session_t *game, demo_race_t *demo, const menu_page_t *page)
{
    records_screen_t screen = {game, .tracks = content_list_open("track", DEFAULT_TRACK)};
    input_event_t event = {0};
    add_other_tracks(&screen.tracks);
    car_file_load(&screen.car, menu_page_content(page, ROW_CAR), &(fault_t){0});
    turn_to_track(&screen, content_list_find(&screen.tracks, menu_page_content(page, ROW_TRACK)));
    while (!actions_go_back(event.actions) && !game->is_closed) {
        show(&screen, demo);
        for (event = (input_event_t){0};
             !event_needs_frame(&event) && game_session_next_event(game, &event);)
            handle_event(&screen, &event);
    }
    record_book_free(&screen.book);
    content_list_free(&screen.tracks);
}
