/* The models that a stunt track could use, in groups by what they are. */
#ifndef LIB_EDITOR_PALETTE_H
#define LIB_EDITOR_PALETTE_H

#include "formats/tiles/model_library.h"

typedef enum {
    PIECES_ROADS,
    PIECES_JUNCTIONS,
    PIECES_BRIDGES,
    PIECES_BANKS,
    PIECES_STUNTS,
    PIECES_LAND,
    PIECES_SCENERY,
    PIECES_OWN,
    PIECE_GROUP_COUNT
} piece_group_t;

typedef struct {
    model_library_t library;
    const parsed_model_t *pieces[MAX_LIBRARY_MODELS]; /* group by group */
    int32_t firsts[PIECE_GROUP_COUNT + 1];            /* the last is how many there are */
} piece_palette_t;

/* `track` is needed only during the call. A model with a mistake in it is left out. */
piece_palette_t *piece_palette_open(value_t track);
void piece_palette_close(piece_palette_t *palette);

static inline int32_t piece_palette_count(const piece_palette_t *palette)
{
    return palette->firsts[PIECE_GROUP_COUNT];
}

piece_group_t piece_palette_group(const piece_palette_t *palette, int32_t piece);

/* Returns -1 if it has none of that name. */
int32_t piece_palette_find(const piece_palette_t *palette, const char *name);

#endif
