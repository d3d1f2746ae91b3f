/* What keys and the mouse do in the editor. The keys work either the rows or the plan. */
#include "cli/game/editor_window.h"
#include "lib/editor/inspection.h"
#include "lib/editor/relief.h"
#include "lib/editor/track_ops.h"

static const help_line_t road_keys[] = {
    {"THE ROWS", .keys = NULL},
    {"CHOOSE A ROW", {HELP_KEY(UP), HELP_KEY(DOWN)}, NULL},
    {"CHANGE IT", {HELP_KEY(LEFT), HELP_KEY(RIGHT)}, NULL},
    {"ADD; END A NAME", {HELP_KEY(SELECT)}, NULL},
    {"REMOVE", {HELP_KEY(DELETE)}, NULL},
    {"ALONG THE ROAD", {HELP_KEY(STEP_BACK), HELP_KEY(STEP_FORWARD)}, NULL},
    {"TO ITS ENDS", {HELP_KEY(TO_START), HELP_KEY(TO_END)}, NULL},
    {"THE PLAN", .keys = NULL},
    {"ZOOM", {HELP_KEY(CAMERA_IN), HELP_KEY(CAMERA_OUT)}, "WHEEL"},
    {"PAN", .keys = "RIGHT DRAG"},
    {"FIT; SWAP WITH 3D", .keys = "ZERO; X"},
    {"THE TRACK", .keys = NULL},
    {"TEST DRIVE", {HELP_KEY(TEST_DRIVE)}, NULL},
    {"AI LAP; NEXT MISHAP", .keys = "G; N"},
    {"UNDO, REDO", .keys = "CTRL+Z, CTRL+Y"},
    {"SAVE", {HELP_KEY(SAVE)}, "CTRL+S"},
    {"SAVE AS", .keys = "CTRL+SHIFT+S"},
};

static const help_line_t stunt_keys[] = {
    {"THE ROWS", .keys = NULL},
    {"CHOOSE, CHANGE", .keys = "ARROWS"},
    {"BUILD; END A NAME", {HELP_KEY(SELECT)}, NULL},
    {"REMOVE", {HELP_KEY(DELETE)}, NULL},
    {"ALONG THE ROAD", {HELP_KEY(STEP_BACK), HELP_KEY(STEP_FORWARD)}, NULL},
    {"TO THE PLAN AND BACK", .keys = "TAB"},
    {"THE PLAN", .keys = NULL},
    {"MOVE THE CURSOR", .keys = "ARROWS"},
    {"CHOOSE A TOOL", .keys = "1 TO 8"},
    {"USE IT", {HELP_KEY(SELECT)}, "CLICK"},
    {"DRAG IT", .keys = "SHIFT+ARROWS"},
    {"PIECE; WITH SHIFT, GROUP", .keys = "[ ]"},
    {"PICK UP A PIECE", .keys = "P, RIGHT CLICK"},
    {"SURFACE; OMIT A CELL", .keys = "B; O"},
    {"ZOOM", {HELP_KEY(CAMERA_IN), HELP_KEY(CAMERA_OUT)}, "WHEEL"},
    {"PAN", .keys = "RIGHT DRAG"},
    {"FIT; SWAP WITH 3D", .keys = "ZERO; X"},
    {"THE SELECTION", .keys = NULL},
    {"ADD TO IT; ALL", .keys = "SHIFT+CLICK; CTRL+A"},
    {"MOVE", .keys = "CTRL+ARROWS, DRAG"},
    {"TURN", .keys = "R"},
    {"A LEVEL UP, DOWN", .keys = "PAGE UP, DOWN"},
    {"CUT, COPY, PASTE", .keys = "CTRL+X, C, V"},
    {"THE TRACK", .keys = NULL},
    {"TEST DRIVE", {HELP_KEY(TEST_DRIVE)}, NULL},
    {"AI LAP", .keys = "G"},
    {"NEXT MISHAP, LOOSE END", .keys = "N"},
    {"UNDO, REDO", .keys = "CTRL+Z, CTRL+Y"},
    {"SAVE", {HELP_KEY(SAVE)}, "CTRL+S"},
    {"SAVE AS", .keys = "CTRL+SHIFT+S"},
};

help_t editor_input_help(const editor_t *editor)
{
    return editor->layout != NULL ? (help_t){"EDITOR", stunt_keys, COUNT_OF(stunt_keys)}
                                  : (help_t){"EDITOR", road_keys, COUNT_OF(road_keys)};
}

