/* Lists the fields of a replay, a ghost, a trace or another engine's log, with the range of each.
 *
 *     cc read.c $(pkg-config --cflags --libs chicane) -o read
 *     ./read lap.replay
 */
#include <chicane/chicane.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct {
    double low, high;
} range_t;

static void widen(range_t ranges[], const chicane_state_t *state, bool is_first)
{
    for (int32_t field = 0; field < chicane_field_count(state); field++) {
        const double value = chicane_field_value(state, field);
        range_t *range = &ranges[field];
        if (is_first || isnan(range->low) || value < range->low)
            range->low = value;
        if (is_first || isnan(range->high) || value > range->high)
            range->high = value;
    }
}

/* A file's text must not reach a terminal's controls. */
static void print_text(const char *text, int width)
{
    for (; *text != '\0' || width > 0; width--) {
        const int character = *text != '\0' ? (unsigned char)*text++ : ' ';
        putchar(character < ' ' ? '?' : character);
    }
}

int main(int argc, char *argv[])
{
    if (argc != 2) {
        fputs("Usage: read FILE\n", stderr);
        return 2;
    }
    chicane_error_t error;
    chicane_reader_t *reader = chicane_reader_open(argv[1], &error);
    if (reader == NULL) {
        fprintf(stderr, "read: %s\n", error.message);
        return 2;
    }
    const chicane_state_t *state = chicane_reader_state(reader);
    range_t *ranges = calloc((size_t)chicane_field_count(state), sizeof *ranges);
    long rows = 0;
    for (; ranges != NULL && error.status == CHICANE_OK; chicane_reader_next(reader, &error))
        widen(ranges, state, rows++ == 0);

    printf("%ld rows, to tick %lld\n", rows, (long long)chicane_tick(state));
    for (int32_t field = 0; ranges != NULL && field < chicane_field_count(state); field++) {
        print_text(chicane_field_name(state, field), 24);
        printf(" %12g to %-12g ", ranges[field].low, ranges[field].high);
        print_text(chicane_field_unit(state, field), 0);
        putchar('\n');
    }
    if (error.status != CHICANE_END)
        fprintf(stderr, "read: %s\n", ranges != NULL ? error.message : "out of memory");
    free(ranges);
    chicane_reader_close(reader);
    return error.status == CHICANE_END ? 0 : 2;
}
