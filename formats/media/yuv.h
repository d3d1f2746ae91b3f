/* Pictures as video encoders take them: BT.709, limited range, 4:2:0. */
#ifndef FORMATS_MEDIA_YUV_H
#define FORMATS_MEDIA_YUV_H

#include "engine/art/picture_buffer.h"

#include <stddef.h>

typedef struct {
    uint8_t *luma, *blue, *red;
    size_t luma_stride, chroma_stride; /* bytes from one row to the next */
} yuv_t;

/* The picture's width and height must be even. Chroma is the mean of each block of 2x2. */
void yuv_convert(const yuv_t *yuv, const picture_t *picture);

/* A row of a picture with alpha, as ten bits each of luma, blue, red and alpha. */
void yuva_convert_row(uint16_t *const planes[4], const colour_t pixels[], size_t width);

#endif
