/* Adds items to a scene's HUD. Positions and sizes are in pixels of a picture 224 high. */
#ifndef ENGINE_HUD_DRAW_H
#define ENGINE_HUD_DRAW_H

#include "engine/scene/frame_spec.h"

enum { HUD_LEFT = -1, HUD_MIDDLE = 0, HUD_RIGHT = 1, HUD_MARGIN = 12 };

/* The colours at the top and the bottom of an item. */
typedef struct {
    colour_t top, bottom;
} hud_ink_t;

#define INK_WHITE ((hud_ink_t){0xFFFFFF, 0xC4DCFF})
#define INK_GOLD ((hud_ink_t){0xFFF45A, 0xFF9A14})
#define INK_RED ((hud_ink_t){0xFF8A6A, 0xF01428})
#define INK_GREEN ((hud_ink_t){0xB4FF6A, 0x14C846})
#define INK_CYAN ((hud_ink_t){0xB4FAFF, 0x28B4FF})
#define INK_DIM ((hud_ink_t){0x5A6488, 0x3C4464})

typedef struct {
    char text[HUD_TEXT_BYTES];
    size_t length;
} hud_string_t;

/* Each appends to a string, and stops at its end. */
void hud_string_add(hud_string_t *string, const char *text);
void hud_string_add_number(hud_string_t *string, int32_t number, int32_t least_digits);
void hud_string_add_time(hud_string_t *string, millis_t time);
void hud_string_add_gap(hud_string_t *string, millis_t gap); /* +1.250 */
void hud_string_add_name(hud_string_t *string, const char *name, int32_t most_characters);

/* The gap to the first ghost at the last split, after a space; or nothing. */
void hud_string_add_split_gap(hud_string_t *string, const frame_spec_t *spec);

/* Text aligned to its anchor's side. It returns the item, or NULL if the HUD is full. */
hud_item_t *hud_text(scene_t *scene, int32_t anchor, int32_t x, int32_t y, int32_t size,
                     hud_ink_t ink, const char *text);

/* A line of no length is a dot. These take HUD_PIXEL units, for finer placing. */
void hud_line(scene_t *scene, int32_t anchor, const int32_t ends[4], int32_t width, hud_ink_t ink);
void hud_bar(scene_t *scene, int32_t anchor, const int32_t corners[4], hud_ink_t ink);

#endif