static bool is_on_plan(const editor_t *editor)
{
    return editor->layout != NULL && editor->plan->is_active;
}

/* A key that the user has bound to an action does that, and not what its letter would. */
static int32_t command_of_key(const editor_t *editor, const input_event_t *event)
{
    static const struct {
        action_t action;
        edit_command_t command;
    } bound[] = {{ACTION_SAVE, EDIT_SAVE},         {ACTION_UNDO, EDIT_UNDO},
                 {ACTION_REDO, EDIT_REDO},         {ACTION_TEST_DRIVE, EDIT_DRIVE},
                 {ACTION_CAMERA_IN, EDIT_ZOOM_IN}, {ACTION_CAMERA_OUT, EDIT_ZOOM_OUT},
                 {ACTION_CAMERA_UP, EDIT_LIFT},    {ACTION_CAMERA_DOWN, EDIT_DROP}};
    static const struct {
        int32_t letter;
        edit_command_t plain, with_ctrl;
    } lettered[] = {
        {'g', .plain = EDIT_AI_LAP},        {'n', .plain = EDIT_NEXT_FINDING},
        {'0', .plain = EDIT_FIT},           {'r', .plain = EDIT_TURN},
        {'p', .plain = EDIT_PICK},          {'b', .plain = EDIT_SURFACE},
        {'o', .plain = EDIT_OMIT},          {'x', EDIT_SWAP_VIEWS, .with_ctrl = EDIT_CUT},
        {'c', .with_ctrl = EDIT_COPY},      {'v', .with_ctrl = EDIT_PASTE},
        {'a', .with_ctrl = EDIT_SELECT_ALL}};
    const actions_t of_rows = action_bit(ACTION_UP) | action_bit(ACTION_DOWN) |
                              action_bit(ACTION_LEFT) | action_bit(ACTION_RIGHT) |
                              action_bit(ACTION_SELECT) | action_bit(ACTION_STEP_BACK) |
                              action_bit(ACTION_STEP_FORWARD) | action_bit(ACTION_QUIT);
    const int32_t way = actions_way(event->actions, ACTION_MARK_IN, ACTION_MARK_OUT);
    if (actions_have(event->actions, ACTION_SAVE) && event->holds_shift)
        return EDIT_SAVE_AS;
    for (size_t i = 0; i < COUNT_OF(bound); i++) {
        if (actions_have(event->actions, bound[i].action))
            return (int32_t)bound[i].command;
    }
    if (actions_have(event->actions, ACTION_DELETE))
        return is_on_plan(editor) ? EDIT_DELETE : EDIT_NOTHING;
    if (way != 0)
        return (event->holds_shift ? EDIT_PREVIOUS_GROUP : EDIT_PREVIOUS_PIECE) + (way > 0);
    if ((event->actions & of_rows) != 0 || event->is_repeat)
        return EDIT_NOTHING;
    for (size_t i = 0; i < COUNT_OF(lettered); i++) {
        if (lettered[i].letter == event->letter)
            return (int32_t)(event->holds_ctrl ? lettered[i].with_ctrl : lettered[i].plain);
    }
    return event->letter >= '1' && event->letter < '1' + PLAN_PASTE
               ? EDIT_FIRST_TOOL + event->letter - '1'
               : EDIT_NOTHING;
}

static void scroll_palette(editor_window_t *window, int32_t first)
{
    const int32_t *firsts = &window->editor->plan->palette->firsts[window->group];
    window->first_piece = clamp32(
        first, firsts[0], max32(firsts[0], firsts[1] - editor_frame_of(window).page_pieces));
}

static void show_chosen_piece(editor_window_t *window)
{
    const stunt_plan_t *plan = window->editor->plan;
    window->group = piece_palette_group(plan->palette, plan->piece);
    scroll_palette(window,
                   clamp32(window->first_piece,
                           plan->piece + 1 - editor_frame_of(window).page_pieces, plan->piece));
}

static void choose_piece(editor_window_t *window, int32_t piece)
{
    stunt_plan_choose_piece(window->editor, piece);
    show_chosen_piece(window);
}

static void step_group(editor_window_t *window, int32_t direction)
{
    const int32_t *firsts = window->editor->plan->palette->firsts;
    int32_t group = (int32_t)window->group;
    do
        group = editor_cycle(group, direction, PIECE_GROUP_COUNT);
    while (firsts[group] == firsts[group + 1]);
    choose_piece(window, firsts[group]);
}

