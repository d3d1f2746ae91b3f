/* The pages of the editor's panel for a road track, as tables of rows. */
#ifndef LIB_EDITOR_ROAD_ROWS_H
#define LIB_EDITOR_ROAD_ROWS_H

#include "lib/editor/track_ops.h"
#include "lib/editor/tree_field.h"

/* What a row shows or changes. The track's stages, and their roads, are lists. */
typedef struct {
    json_t *tree;
    const char *path;
    caret_t caret;
    road_panel_t panel;
    fault_t *error;   /* for refusing a change; NULL while the row is only shown */
    json_t *borrowed; /* what a field points into, if not the tree; the caller releases it */
} road_edit_t;

/* A row has a field, or functions; a button with neither opens a page. */
typedef struct {
    const char *label;
    panel_row_kind_t kind;
    tree_field_t field;
    void (*show)(road_edit_t *edit, panel_row_t *line);
    void (*step)(road_edit_t *edit, int32_t direction);
    void (*type)(road_edit_t *edit, const char *text);
    void (*press)(road_edit_t *edit);
    void (*erase)(road_edit_t *edit); /* without it, a field goes back to its default */
    road_page_id_t opens;
    bool is_of_track;   /* the field is, and not of what the page is about */
    bool shows_fork;    /* the preview is of that, if the stage has one, and not of the section */
    const char *advice; /* for the status line */
} road_row_t;

typedef struct {
    const road_row_t *rows;
    int32_t row_count;
    /* Gives a row's field its mapping, and whatever else depends on the track. */
    void (*place_field)(road_edit_t *edit, tree_field_t *field);
    void (*tidy)(road_edit_t *edit); /* after a field has changed; or NULL */
} road_page_t;

extern const road_page_t section_page, stage_page, theme_page, objects_page, section_scenery_page,
    stage_scenery_page;

static inline int32_t road_list_count(const json_t *mapping, const char *key)
{
    return (int32_t)yaml_tree_count(json_object_get(mapping, key));
}

static inline json_t *road_list_item(const json_t *mapping, const char *key, int32_t index)
{
    return yaml_tree_item(json_object_get(mapping, key), (size_t)index);
}

static inline json_t *road_stage(const road_edit_t *edit)
{
    return road_list_item(edit->tree, "stages", edit->caret.stage);
}

static inline json_t *road_section(const road_edit_t *edit)
{
    return road_list_item(road_stage(edit), "road", edit->caret.index);
}

/* Empty if it is left out. */
const char *road_text(const json_t *mapping, const char *key);

void road_row_print(panel_row_t *line, const char *format, ...) PRINTF_LIKE(2, 3);

/* Has an item of a list change places with its neighbour. `what` is for the refusal at an end. */
void road_list_move(json_t *list, int32_t *index, int32_t direction, const char *what,
                    fault_t *error);

/* The file of a stage's built-in theme, to be released. */
json_t *road_base_theme(const json_t *stage);

/* ---- What the pages share ---- */

json_t *section_new(void);
double section_metres(const json_t *section);

void stage_row_show(road_edit_t *edit, panel_row_t *line);
void stage_row_step(road_edit_t *edit, int32_t direction);
void stage_row_add(road_edit_t *edit);
void stage_row_add_fork(road_edit_t *edit);
void stage_row_remove(road_edit_t *edit);

void theme_row_show(road_edit_t *edit, panel_row_t *line);
void theme_row_step(road_edit_t *edit, int32_t direction);

void scenery_row_show_section_count(road_edit_t *edit, panel_row_t *line);
void scenery_row_show_stage_count(road_edit_t *edit, panel_row_t *line);

/* Whether an object has a name: one of the track's own, or a built-in one. */
bool scenery_rows_know(const road_edit_t *edit, const char *name);

/* Adds a row of an object to the scenery that the panel's page is of. */
void scenery_rows_add(road_edit_t *edit, const char *object);

#endif
