/* The built-in names of one kind of content, then the user's files. */
#ifndef CLI_GAME_CONTENT_LIST_H
#define CLI_GAME_CONTENT_LIST_H

#include <stddef.h>

typedef struct {
    char **names;
    size_t count, capacity;
} content_list_t;

/* `kind` is "track" or "car". The `usual` one comes first. */
content_list_t content_list_open(const char *kind, const char *usual);
void content_list_free(content_list_t *list);

#endif