static void run_palette_command(editor_window_t *window, int32_t command)
{
    const stunt_plan_t *plan = window->editor->plan;
    const int32_t page = editor_frame_of(window).page_pieces;
    if (command >= EDIT_FIRST_PIECE)
        choose_piece(window, command - EDIT_FIRST_PIECE);
    else if (command >= EDIT_FIRST_GROUP)
        choose_piece(window, plan->palette->firsts[command - EDIT_FIRST_GROUP]);
    else if (command == EDIT_FIRST_TOOL + PLAN_PIECE)
        choose_piece(window, plan->piece);
    else if (command >= EDIT_FIRST_TOOL)
        stunt_plan_choose_tool(window->editor, (plan_tool_t)(command - EDIT_FIRST_TOOL));
    else if (command >= EDIT_PREVIOUS_PAGE)
        scroll_palette(window, window->first_piece + (command == EDIT_NEXT_PAGE ? page : -page));
    else if (command >= EDIT_PREVIOUS_GROUP)
        step_group(window, command == EDIT_NEXT_GROUP ? 1 : -1);
    else
        choose_piece(window, editor_cycle(plan->piece, command == EDIT_NEXT_PIECE ? 1 : -1,
                                          piece_palette_count(plan->palette)));
}

static void run_stunt_command(editor_window_t *window, int32_t command, const input_event_t *event)
{
    editor_t *editor = window->editor;
    const int32_t height = event->holds_shift ? LEVEL_HEIGHT / 4 : LEVEL_HEIGHT;
    switch (command) {
    case EDIT_TURN:
        stunt_plan_turn(editor);
        break;
    case EDIT_LIFT:
    case EDIT_DROP:
        stunt_plan_lift(editor, command == EDIT_LIFT ? height : -height);
        break;
    case EDIT_COPY:
    case EDIT_CUT:
        stunt_plan_copy(editor);
        if (command == EDIT_CUT)
            stunt_plan_delete(editor);
        else if (editor->error.verdict == VERDICT_OK)
            game_session_notify(window->game, "COPIED");
        break;
    case EDIT_PASTE:
        stunt_plan_paste(editor);
        break;
    case EDIT_DELETE:
        stunt_plan_delete(editor);
        break;
    case EDIT_SELECT_ALL:
        stunt_plan_select_all(editor);
        break;
    case EDIT_PICK:
        stunt_plan_pick(editor);
        show_chosen_piece(window);
        break;
    case EDIT_SURFACE:
        stunt_plan_cycle_paving(editor);
        break;
    case EDIT_OMIT:
        stunt_plan_toggle_omitted(editor);
        break;
    default:
        run_palette_command(window, command);
    }
}

static void zoom_at_cursor(editor_t *editor, int32_t steps)
{
    plan_view_zoom(&editor->view, (plan_point_t){0}, steps);
    if (editor->layout != NULL)
        plan_view_reveal(&editor->view, plan_point_of(cell_middle(editor->plan->cursor)));
}

static void stop_typing(editor_window_t *window)
{
    if (window->is_typing)
        editor_apply(window->editor, 0);
    window->is_typing = false;
}

static edit_command_t run_command(editor_window_t *window, int32_t command,
                                  const input_event_t *event)
{
    editor_t *editor = window->editor;
    stop_typing(window);
    if (command == EDIT_UNDO || command == EDIT_REDO) {
        editor_apply(editor, action_bit(command == EDIT_UNDO ? ACTION_UNDO : ACTION_REDO));
    } else if (command <= EDIT_DRIVE) {
        return (edit_command_t)command;
    } else if (command == EDIT_AI_LAP) {
        inspection_start_lap(editor);
    } else if (command == EDIT_NEXT_FINDING) {
        inspection_go_to_next(editor);
    } else if (command == EDIT_ZOOM_IN || command == EDIT_ZOOM_OUT) {
        zoom_at_cursor(editor, command == EDIT_ZOOM_IN ? 1 : -1);
    } else if (command == EDIT_FIT) {
        inspection_fit_view(editor);
    } else if (command == EDIT_SWAP_VIEWS) {
        window->is_preview_large = !window->is_preview_large;
    } else if (editor->layout != NULL) {
        run_stunt_command(window, command, event);
    }
    return EDIT_NOTHING;
}

static void leave_plan(editor_t *editor)
{
    if (!is_on_plan(editor))
        return;
    stunt_plan_choose_tool(editor, PLAN_SELECT);
    editor->plan->is_active = false;
    stunt_plan_follow_caret(editor);
}

