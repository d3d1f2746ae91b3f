/* The sections of a .vbo that come before its rows. */
#ifndef FORMATS_LOGGERS_VBO_HEADER_H
#define FORMATS_LOGGERS_VBO_HEADER_H

#include "formats/loggers/text_readers.h"

/* Two points, as the file spells them. */
typedef struct {
    bool is_start;
    double numbers[4];
} vbo_gate_t;

typedef struct {
    log_channel_t *columns;
    size_t column_count;
    vbo_gate_t gates[MAX_SECTORS];
    size_t gate_count;
    size_t line_count; /* up to and with [data] */
} vbo_header_t;

/* Free the header even if it fails. */
bool vbo_header_read(vbo_header_t *header, origin_t *origin, line_reader_t *lines, fault_t *fault);
void vbo_header_free(vbo_header_t *header);

/* Gives the start line and the splits. Writers differ on the order, the sign and the unit of their
 * numbers, so the reading is the one that comes nearest to a place on the path. */
void vbo_header_place_gates(const vbo_header_t *header, geo_point_t on_path, lap_marks_t *laps);

/* A number as a .vbo spells it. */
bool vbo_read_number(const char *text, double *number);

#endif
