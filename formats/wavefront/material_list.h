/* The `materials` of a track file, which give paints to those of an OBJ file. */
#ifndef FORMATS_WAVEFRONT_MATERIAL_LIST_H
#define FORMATS_WAVEFRONT_MATERIAL_LIST_H

#include "formats/wavefront/obj_model.h"

enum { MAX_LISTED_MATERIALS = 64, MAX_MATERIAL_NAME_BYTES = 63 };

/* The others need a list that has passed this. */
bool obj_list_check(value_t materials, bool (*check_paint)(value_t paint));

/* Refuses an entry that the file does not use. */
bool obj_model_has_listed(const obj_model_t *model, value_t materials);

/* Its node is NULL if the material is not listed. */
value_t obj_listed_paint(value_t materials, const char *name_in_file);

#endif