static bool is_text_row(const editor_t *editor)
{
    return editor_row(editor, editor->row).kind == PANEL_ROW_TEXT;
}

/* Coming to a row of text begins typing, and Enter ends it or begins it again. */
static void work_rows(editor_window_t *window, actions_t actions)
{
    editor_t *editor = window->editor;
    const int32_t row = editor->row;
    if (actions_have(actions, ACTION_SELECT) && is_text_row(editor)) {
        editor_apply(editor, 0);
        window->is_typing = !window->is_typing;
        return;
    }
    editor_apply(editor, actions);
    window->is_typing = (window->is_typing || editor->row != row) && is_text_row(editor);
}

static void work_plan(editor_window_t *window, const input_event_t *event)
{
    editor_t *editor = window->editor;
    const stunt_plan_t *plan = editor->plan;
    const actions_t along = action_bit(ACTION_STEP_BACK) | action_bit(ACTION_STEP_FORWARD) |
                            action_bit(ACTION_TO_START) | action_bit(ACTION_TO_END);
    const grid_cell_t step = {actions_way(event->actions, ACTION_LEFT, ACTION_RIGHT),
                              actions_way(event->actions, ACTION_UP, ACTION_DOWN)};
    const bool steps = step.x != 0 || step.z != 0;
    const bool selects = actions_have(event->actions, ACTION_SELECT);
    if (!plan->is_pressed && (selects || (steps && event->holds_shift)))
        stunt_plan_press(editor, selects && event->holds_shift);
    if (steps && event->holds_ctrl)
        stunt_plan_move(editor, step);
    else if (steps)
        stunt_plan_point(editor, (grid_cell_t){plan->cursor.x + step.x, plan->cursor.z + step.z});
    else if (selects)
        stunt_plan_release(editor);
    else if ((event->actions & along) != 0 && !plan->is_pressed)
        editor_apply(editor, event->actions & along);
    if (steps)
        plan_view_reveal(&editor->view, plan_point_of(cell_middle(plan->cursor)));
}

static edit_command_t handle_key(editor_window_t *window, const input_event_t *event)
{
    editor_t *editor = window->editor;
    const int32_t command = command_of_key(editor, event);
    if (window->is_typing)
        text_field_handle(editor->typed, sizeof editor->typed, event);
    /* While a name is typed, Ctrl+V is the text's. */
    if (command != EDIT_NOTHING &&
        !(window->is_typing && event->holds_ctrl && command > EDIT_DRIVE))
        return run_command(window, command, event);
    if (actions_go_back(event->actions))
        return editor->layout != NULL && stunt_plan_cancel(editor)
                   ? EDIT_NOTHING
                   : run_command(window, EDIT_LEAVE, event);
    if (event->letter == '\t' && is_on_plan(editor))
        leave_plan(editor);
    else if (event->letter == '\t')
        run_command(window, EDIT_FIRST_TOOL + PLAN_SELECT, event);
    else if (is_on_plan(editor))
        work_plan(window, event);
    else if (event->actions != 0)
        work_rows(window, event->actions);
    return EDIT_NOTHING;
}

static bool is_within(hud_rect_t rect, overlay_point_t at)
{
    return at.x >= rect.x * HUD_PIXEL && at.x < (rect.x + rect.width) * HUD_PIXEL &&
           at.y >= rect.y * HUD_PIXEL && at.y < (rect.y + rect.height) * HUD_PIXEL;
}

/* A click of the right button, as against a drag, picks up a piece. */
static void pan(editor_window_t *window, const input_event_t *event, plan_point_t shares)
{
    editor_t *editor = window->editor;
    if (event->right_clicks || event->middle_clicks) {
        window->grip = plan_view_point(&editor->view, shares);
        window->is_panning = true;
        window->may_pick = event->right_clicks && editor->layout != NULL && !window->is_dragging;
    } else if (event->right_drags || event->middle_drags) {
        plan_view_hold(&editor->view, window->grip, shares);
        window->may_pick = false;
    } else if (event->points) {
        window->is_panning = false;
        if (window->may_pick) {
            stunt_plan_point(editor, plan_point_cell(window->grip));
            run_command(window, EDIT_PICK, event);
        }
    }
}

