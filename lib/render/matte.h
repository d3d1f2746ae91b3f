/* Transparency from a model that draws only opaque pictures. What it draws over black is each
 * colour times its alpha, and how much lighter that is over white is what shows through. */
#ifndef LIB_RENDER_MATTE_H
#define LIB_RENDER_MATTE_H

#include "lib/render/overlay.h"

typedef struct {
    picture_t over_black, over_white;
} matte_t;

/* It begins transparent. */
matte_t matte_create(int32_t width, int32_t height);
void matte_clear(matte_t *matte);
void matte_free(matte_t *matte);

/* Draws what has been added to an overlay, which is then forgotten. */
void matte_add(matte_t *matte, overlay_t *overlay, ratio_t opacity);

/* Gives the same over a matte, which stays as it is, with straight alpha in each top byte. */
void matte_resolve(const picture_t *result, const matte_t *matte, overlay_t *overlay);

#endif
