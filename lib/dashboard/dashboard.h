/* An outing's instruments on a transparent ground, to lay over footage. One whose channel the
 * outing lacks is left out. */
#ifndef LIB_DASHBOARD_DASHBOARD_H
#define LIB_DASHBOARD_DASHBOARD_H

#include "engine/art/picture_buffer.h"
#include "lib/outing/outing.h"

typedef struct dashboard dashboard_t;

/* The delta is to the rival's best lap; that may be the outing itself. Both must outlive it. */
dashboard_t *dashboard_create(const outing_t *outing, const outing_t *rival, int32_t width,
                              int32_t height, bool uses_mph);
void dashboard_free(dashboard_t *dashboard);

/* The picture has alpha, depends on the time alone, and lasts until the next. */
const picture_t *dashboard_draw(dashboard_t *dashboard, double time_s);

#endif
