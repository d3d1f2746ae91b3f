/* A race's time as people read it. */
#ifndef FORMATS_IO_TIME_TEXT_H
#define FORMATS_IO_TIME_TEXT_H

#include <stdint.h>

typedef struct {
    char text[24];
} time_text_t;

/* "1:02.500" */
time_text_t time_text(int64_t time_ms);

#endif
