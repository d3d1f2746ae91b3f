/* The outings of any number of files, with their laps measured along the same courses. */
#ifndef LIB_OUTING_OUTING_SET_H
#define LIB_OUTING_OUTING_SET_H

#include "lib/outing/outing.h"

enum { MAX_OUTINGS = 1000 };

/* What the user says of how to find laps. Zero it for the defaults. */
typedef struct {
    log_choices_t choices;
    geo_line_t line;
    bool ignores_marks;                   /* and the file's own start line */
    void (*warn)(const fault_t *warning); /* or NULL */
} lap_settings_t;

/* A copy that reads one car of a file; or the usual one, for OWN_CAR. */
lap_settings_t lap_settings_for_car(const lap_settings_t *settings, int32_t car);
void lap_settings_warn(const lap_settings_t *settings, const fault_t *warning);

/* The option behind the first that is not the default, or NULL. */
const char *lap_settings_first_given(const lap_settings_t *settings);

/* Refuses settings that only a log has a use for. */
bool lap_settings_suit_race(const lap_settings_t *settings, const char *name, fault_t *fault);

/* Zero it to begin. */
typedef struct {
    outing_t **outings;
    size_t count, capacity;
    course_t **courses; /* in the order in which they were first driven */
    size_t course_count, course_capacity;
} outing_set_t;

/* Reads a file and finds its laps. It refuses one of another circuit than the first, naming both.
 * An incomplete file is added, and leaves a fault. A file with no lap is no error. */
bool outing_set_add(outing_set_t *set, const char *path, const lap_settings_t *settings,
                    fault_t *fault);

/* The same for a source that is open, which it takes over. */
bool outing_set_adopt(outing_set_t *set, log_source_t *source, const lap_settings_t *settings,
                      fault_t *fault);

/* Takes over a ghost from the heap, as the only outing of an empty set. */
void outing_set_of_ghost(outing_set_t *set, ghost_t *ghost);

/* Once all are added, finds the courses, and each lap's distances and sectors. */
void outing_set_measure(outing_set_t *set);

void outing_set_free(outing_set_t *set);

#endif
