/* A growing list of numbers. */
#ifndef LIB_OUTING_NUMBERS_H
#define LIB_OUTING_NUMBERS_H

#include <stddef.h>

/* Zero it to begin. */
typedef struct {
    double *values;
    size_t count, capacity;
} number_list_t;

void number_list_add(number_list_t *list, double value);
void number_list_sort(number_list_t *list);
void number_list_free(number_list_t *list);

/* Sorts it, and gives the value that is a share of the way up, or the one just below; 0 if it is
 * empty. */
double number_list_quantile(number_list_t *list, double share);

/* Makes each the mean of those within so many places of it. */
void numbers_smooth(double values[], size_t count, size_t reach);

/* How many of some rising numbers are less than a value. */
size_t numbers_below(const double values[], size_t count, double value);

#endif
