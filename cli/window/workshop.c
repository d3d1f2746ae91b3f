#include "cli/window/workshop.h"

#include "cli/common/message.h"
#include "cli/common/report.h"
#include "cli/window/entries.h"
#include "cli/window/game.h"
#include "engine/race/timing.h"
#include "formats/content/builtin.h"
#include "formats/content/label.h"
#include "formats/io/home.h"
#include "formats/io/input.h"
#include "formats/io/memory.h"

#include <stdlib.h>
#include <unistd.h>

static const choice_t leaving_choices[] = {{"SAVE AND LEAVE", WISH_SAVE},
                                           {"GO ON BUILDING", WISH_CONTINUE},
                                           {"LEAVE WITHOUT SAVING", WISH_LEAVE}};

typedef struct {
    cabinet_t *cabinet;
    editor_t *editor;
    double changed_s;
    bool is_asking, has_left;
    int32_t cursor;
} workshop_t;

/* Nothing of it is recorded. */
static wish_t drive_once(cabinet_t *cabinet, const editor_t *editor)
{
    run_t *run = memory_zeroed(1, sizeof *run);
    state_t start;
    bool is_sound = false;
    *run = (run_t){.seats = 1, .last_tick = MAX_TICKS, .is_quiet = true};
    editor_set_up_drive(editor, &run->setup, &start);
    run->setup.entrants[0].trim.manual = cabinet->settings.shifts_by_hand;
    run_begin(run, NULL, 0, cabinet->fault);
    run->state = start;
    const wish_t wish = live_drive(cabinet, run, &is_sound);
    run_end(run, NULL, is_sound, cabinet->fault);
    if (run->state.cars[0].timing.status == STATUS_FINISHED)
        cabinet_notify(cabinet, "%s", time_text(timing_result(&run->state.cars[0].timing)).text);
    screen_clear(&cabinet->screen);
    run_free(run);
    free(run);
    return wish;
}

static bool save(workshop_t *workshop)
{
    editor_t *editor = workshop->editor;
    editor_take(editor, action_bit(ACTION_SAVE));
    const bool ok = message_report(&editor->remark, VERDICT_OK) == VERDICT_OK;
    if (ok) {
        message_say("the track is saved as %s", editor->draft.path);
        cabinet_notify(workshop->cabinet, "SAVED");
    }
    return ok;
}

static void take_answer(workshop_t *workshop, const deed_t *deed)
{
    const wish_t wish =
        choices_take(leaving_choices, COUNT_OF(leaving_choices), &workshop->cursor, deed);
    workshop->is_asking = wish == WISH_NONE && !actions_have(deed->actions, ACTION_QUIT) &&
                          !actions_have(deed->actions, ACTION_BACK);
    workshop->has_left = wish == WISH_LEAVE || (wish == WISH_SAVE && save(workshop));
}

static void take_deed(workshop_t *workshop, const deed_t *deed)
{
    cabinet_t *cabinet = workshop->cabinet;
    editor_t *editor = workshop->editor;
    if (cabinet->keyboard.is_typing)
        typing_take(editor->typed, sizeof editor->typed, deed);
    if (deed->actions == 0)
        return;
    if (actions_have(deed->actions, ACTION_SAVE))
        save(workshop);
    else
        editor_take(editor, deed->actions);
    if (actions_have(deed->actions, ACTION_TEST_DRIVE)) {
        cabinet->keyboard.is_typing = false;
        screen_clear(&cabinet->screen);
        while (drive_once(cabinet, editor) == WISH_RESTART)
            continue;
    } else if (actions_have(deed->actions, ACTION_QUIT) ||
               actions_have(deed->actions, ACTION_BACK)) {
        workshop->is_asking = draft_has_changes(&editor->draft);
        workshop->has_left = !workshop->is_asking;
        workshop->cursor = 0;
    }
}

static void add_panel(overlay_t *overlay, const editor_t *editor)
{
    const label_t file = label_of_path(editor->draft.path);
    phrase_t name = {0};
    phrase_add_name(&name, file.text, 18);
    overlay->dimmed_width = 128;
    overlay_text(overlay, HUD_LEFT, -1, HUD_MARGIN, 18, 5, INK_WHITE, "%s%s", name.text,
                 draft_has_changes(&editor->draft) ? " *" : "");
    for (int32_t row = 0; row < editor_row_count(editor); row++) {
        const line_t line = editor_line(editor, row);
        line_show(overlay, &line, row == editor->row, 32 + 9 * row, 4);
    }
    inset_show(overlay, &editor->plan);
    if (editor->remark.verdict != VERDICT_OK)
        paragraph_show(overlay, INK_RED, editor->remark.text);
    else
        paragraph_show(overlay, INK_GOLD, editor->status);
    hud_text(overlay->scene, HUD_LEFT, HUD_MARGIN, 220, 3, INK_WHITE,
             "ENTER ADDS  BACKSPACE REMOVES  < > MOVE");
    hud_text(overlay->scene, HUD_RIGHT, -HUD_MARGIN, 220, 3, INK_WHITE,
             "T DRIVES  CTRL+Z UNDOES  CTRL+S SAVES");
}

