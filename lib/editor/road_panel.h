/* What the editor's panel shows of a road track, beside the caret. */
#ifndef LIB_EDITOR_ROAD_PANEL_H
#define LIB_EDITOR_ROAD_PANEL_H

#include <stdint.h>

/* Each comes after the page that opens it. */
typedef enum {
    ROAD_PAGE_SECTION,
    ROAD_PAGE_STAGE,
    ROAD_PAGE_THEME,
    ROAD_PAGE_OBJECTS,
    ROAD_PAGE_SECTION_SCENERY,
    ROAD_PAGE_STAGE_SCENERY,
    ROAD_PAGE_COUNT
} road_page_id_t;

/* The indexes may be past the ends of their lists, and then stand for the last. */
typedef struct {
    road_page_id_t page;
    int32_t scenery_row, object, colour;
} road_panel_t;

#endif
