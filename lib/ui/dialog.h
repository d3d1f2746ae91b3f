/* A question or a prompt for text, over a screen, which takes all events while it is open. */
#ifndef LIB_UI_DIALOG_H
#define LIB_UI_DIALOG_H

#include "lib/ui/list.h"

enum { DIALOG_WAITING = -1, DIALOG_CANCELLED = -2, DIALOG_CONFIRMED = 0 };

/* Zero it for one that is closed. */
typedef struct {
    bool is_open;
    bool is_typing; /* the keyboard must be told so */
    char title[256];
    char message[512];
    buttons_t buttons;
    char text[256];
    size_t capacity;   /* of the text, with its zero */
    bool is_untouched; /* so typing replaces the text */
} dialog_t;

/* The answers must outlive it. The cursor starts on the first. */
void dialog_ask(dialog_t *dialog, const char *title, const char *message,
                const char *const answers[], int32_t count);

/* `text` is offered, and may be the dialog's own, to ask again. */
void dialog_prompt(dialog_t *dialog, const char *title, const char *message, const char *text,
                   size_t capacity);

/* Returns an answer's number or one of the constants above. It closes unless it is waiting. */
int32_t dialog_handle(dialog_t *dialog, const overlay_t *overlay, const input_event_t *event);

/* Call it after all else that the screen adds. A closed one adds nothing. */
void dialog_show(overlay_t *overlay, const dialog_t *dialog);

/* Adds to a text what an event types, or erases from it. */
void text_field_handle(char *text, size_t capacity, const input_event_t *event);

#endif
