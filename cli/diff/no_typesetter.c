/* Takes the place of the library's, so that diff and replay start without loading the font
 * libraries. */
#include "lib/render/typesetter.h"

typesetter_t *typesetter_create(int32_t width, int32_t height, bool is_for_console)
{
    (void)width;
    (void)height;
    (void)is_for_console;
    return NULL;
}

void typesetter_free(typesetter_t *typesetter)
{
    (void)typesetter;
}
