/* Text and lines over a picture, in the HUD's style: for menus, the seek bar and maps. */
#ifndef LIB_RENDER_OVERLAY_H
#define LIB_RENDER_OVERLAY_H

#include "engine/art/picture_buffer.h"
#include "engine/hud/draw.h"
#include "formats/io/fault.h"

enum { WHOLE_WIDTH = INT16_MAX };

typedef struct {
    scene_t *scene; /* add to it with engine/hud/draw.h */
    /* The picture is darkened first: so far from the left, and in a square at the top right. Both
     * are in the HUD's pixels. */
    int32_t dimmed_width, dimmed_corner;
    picture_t picture;
    void *workspace;
} overlay_t;

overlay_t overlay_open(void);
void overlay_close(overlay_t *overlay);

/* As hud_text, but formatted, and with `x` at its left (-1), middle (0) or right (1). */
void overlay_text(overlay_t *overlay, int32_t anchor, int32_t align, int32_t x, int32_t y,
                  int32_t size, hud_ink_t ink, const char *format, ...) PRINTF_LIKE(8, 9);

/* Returns a picture with what has been added, which is then forgotten. It lasts until the next. */
const picture_t *overlay_draw(overlay_t *overlay, const picture_t *under);

#endif
