/* Adds items to a scene's HUD. Positions and sizes are in pixels of a picture 224 high. */
#ifndef ENGINE_SCENE_HUD_DRAW_H
#define ENGINE_SCENE_HUD_DRAW_H

#include "engine/scene/shot.h"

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
} phrase_t;

/* Each appends to a phrase, and stops at its end. */
void phrase_add(phrase_t *phrase, const char *text);
void phrase_add_number(phrase_t *phrase, int32_t number, int32_t least_digits);
void phrase_add_time(phrase_t *phrase, millis_t time);
void phrase_add_gap(phrase_t *phrase, millis_t gap); /* +1.250 */
void phrase_add_name(phrase_t *phrase, const char *name, int32_t most_characters);

/* The gap to the first ghost at the last split, after a space; or nothing. */
void phrase_add_split_gap(phrase_t *phrase, const shot_t *shot);

/* Text aligned to its anchor's side. It returns the item, or NULL if the HUD is full. */
hud_item_t *hud_text(scene_t *scene, int32_t anchor, int32_t x, int32_t y, int32_t size,
                     hud_ink_t ink, const char *text);

/* A line of no length is a dot. These take HUD_PIXEL units, for finer placing. */
void hud_line(scene_t *scene, int32_t anchor, const int32_t ends[4], int32_t width, hud_ink_t ink);
void hud_bar(scene_t *scene, int32_t anchor, const int32_t corners[4], hud_ink_t ink);

/* The route map, or a bar of progress where there are no forks. */
void hud_add_map(scene_t *scene, const shot_t *shot);

void hud_add_gaps(scene_t *scene, const shot_t *shot);
void hud_add_name_tag(scene_t *scene, const phantom_t *phantom, const sprite_t *car);

/* Start lights, banners and warnings. */
void hud_add_messages(scene_t *scene, const shot_t *shot);

#endif
