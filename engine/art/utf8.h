#ifndef ENGINE_ART_UTF8_H
#define ENGINE_ART_UTF8_H

#include "engine/math/units.h"

enum { UTF8_INVALID = -1 };

/* Returns the character at `*text` and moves past it, or UTF8_INVALID and moves one byte. */
int32_t utf8_next(const char **text);

#endif
