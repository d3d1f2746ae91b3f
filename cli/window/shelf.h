/* The built-in names of one kind of content, then the user's files. */
#ifndef CLI_WINDOW_SHELF_H
#define CLI_WINDOW_SHELF_H

#include <stddef.h>

typedef struct {
    char **names;
    size_t count, capacity;
} shelf_t;

shelf_t shelf_of_tracks(void);
shelf_t shelf_of_cars(void);
void shelf_free(shelf_t *shelf);

#endif
