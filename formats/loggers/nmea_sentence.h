/* One sentence of NMEA 0183, and what it says of a fix. */
#ifndef FORMATS_LOGGERS_NMEA_SENTENCE_H
#define FORMATS_LOGGERS_NMEA_SENTENCE_H

#include <stdbool.h>
#include <stddef.h>

typedef enum { NMEA_RMC, NMEA_GGA, NMEA_GLL, NMEA_VTG, NMEA_OTHER } nmea_kind_t;

typedef struct {
    const char *text; /* after the $ */
    size_t size;      /* up to the *, or else the next $ or the line's end */
    nmea_kind_t kind;
    bool has_checksum;
    bool is_sound; /* it has a name and only printable ASCII, and any checksum is right */
} nmea_sentence_t;

typedef enum {
    NMEA_LATITUDE,  /* degrees north */
    NMEA_LONGITUDE, /* degrees east */
    NMEA_SPEED,     /* knots */
    NMEA_COURSE,    /* degrees from true north */
    NMEA_ALTITUDE,  /* m */
    NMEA_SATELLITES,
    NMEA_HDOP,
    NMEA_VALUE_COUNT,
} nmea_value_t;

/* Each number is NaN where the sentence does not give it. */
typedef struct {
    bool is_void;
    double time_s; /* since midnight */
    double day;    /* since 1970 */
    double values[NMEA_VALUE_COUNT];
} nmea_fix_t;

/* The sentence that starts at a $. */
nmea_sentence_t nmea_sentence_at(const char *start);

/* Fails if its fields are not those of its kind, which must not be NMEA_OTHER. */
bool nmea_sentence_read(const nmea_sentence_t *sentence, nmea_fix_t *fix);

#endif
