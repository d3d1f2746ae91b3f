/* How the editor's screen is laid out and drawn. */
#include "cli/game/editor_window.h"
#include "formats/io/memory.h"
#include "formats/track/track_name.h"
#include "lib/editor/relief.h"
#include "lib/plan/plan_picture.h"

#include <math.h>
#include <string.h>

enum {
    GAP = 2,
    BAR_HEIGHT = 11,
    STATUS_TOP = 209,
    SMALL_VIEW_HEIGHT = 74,
    SIDE_WIDTH = 28,
    ROW_HEIGHT = 8,
    PIECE_SIDE = 25,
    ARROW_WIDTH = 8,
    HELP_HINT_WIDTH = 44,
};

typedef struct {
    const char *label;
    int32_t command;
    const char *hint;
} button_t;

static const button_t menu_buttons[] = {
    {"BACK", EDIT_LEAVE, "ESC: leave the editor"},
    {"SAVE", EDIT_SAVE, "CTRL+S: save the track"},
    {"SAVE AS", EDIT_SAVE_AS, "CTRL+SHIFT+S: save it under another name"},
    {"UNDO", EDIT_UNDO, "CTRL+Z: take back the last change"},
    {"REDO", EDIT_REDO, "CTRL+Y: make it again"},
    {"DRIVE", EDIT_DRIVE, "T: test-drive from a little before the cursor"},
    {"AI LAP", EDIT_AI_LAP, "G: have the AI drive it, and see where it goes wrong"},
    {"FIND", EDIT_NEXT_FINDING, "N: go to the next loose end, or mishap of the AI"},
    {"+", EDIT_ZOOM_IN, "+ or the wheel: zoom in"},
    {"-", EDIT_ZOOM_OUT, "- or the wheel: zoom out"},
    {"FIT", EDIT_FIT, "ZERO: show the whole track"},
    {"SWAP", EDIT_SWAP_VIEWS, "X: swap the plan and the 3D view"}};

/* In the order of the tools. */
static const button_t tool_buttons[] = {
    {"SELECT", EDIT_FIRST_TOOL + PLAN_SELECT,
     "1: click a piece, or drag a rectangle; then drag it to move it"},
    {"ROAD", EDIT_FIRST_TOOL + PLAN_ROAD,
     "2: drag to draw road; it bends, climbs, crosses and joins by itself"},
    {"PIECE", EDIT_FIRST_TOOL + PLAN_PIECE, "3: click to place it, or drag to fill; R turns it"},
    {"RAISE", EDIT_FIRST_TOOL + PLAN_RAISE,
     "4: click or drag to raise a hill; its slopes are made for you"},
    {"LOWER", EDIT_FIRST_TOOL + PLAN_LOWER, "5: click or drag to lower the ground by a level"},
    {"WATER", EDIT_FIRST_TOOL + PLAN_WATER, "6: click or drag to flood level ground"},
    {"PAVE", EDIT_FIRST_TOOL + PLAN_PAVE,
     "7: click or drag to give road the surface at the right; B changes it"},
    {"ERASE", EDIT_FIRST_TOOL + PLAN_ERASE, "8: click or drag to remove what is on top"}};

/* The first is labelled with the surface. */
static const button_t side_buttons[] = {
    {"", EDIT_SURFACE, "B: the surface of new road"},
    {"TURN", EDIT_TURN, "R: turn the piece or the selection"},
    {"UP", EDIT_LIFT, "PAGE UP: lift it by a level, or with SHIFT by a quarter"},
    {"DOWN", EDIT_DROP, "PAGE DOWN: drop it by a level, or with SHIFT by a quarter"},
    {"ALL", EDIT_SELECT_ALL, "CTRL+A: select everything"},
    {"CUT", EDIT_CUT, "CTRL+X: copy the selection, and remove it"},
    {"COPY", EDIT_COPY, "CTRL+C: copy the selection"},
    {"PASTE", EDIT_PASTE, "CTRL+V: take up what was copied; a click puts it down"},
    {"DELETE", EDIT_DELETE, "DELETE: remove the selection"},
    {"OMIT", EDIT_OMIT, "O: cut the cursor's cell out of a large piece, or give it back"}};

