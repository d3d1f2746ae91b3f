/* Occlusion culling. Painting goes from back to front, so a street would be mostly overdraw. Large
 * near objects first record their solid boxes, and the rest skip those. */
#ifndef PORTS_32X_MODEL_OCCLUSION_H
#define PORTS_32X_MODEL_OCCLUSION_H

#include "ports/32x/model/art.h"

enum { MOST_OCCLUDERS = 24, SPRITE_OCCLUDERS = 3 };

/* A solid box on the screen. Its edges are even, so it splits no word and no pair of lines. */
typedef struct {
    int32_t left, top, right, end;
} occluder_t;

/* From front to back. */
typedef struct {
    occluder_t occluders[MOST_OCCLUDERS];
    int32_t count;
} occluder_list_t;

/* The occluders that hide most of one bitmap. */
typedef struct {
    uint8_t occluders[SPRITE_OCCLUDERS], count;
} occluder_choice_t;

/* Large and mostly solid, so it has nothing thin to lose. */
bool occlusion_is_bulky(const placed_bitmap_t *placed);

/* Adds an opaque bitmap's solid box, if that is worth testing others against. */
void occlusion_add(occluder_list_t *list, const placed_bitmap_t *placed);

/* The line from which one occluder, such as a dashboard, hides all the rest of the screen. */
int32_t occlusion_floor_line(const occluder_list_t *list);

/* Returns false if one occluder hides the whole bitmap. */
bool occlusion_test(occluder_choice_t *occluders, const occluder_list_t *list,
                    const placed_bitmap_t *placed);

#endif
