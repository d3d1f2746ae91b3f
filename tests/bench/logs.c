/* Makes up a log of 400 bodies that swing smoothly, each at its own rates.
 * Usage: logs FRAMES float|double DIGITS, to print it as CSV;
 *        logs FRAMES float|double record FILE, to record it and print the CPU nanoseconds a value.
 */
#include <chicane/chicane.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { BODIES = 400, FIELDS = 6 };

static const char *const names[FIELDS] = {"x", "y", "angle", "vx", "vy", "spin"};

/* The last three are the rates of the first three. */
static double value_at(long frame, int body, int field)
{
    const int axis = field % 3;
    const double rate = 0.5 + (body * 7 + axis * 13) % 31 / 12.0;
    const double size = 1 + (body * 11 + axis * 5) % 23;
    const double phase = rate * (double)frame / 60 + body + axis;
    return field < 3 ? body % 20 + size * sin(phase) : size * rate * cos(phase);
}

static void print_csv(long frames, bool is_float, int digits)
{
    printf("frame,body");
    for (int field = 0; field < FIELDS; field++)
        printf(",%s", names[field]);
    for (long row = 0; row < frames * BODIES; row++) {
        printf("\n%ld,%ld", row / BODIES, row % BODIES);
        for (int field = 0; field < FIELDS; field++) {
            const double value = value_at(row / BODIES, (int)(row % BODIES), field);
            printf(",%.*g", digits, is_float ? (float)value : value);
        }
    }
    putchar('\n');
}

/* The values are made first, so that only recording is timed, on both of its threads. */
static int record(long frames, bool is_float, const char *path)
{
    const size_t size = is_float ? sizeof(float) : sizeof(double);
    const long count = frames * BODIES * FIELDS;
    char *values = calloc((size_t)count, size);
    if (values == NULL)
        return 2;
    for (long i = 0; i < count; i++) {
        const double value =
            value_at(i / FIELDS / BODIES, (int)(i / FIELDS % BODIES), (int)(i % FIELDS));
        memcpy(values + (size_t)i * size, is_float ? (const void *)&(float){(float)value} : &value,
               size);
    }
    chicane_field_t fields[FIELDS];
    for (size_t i = 0; i < FIELDS; i++)
        fields[i] = (chicane_field_t){names[i], is_float ? CHICANE_FLOAT : CHICANE_DOUBLE, NULL,
                                      i * size, size};
    chicane_error_t error;
    const clock_t start = clock();
    chicane_recorder_t *recorder =
        chicane_recorder_open(path, "body", fields, FIELDS, CHICANE_REPLACE, &error);
    for (long row = 0; row < frames * BODIES; row++)
        chicane_recorder_write(recorder, row / BODIES, row % BODIES,
                               values + (size_t)row * FIELDS * size, NULL);
    const chicane_status_t status = chicane_recorder_close(recorder, &error);
    printf("%.1f\n", (double)(clock() - start) / CLOCKS_PER_SEC * 1e9 / (double)count);
    fputs(error.message, stderr);
    free(values);
    return status != CHICANE_OK;
}

int main(int argc, char *argv[])
{
    if (argc != 4 && argc != 5)
        return 2;
    const long frames = strtol(argv[1], NULL, 10);
    const bool is_float = strcmp(argv[2], "float") == 0;
    if (argc == 5)
        return record(frames, is_float, argv[4]);
    print_csv(frames, is_float, (int)strtol(argv[3], NULL, 10));
    return 0;
}