editor_frame_t editor_frame_of(const editor_window_t *window)
{
    const bool is_stunt = window->editor->layout != NULL;
    const int32_t width = overlay_width(&window->game->overlay);
    const int32_t column = is_stunt ? min32(124, width - 184) : 156;
    const int32_t top = BAR_HEIGHT + 2 * GAP;
    const int32_t bottom = STATUS_TOP - 1;
    const hud_rect_t small = {GAP, top, column,
                              is_stunt ? SMALL_VIEW_HEIGHT : SMALL_VIEW_HEIGHT - 16};
    hud_rect_t large = {column + 2 * GAP, top, width - column - 3 * GAP, bottom - top};
    editor_frame_t frame = {
        .menu = {GAP, GAP, width - 2 * GAP, BAR_HEIGHT},
        .rows = {GAP, top + small.height + GAP, column, bottom - top - small.height - GAP},
        .status = {GAP + 1, STATUS_TOP, width - GAP - HELP_HINT_WIDTH,
                   OVERLAY_HEIGHT - STATUS_TOP}};
    if (is_stunt) {
        frame.tools = (hud_rect_t){large.x, top, large.width, BAR_HEIGHT};
        frame.pieces = (hud_rect_t){large.x, bottom - PIECE_SIDE, large.width, PIECE_SIDE};
        frame.groups =
            (hud_rect_t){large.x, frame.pieces.y - BAR_HEIGHT + 1, large.width, BAR_HEIGHT - 2};
        frame.page_pieces = (large.width - 2 * ARROW_WIDTH) / (PIECE_SIDE + 1);
        large.y += BAR_HEIGHT + GAP;
        large.height = frame.groups.y - GAP - large.y;
        large.width -= SIDE_WIDTH + GAP;
        frame.side = (hud_rect_t){large.x + large.width + GAP, large.y, SIDE_WIDTH, large.height};
    }
    frame.plan = window->is_preview_large ? small : large;
    frame.preview = window->is_preview_large ? large : small;
    return frame;
}

static fill_style_t plain_fill(colour_t top, colour_t bottom)
{
    return (fill_style_t){{top, bottom}, .opacity = ONE};
}

static bool is_lit(const editor_window_t *window, int32_t command)
{
    const stunt_plan_t *plan = window->editor->plan;
    if (command >= EDIT_FIRST_GROUP)
        return command == EDIT_FIRST_GROUP + (int32_t)window->group;
    return command >= EDIT_FIRST_TOOL && plan->is_active &&
           command == EDIT_FIRST_TOOL + (int32_t)plan->tool;
}

static bool is_disabled(const editor_t *editor, int32_t command)
{
    return (command == EDIT_UNDO && editor->file.current == 0) ||
           (command == EDIT_REDO && editor->file.current + 1 == editor->file.count) ||
           (command == EDIT_PASTE && tile_group_count(&editor->plan->clipboard) == 0);
}

static void show_button(editor_window_t *window, hud_rect_t rect, const char *label,
                        int32_t command)
{
    overlay_t *overlay = &window->game->overlay;
    const fill_style_t idle = command == window->hovered ? plain_fill(0x4668D2, 0x2C4496)
                                                         : plain_fill(0x2C4496, 0x1A2664);
    const hud_ink_t ink = is_disabled(window->editor, command) ? INK_GREY : INK_WHITE;
    overlay_fill(overlay, rect, is_lit(window, command) ? plain_fill(0xE6287C, 0x96145A) : idle);
    label_show(overlay, rect,
               (label_style_t){TEXT_SMALL, is_lit(window, command) ? INK_GOLD : ink, HUD_MIDDLE},
               "%s", label);
    overlay_add_target(overlay, (overlay_target_t){rect, window, .index = command});
}

static void show_bar(editor_window_t *window, hud_rect_t rect, const button_t buttons[],
                     int32_t count)
{
    int32_t spare = rect.width - (count - 1);
    for (int32_t i = 0; i < count; i++)
        spare -= label_width(buttons[i].label, TEXT_SMALL);
    for (int32_t i = 0; i < count; i++) {
        const int32_t padding = spare / (count - i);
        rect.width = label_width(buttons[i].label, TEXT_SMALL) + padding;
        show_button(window, rect, buttons[i].label, buttons[i].command);
        rect.x += rect.width + 1;
        spare -= padding;
    }
}

static void show_menu(editor_window_t *window, hud_rect_t rect)
{
    const editor_t *editor = window->editor;
    const int32_t taken = min32(rect.width - 236, 126);
    const bool has_changes = edited_file_has_changes(&editor->file);
    label_show(&window->game->overlay, (hud_rect_t){rect.x + 1, rect.y, taken - GAP, rect.height},
               (label_style_t){TEXT_USUAL, INK_GOLD, HUD_LEFT}, "%s%s", has_changes ? "* " : "",
               track_name_from_path(editor->file.path).text);
    show_bar(window, (hud_rect_t){rect.x + taken, rect.y, rect.width - taken, rect.height},
             menu_buttons, COUNT_OF(menu_buttons));
}

