#include "lib/outing/numbers.h"

#include "formats/io/doubles.h"
#include "formats/io/memory.h"

#include <stdlib.h>

void number_list_add(number_list_t *list, double value)
{
    list->values = memory_grow(list->values, &list->capacity, list->count + 1, sizeof value);
    list->values[list->count++] = value;
}

void number_list_free(number_list_t *list)
{
    memory_free(list->values);
    *list = (number_list_t){0};
}

void number_list_sort(number_list_t *list)
{
    if (list->count != 0)
        qsort(list->values, list->count, sizeof *list->values, compare_doubles);
}

double number_list_quantile(number_list_t *list, double share)
{
    number_list_sort(list);
    return list->count != 0 ? list->values[(size_t)((double)(list->count - 1) * share)] : 0;
}

size_t numbers_below(const double values[], size_t count, double value)
{
    size_t low = 0;
    while (low < count) {
        const size_t middle = (low + count) / 2;
        if (values[middle] < value)
            low = middle + 1;
        else
            count = middle;
    }
    return low;
}

void numbers_smooth(double values[], size_t count, size_t reach)
{
    double *sums = memory_zeroed(count + 1, sizeof *sums);
    for (size_t i = 0; i < count; i++)
        sums[i + 1] = sums[i] + values[i];
    for (size_t i = 0; i < count; i++) {
        const size_t first = i > reach ? i - reach : 0;
        const size_t end = i + reach + 1 < count ? i + reach + 1 : count;
        values[i] = (sums[end] - sums[first]) / (double)(end - first);
    }
    memory_free(sums);
}
