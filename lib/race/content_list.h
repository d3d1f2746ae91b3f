/* The tracks or the cars that a menu offers: those that are built in, and then the user's files. */
#ifndef LIB_RACE_CONTENT_LIST_H
#define LIB_RACE_CONTENT_LIST_H

#include "engine/state/setup.h"

typedef struct {
    char *name;                     /* a built-in one, or a path */
    char title[MAX_NAME_BYTES + 1]; /* as the file calls itself; a second of one name has (2) */
} content_t;

typedef struct {
    content_t *items;
    size_t count, capacity;
} content_list_t;

/* `kind` is "track" or "car". The `usual` one comes first. */
content_list_t content_list_open(const char *kind, const char *usual);
void content_list_free(content_list_t *list);

/* Adds one unless another has its title. */
void content_list_add_if_new(content_list_t *list, const char *name, const char *title);

/* The index of the one with a name or a path; or else 0. */
int32_t content_list_find(const content_list_t *list, const char *name);

#endif