static void show_side(editor_window_t *window, hud_rect_t rect)
{
    const int32_t count = COUNT_OF(side_buttons);
    for (int32_t i = 0; i < count; i++) {
        const int32_t top = (rect.height + 1) * i / count;
        show_button(window,
                    (hud_rect_t){rect.x, rect.y + top, rect.width,
                                 (rect.height + 1) * (i + 1) / count - top - 1},
                    i == 0 ? surface_names[window->editor->plan->paving] : side_buttons[i].label,
                    side_buttons[i].command);
    }
}

static void show_groups(editor_window_t *window, hud_rect_t rect)
{
    static const char *const labels[PIECE_GROUP_COUNT] = {"ROADS",  "JOINS", "RAMPS",   "BANKS",
                                                          "STUNTS", "LAND",  "SCENERY", "OWN"};
    const int32_t *firsts = window->editor->plan->palette->firsts;
    button_t buttons[PIECE_GROUP_COUNT];
    int32_t count = 0;
    for (int32_t group = 0; group < PIECE_GROUP_COUNT; group++) {
        if (firsts[group] != firsts[group + 1])
            buttons[count++] = (button_t){labels[group], .command = EDIT_FIRST_GROUP + group};
    }
    show_bar(window, rect, buttons, count);
}

static void forget_portraits(editor_window_t *window)
{
    for (size_t i = 0; i < COUNT_OF(window->portraits); i++) {
        memory_free(window->portraits[i].pixels);
        window->portraits[i] = (picture_t){0};
    }
}

static const picture_t *portrait_of(editor_window_t *window, int32_t piece, hud_rect_t rect)
{
    const picture_t size = overlay_picture_size(&window->game->overlay, rect);
    picture_t *portrait = &window->portraits[piece];
    if (portrait->width != size.width || portrait->height != size.height) {
        memory_free(portrait->pixels);
        *portrait = model_picture_portrait(window->editor->plan->palette->pieces[piece],
                                           &window->portrait_theme, size);
    }
    return portrait;
}

static void show_pieces(editor_window_t *window, const editor_frame_t *frame)
{
    overlay_t *overlay = &window->game->overlay;
    const stunt_plan_t *plan = window->editor->plan;
    const theme_t *theme = &window->editor->preview.track.stages[0].theme;
    const int32_t *firsts = &plan->palette->firsts[window->group];
    const int32_t end = min32(firsts[1], window->first_piece + frame->page_pieces);
    const hud_rect_t all = frame->pieces;
    hud_rect_t rect = {all.x + (all.width - frame->page_pieces * (PIECE_SIDE + 1) + 1) / 2, all.y,
                       PIECE_SIDE, PIECE_SIDE};
    if (memcmp(theme, &window->portrait_theme, sizeof *theme) != 0)
        forget_portraits(window);
    window->portrait_theme = *theme;
    if (window->first_piece > firsts[0])
        show_button(window, (hud_rect_t){all.x, all.y, ARROW_WIDTH - 1, all.height}, "<",
                    EDIT_PREVIOUS_PAGE);
    if (end < firsts[1])
        show_button(
            window,
            (hud_rect_t){all.x + all.width - ARROW_WIDTH + 1, all.y, ARROW_WIDTH - 1, all.height},
            ">", EDIT_NEXT_PAGE);
    for (int32_t piece = window->first_piece; piece < end; piece++, rect.x += PIECE_SIDE + 1) {
        const bool is_chosen = plan->is_active && plan->tool == PLAN_PIECE && piece == plan->piece;
        const colour_t edge = is_chosen ? 0xFFD23C : COLOUR_WHITE;
        if (is_chosen || window->hovered == EDIT_FIRST_PIECE + piece)
            overlay_fill(overlay, rect, plain_fill(edge, edge));
        overlay_picture(overlay, hud_rect_inset(rect, 1, 1),
                        portrait_of(window, piece, hud_rect_inset(rect, 1, 1)));
        overlay_add_target(overlay,
                           (overlay_target_t){rect, window, .index = EDIT_FIRST_PIECE + piece});
    }
}

static void show_rows(editor_window_t *window, hud_rect_t rect)
{
    overlay_t *overlay = &window->game->overlay;
    const editor_t *editor = window->editor;
    list_t *list = &window->rows;
    list->count = editor_row_count(editor);
    list->cursor = editor->row;
    list->is_idle = editor->layout != NULL && editor->plan->is_active;
    overlay_panel(overlay, rect);
    list_show(overlay, list, hud_rect_inset(rect, 1, 2), ROW_HEIGHT);
    for (int32_t row = list->top; row < list->end; row++) {
        const bool is_typed = window->is_typing && row == editor->row;
        panel_row_t line =
            is_typed ? editor_row(editor, row) : ITEMS_IN(window->shown_rows, panel_row_t)[row];
        /* Only text that is being typed has a caret. */
        line.kind = line.kind == PANEL_ROW_TEXT && !is_typed ? PANEL_ROW_BUTTON : line.kind;
        list_show_row(overlay, list, row, &line);
    }
}