static void point_at_plan(editor_window_t *window, const input_event_t *event, hud_rect_t rect,
                          overlay_point_t at)
{
    editor_t *editor = window->editor;
    const plan_point_t shares = {
        ((double)at.x / HUD_PIXEL - rect.x - rect.width / 2.0) / rect.height,
        ((double)at.y / HUD_PIXEL - rect.y - rect.height / 2.0) / rect.height};
    const plan_point_t point = plan_view_point(&editor->view, shares);
    if (event->clicks)
        stop_typing(window);
    if (event->wheel != 0) {
        plan_view_zoom(&editor->view, shares, event->wheel);
    } else if (window->is_panning || event->right_clicks || event->middle_clicks) {
        pan(window, event, shares);
    } else if (editor->layout == NULL) {
        if (event->drags)
            inspection_go_to_point(editor, point);
    } else if (event->clicks) {
        editor->plan->is_pressed = false;
        stunt_plan_point(editor, plan_point_cell(point));
        stunt_plan_press(editor, event->holds_shift);
        window->is_dragging = true;
    } else if (window->is_dragging || (is_on_plan(editor) && editor->plan->tool != PLAN_SELECT &&
                                       !editor->plan->is_pressed)) {
        stunt_plan_point(editor, plan_point_cell(point));
        if (event->releases && window->is_dragging)
            stunt_plan_release(editor);
        window->is_dragging &= !event->releases;
    }
}

/* While the plan or a name has the keys, the mouse must click to take them. */
static void point_at_rows(editor_window_t *window, input_event_t *event)
{
    editor_t *editor = window->editor;
    const bool was_on_plan = is_on_plan(editor);
    /* The second half of a double click would press whatever the new page has there. */
    window->has_opened_page &= event->clicks || event->releases;
    if (window->has_opened_page || ((was_on_plan || window->is_typing) && !event->clicks))
        return;
    window->rows.cursor = editor->row;
    list_handle(&window->rows, &window->game->overlay, event);
    /* A click on a row's label is to come to it, and not to change it. */
    if (overlay_point_at(&window->game->overlay, event->x, event->y).x <
        (window->rows.rect.x + window->rows.rect.width / 2) * HUD_PIXEL)
        event->actions &= ~action_bit(ACTION_RIGHT);
    if (!event->clicks && window->rows.cursor == editor->row)
        return;
    stop_typing(window);
    leave_plan(editor);
    editor_choose_row(editor, window->rows.cursor);
    if (event->clicks && is_text_row(editor))
        window->is_typing = true;
    else if (event->actions != 0 && !(was_on_plan && actions_have(event->actions, ACTION_SELECT)))
        work_rows(window, event->actions);
}

/* The button may have come up during a test drive, or with the help showing. */
static void drop_lost_drag(editor_window_t *window, const input_event_t *event)
{
    const bool is_held = event->drags || event->releases || !event->points;
    if (window->is_dragging && (event->clicks || !is_held)) {
        window->is_dragging = window->editor->plan->is_pressed = false;
        window->editor->is_stale = true;
    }
    window->is_panning &= !event->clicks;
}

static edit_command_t handle_mouse(editor_window_t *window, input_event_t *event)
{
    const overlay_t *overlay = &window->game->overlay;
    const editor_frame_t frame = editor_frame_of(window);
    const overlay_point_t at = overlay_point_at(overlay, event->x, event->y);
    const overlay_target_t *target = overlay_target_at(overlay, event->x, event->y);
    drop_lost_drag(window, event);
    const bool is_held = window->is_dragging || window->is_panning;
    window->hovered =
        target != NULL && target->owner == window && !is_held ? target->index : EDIT_NOTHING;
    if (is_held || is_within(frame.plan, at))
        point_at_plan(window, event, frame.plan, at);
    else if (is_within(frame.rows, at))
        point_at_rows(window, event);
    else if (is_within(frame.pieces, at) && event->wheel != 0)
        scroll_palette(window, window->first_piece - event->wheel);
    else if (event->clicks && window->hovered != EDIT_NOTHING)
        return run_command(window, window->hovered, event);
    return EDIT_NOTHING;
}

edit_command_t editor_input_handle(editor_window_t *window, input_event_t *event)
{
    const hud_rect_t plan = editor_frame_of(window).plan;
    window->editor->view.aspect = (double)plan.width / plan.height;
    const road_panel_t *panel = &window->editor->road_panel;
    const road_page_id_t page = panel->page;
    const edit_command_t command = event->points || event->wheel != 0 ? handle_mouse(window, event)
                                                                      : handle_key(window, event);
    if (panel->page != page) {
        window->rows.top = 0;
        window->has_opened_page = event->clicks && panel->page > page;
    }
    return command;
}