static void show(workshop_t *workshop)
{
    cabinet_t *cabinet = workshop->cabinet;
    editor_t *editor = workshop->editor;
    state_t state;
    if (editor->is_stale) {
        screen_clear(&cabinet->screen);
        editor_refresh(editor);
        workshop->changed_s = clock_seconds();
    }
    editor_pose(editor, &state, clock_seconds() - workshop->changed_s);
    shot_t shot = framing_shot(&cabinet->screen.framing, &editor->preview, &state, 0);
    shot.hud = (hud_style_t){.is_hidden = true};
    /* The usual view shows too little to build by. */
    shot.is_aerial = shot.view == VIEW_CHASE;
    shot.view = shot.is_aerial ? VIEW_RAISED : shot.view;
    if (workshop->is_asking) {
        cabinet->overlay.dimmed_width = WHOLE_WIDTH;
        choices_show(&cabinet->overlay, leaving_choices, COUNT_OF(leaving_choices),
                     workshop->cursor, 100);
    } else {
        add_panel(&cabinet->overlay, editor);
    }
    cabinet_show(cabinet, &shot, false);
}

/* Until the user leaves. If the window is closed on changes, they go among the backups. */
static void workshop_run(cabinet_t *cabinet, editor_t *editor, fault_t *fault)
{
    workshop_t workshop = {cabinet, .editor = editor};
    while (!workshop.has_left && !cabinet->is_closed) {
        window_start_text_input();
        for (deed_t deed; !workshop.has_left && cabinet_next_deed(cabinet, &deed);) {
            (workshop.is_asking ? take_answer : take_deed)(&workshop, &deed);
            cabinet->keyboard.is_typing =
                !workshop.is_asking && editor_line(editor, editor->row).kind == LINE_TEXT;
        }
        show(&workshop);
    }
    cabinet->keyboard.is_typing = false;
    screen_clear(&cabinet->screen);
    editor_take(editor, 0);
    if (!workshop.has_left && draft_has_changes(&editor->draft))
        draft_rescue(&editor->draft, fault);
}

static editor_t *open_editor(const char *path, const arguments_t *arguments, fault_t *fault)
{
    const editor_options_t options = {option_text(arguments, "from"),
                                      option_text(arguments, "kind"),
                                      option_text(arguments, "car")};
    return editor_open(path, &options, fault);
}

static char *choose_new_path(const char *stem, fault_t *fault)
{
    char *path = NULL;
    for (int number = 1; number == 1 || (path != NULL && access(path, F_OK) == 0); number++) {
        char *name = memory_format("tracks/%s-%d.yaml", stem, number);
        free(path);
        path = home_prepare(name, fault);
        free(name);
    }
    return path;
}

char *workshop_run_for_menu(cabinet_t *cabinet, const arguments_t *arguments, fault_t *fault)
{
    const char *track = option_text(arguments, "track");
    const bool is_copied = track != NULL && (builtin_find("track", track) != NULL ||
                                             path_has_extension(track, ".trk"));
    arguments_t completed = *arguments;
    if (is_copied)
        option_add(&completed, "from", track);
    char *path =
        track != NULL && !is_copied
            ? memory_format("%s", track)
            : choose_new_path(
                  label_of_path(is_copied ? track : option_text(arguments, "kind")).text, fault);
    editor_t *editor =
        path != NULL && draft_can_be_backed_up(fault) ? open_editor(path, &completed, fault) : NULL;
    if (editor != NULL)
        workshop_run(cabinet, editor, fault);
    editor_close(editor);
    return path;
}

void window_edit(const arguments_t *arguments, fault_t *fault)
{
    editor_t *editor = open_editor(arguments->operands[0], arguments, fault);
    cabinet_t *cabinet =
        editor != NULL && draft_can_be_backed_up(fault)
            ? cabinet_open(arguments, "A track is YAML, so any text editor will do", fault)
            : NULL;
    if (cabinet != NULL)
        workshop_run(cabinet, editor, fault);
    cabinet_close(cabinet);
    editor_close(editor);
}