static void show_plan(editor_window_t *window, hud_rect_t rect)
{
    overlay_t *overlay = &window->game->overlay;
    const picture_t size = overlay_picture_size(overlay, rect);
    picture_t *picture = &window->plan;
    if (picture->width != size.width || picture->height != size.height) {
        memory_free(picture->pixels);
        *picture = size;
        picture->pixels = memory_zeroed((size_t)size.width * (size_t)size.height, sizeof(colour_t));
        window->is_plan_stale = true;
    }
    if (window->is_plan_stale) {
        const plan_canvas_t canvas = plan_canvas_of(*picture, &window->editor->view,
                                                    fmax(0.6 * size.height / rect.height, 1));
        plan_picture_draw(&canvas, &window->painter, window->editor);
    }
    window->is_plan_stale = false;
    overlay_picture(overlay, rect, picture);
}

/* A stunt track's stands still, so it is drawn only when it changes. */
static void show_preview(editor_window_t *window, hud_rect_t rect)
{
    enum { LEAST_SIDE = 64, MOST_MOVING_ROWS = 540 };
    const editor_t *editor = window->editor;
    const render_settings_t *wanted = &window->game->viewport.settings;
    viewport_t *viewport = &window->viewport;
    const bool moves = editor->layout == NULL;
    picture_t size = overlay_picture_size(&window->game->overlay, rect);
    const int32_t rows =
        max32(moves ? min32(size.height, MOST_MOVING_ROWS) : size.height, LEAST_SIDE);
    size = (picture_t){NULL, max32(size.width * rows / size.height, LEAST_SIDE), rows};
    if (wanted->machines[0] != viewport->settings.machines[0] ||
        wanted->view != viewport->settings.view || size.width != viewport->settings.width ||
        size.height != viewport->settings.height) {
        viewport_clear(viewport);
        viewport->settings = *wanted;
        viewport->settings.machine_count = 1;
        window->is_preview_stale = true;
    }
    if (moves || window->is_preview_stale) {
        state_t state;
        editor_preview_state(editor, &state, clock_seconds() - window->changed_s);
        frame_spec_t spec = render_settings_frame_spec(wanted, &editor->preview, &state, 0);
        spec.hud = (hud_style_t){.is_hidden = true};
        /* The usual view shows too little to build by. */
        spec.is_aerial = spec.view == VIEW_CHASE;
        spec.view = spec.is_aerial ? VIEW_RAISED : spec.view;
        viewport_draw(viewport, &size, &spec, clock_seconds(), !moves);
    }
    window->is_preview_stale = false;
    overlay_picture(&window->game->overlay, rect, &viewport->picture);
}

static const char *find_hint(const button_t buttons[], size_t count, int32_t command,
                             const char *fallback)
{
    for (size_t i = 0; i < count; i++) {
        if (buttons[i].command == command)
            return buttons[i].hint;
    }
    return fallback;
}

/* Of what the mouse is on; or else of how to go on. */
static const char *choose_hint(const editor_window_t *window)
{
    const editor_t *editor = window->editor;
    const stunt_plan_t *plan = editor->plan;
    const char *hint =
        "arrows choose and change a row; ENTER adds, BACKSPACE removes; click the plan";
    if (window->is_typing)
        return "type it in; ENTER confirms it";
    if (editor->layout != NULL && !plan->is_active)
        hint = "arrows choose, ENTER builds, BACKSPACE removes; or take ROAD and drag on the plan";
    else if (editor->layout != NULL && plan->objection.verdict != VERDICT_OK)
        hint = plan->objection.text;
    else if (editor->layout != NULL)
        hint = plan->tool != PLAN_PASTE ? tool_buttons[plan->tool].hint + strlen("1: ")
                                        : "click to put it down; R turns it, ESC drops it";
    if (window->hovered >= EDIT_FIRST_PIECE)
        return plan->palette->pieces[window->hovered - EDIT_FIRST_PIECE]->name;
    hint = find_hint(menu_buttons, COUNT_OF(menu_buttons), window->hovered, hint);
    hint = find_hint(tool_buttons, COUNT_OF(tool_buttons), window->hovered, hint);
    return find_hint(side_buttons, COUNT_OF(side_buttons), window->hovered, hint);
}

