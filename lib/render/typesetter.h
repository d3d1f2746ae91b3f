/* Makes images of the HUD's texts that our own font cannot show, in the system's fonts. No font is
 * looked for until there is such a text. Each thread has its own. */
#ifndef LIB_RENDER_TYPESETTER_H
#define LIB_RENDER_TYPESETTER_H

#include "engine/scene/scene.h"

/* For the PC model's pictures of this size; or for a console's, where small text is made larger. */
typesetter_t *typesetter_create(int32_t width, int32_t height, bool is_for_console);
void typesetter_free(typesetter_t *typesetter);

#endif
