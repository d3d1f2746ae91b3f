/* Text that keeps within a rectangle. A character is as wide as its size. */
#ifndef LIB_UI_LABEL_H
#define LIB_UI_LABEL_H

#include "lib/render/overlay.h"

enum { TEXT_SMALL = 4, TEXT_USUAL = 5, TEXT_LARGE = 7 };

/* For what is disabled or matters less, yet must be read on a panel. */
#define INK_GREY ((hud_ink_t){0xA4B0D8, 0x7C88B4})

typedef struct {
    int32_t size;
    hud_ink_t ink;
    int32_t align; /* HUD_LEFT, HUD_MIDDLE or HUD_RIGHT */
} label_style_t;

int32_t label_width(const char *text, int32_t size);

/* One line, midway down the rectangle. If it is too long it ends in two dots. */
void label_show(overlay_t *overlay, hud_rect_t rect, label_style_t style, const char *format, ...)
    PRINTF_LIKE(4, 5);

/* Lines from the top, each `size` + 3 high, broken at spaces and newlines. Returns their height. */
int32_t label_show_wrapped(overlay_t *overlay, hud_rect_t rect, label_style_t style,
                           const char *text);
int32_t label_line_count(const char *text, int32_t width, int32_t size);

/* Where a text's last few characters begin. */
const char *text_tail(const char *text, int32_t characters);

#endif