/* The cursor's cell, and the piece in hand or the tile that is there. */
static void describe_cursor(char *text, size_t capacity, const editor_t *editor)
{
    const stunt_plan_t *plan = editor->plan;
    const tile_grid_t *grid = &editor->layout->grid;
    size_t count = 0;
    const cell_entry_t *occupants = tile_grid_cell(grid, plan->cursor.x, plan->cursor.z, &count);
    const char *name = "";
    int32_t height = 0;
    for (size_t i = 0; i < count; i++) {
        const parsed_model_t *model = tile_grid_model(grid, occupants[i].tile);
        if (*name == '\0' || model->purpose != PURPOSE_GROUND) {
            name = model->name;
            height = tile_grid_tile(grid, occupants[i].tile)->height;
        }
    }
    if (plan->is_active && plan->tool == PLAN_PIECE) {
        name = plan->palette->pieces[plan->piece]->name;
        height = plan->lift;
    }
    char level[24] = "";
    if (height != 0)
        snprintf(level, sizeof level, " +%.3g", (double)height / LEVEL_HEIGHT);
    snprintf(text, capacity, "%.20s%s  %d,%d", name, level,
             (int)plan->cursor.x - LAYOUT_SHIFT_CELLS, (int)plan->cursor.z - LAYOUT_SHIFT_CELLS);
}

static void show_status(editor_window_t *window, hud_rect_t rect)
{
    overlay_t *overlay = &window->game->overlay;
    const editor_t *editor = window->editor;
    const bool is_ready = editor->layout != NULL && editor->layout->problem.verdict == VERDICT_OK;
    char cursor[80] = "";
    if (editor->layout != NULL)
        describe_cursor(cursor, sizeof cursor, editor);
    rect.height /= 2;
    label_show(overlay, (hud_rect_t){rect.x, rect.y + rect.height, rect.width, rect.height},
               (label_style_t){TEXT_SMALL, INK_WHITE, HUD_LEFT}, "%s", choose_hint(window));
    label_show(overlay, rect, (label_style_t){TEXT_SMALL, INK_CYAN, HUD_RIGHT}, "%s", cursor);
    rect.width -= label_width(cursor, TEXT_SMALL) + 2 * GAP;
    label_show(overlay, rect,
               (label_style_t){TEXT_SMALL, is_ready ? INK_GREEN : INK_GOLD, HUD_LEFT}, "%s",
               editor->status);
}

/* A refusal, or what the AI found, across the foot of the larger view. */
static void show_banner(editor_window_t *window, hud_rect_t view)
{
    enum { MOST_LINES = 6, PADDING = 3 };
    const editor_t *editor = window->editor;
    const bool is_error = editor->error.verdict != VERDICT_OK;
    const char *text = is_error ? editor->error.text : editor->finding;
    if (*text == '\0')
        return;
    const int32_t lines =
        min32(label_line_count(text, view.width - 2 * PADDING, TEXT_SMALL), MOST_LINES);
    const int32_t height = lines * (TEXT_SMALL + 3) + PADDING;
    const hud_rect_t rect = {view.x, view.y + view.height - height, view.width, height};
    const colour_t colour = is_error ? 0xA0102C : 0x101848;
    overlay_fill(&window->game->overlay, rect,
                 (fill_style_t){{colour, colour}, .opacity = PERCENT(88)});
    label_show_wrapped(&window->game->overlay, hud_rect_inset(rect, PADDING, 1),
                       (label_style_t){TEXT_SMALL, INK_WHITE, HUD_MIDDLE}, text);
}

void editor_panels_show(editor_window_t *window)
{
    overlay_t *overlay = &window->game->overlay;
    const editor_frame_t frame = editor_frame_of(window);
    overlay->is_centred = true;
    show_menu(window, frame.menu);
    show_rows(window, frame.rows);
    show_plan(window, frame.plan);
    show_preview(window, frame.preview);
    if (window->editor->layout != NULL) {
        show_bar(window, frame.tools, tool_buttons, COUNT_OF(tool_buttons));
        show_side(window, frame.side);
        show_groups(window, frame.groups);
        show_pieces(window, &frame);
    }
    show_status(window, frame.status);
    show_banner(window, window->is_preview_large ? frame.preview : frame.plan);
}

void editor_panels_free(editor_window_t *window)
{
    forget_portraits(window);
    tile_painter_clear(&window->painter);
    viewport_clear(&window->viewport);
    memory_free(window->plan.pixels);
    bytes_free(&window->shown_rows);
}
