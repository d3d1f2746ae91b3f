/* Runs each job of the public API once for each of its allocations, with that one failing. Each run
 * must say so or still succeed, and leave no memory, descriptor or draft behind.
 *
 * It is a program of its own because it replaces malloc, for the C library and the others too.
 * Usage: allocation-failures SCRATCH-FOLDER [FILE-TO-READ]... */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): dladdr */
#include <chicane/chicane.h>

#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): glibc's own allocator */
void *__libc_malloc(size_t size);
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *block, size_t size);
void *__libc_memalign(size_t alignment, size_t size);
void __libc_free(void *block);
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

static long allocations, failing_allocation = -1, live_blocks;
static void *failed_realloc_caller;

static bool must_fail(void)
{
    if (allocations++ != failing_allocation)
        return false;
    errno = ENOMEM;
    return true;
}

static void *counted(void *block)
{
    live_blocks += block != NULL;
    return block;
}

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): glibc's names are reserved */
void *malloc(size_t size)
{
    return must_fail() ? NULL : counted(__libc_malloc(size));
}

void *calloc(size_t count, size_t size)
{
    return must_fail() ? NULL : counted(__libc_calloc(count, size));
}

void *aligned_alloc(size_t alignment, size_t size)
{
    return must_fail() ? NULL : counted(__libc_memalign(alignment, size));
}

void *realloc(void *block, size_t size)
{
    if (block == NULL)
        return malloc(size);
    if (!must_fail())
        return __libc_realloc(block, size);
    failed_realloc_caller = __builtin_return_address(0);
    return NULL;
}

void free(void *block)
{
    live_blocks -= block != NULL;
    __libc_free(block);
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */

/* A job returns a figure that depends on all of its work. */
typedef double job_t(const char *argument, chicane_error_t *error);

static bool is_ok(const chicane_error_t *error)
{
    return error->status == CHICANE_OK;
}

static chicane_race_t *start_race(const char *track, chicane_error_t *error)
{
    chicane_setup_t setup = chicane_default_setup();
    setup.track = track;
    setup.rival_count = 1;
    setup.players[0].is_ai = true;
    return chicane_race_create(&setup, error);
}

static double run(chicane_race_t *race, int ticks, chicane_error_t *error)
{
    chicane_car_t car = {0};
    for (; ticks > 0 && is_ok(error); ticks--)
        chicane_race_step(race, NULL, error);
    if (is_ok(error))
        chicane_car(chicane_race_state(race), 0, &car);
    return car.distance_m;
}

static double race_and_record(const char *track, chicane_error_t *error)
{
    chicane_race_t *race = start_race(track, error);
    run(race, 10, error);
    chicane_snapshot_t *snapshot = is_ok(error) ? chicane_snapshot_create(race, error) : NULL;
    run(race, 10, error);
    if (is_ok(error))
        chicane_race_restore(race, snapshot, error);
    if (is_ok(error))
        chicane_race_record(race, "race.replay", CHICANE_REPLACE, error);
    const double distance_m = run(race, 200, error);
    if (is_ok(error))
        chicane_race_end_recording(race, error);
    chicane_snapshot_destroy(snapshot);
    chicane_race_destroy(race);
    return distance_m;
}

static double verify(const char *path, chicane_error_t *error)
{
    chicane_verification_t result;
    chicane_verify(path, CHICANE_PARANOID, &result, error);
    return (double)result.last_good_tick;
}

static double read_twice(const char *path, chicane_error_t *error)
{
    double sum = 0;
    chicane_reader_t *reader = chicane_reader_open(path, error);
    for (; is_ok(error); chicane_reader_next(reader, error))
        sum += chicane_field_value(chicane_reader_state(reader), 1);
    if (error->status == CHICANE_END && chicane_reader_seek(reader, 1, error) == CHICANE_OK)
        sum += chicane_field_value(chicane_reader_state(reader), 1);
    chicane_reader_close(reader);
    return sum;
}

static double record_bodies(const char *path, chicane_error_t *error)
{
    typedef struct {
        float x;
        char name[70];
    } row_t;
    const chicane_field_t fields[] = {CHICANE_FIELD(row_t, x, CHICANE_FLOAT, "m"),
                                      CHICANE_FIELD(row_t, name, CHICANE_BYTES, NULL)};
    chicane_recorder_t *recorder =
        chicane_recorder_open(path, "body", fields, 2, CHICANE_REPLACE, error);
    for (int i = 0; i < 400; i++)
        chicane_recorder_write(recorder, i / 100, i % 100, &(row_t){(float)i, "box"}, error);
    chicane_recorder_close(recorder, error);
    return is_ok(error) ? read_twice(path, error) : 0;
}

static double draw(const char *track, chicane_error_t *error)
{
    enum { WIDTH = 64, HEIGHT = 48 };
    static uint32_t pixels[WIDTH * HEIGHT];
    double sum = 0;
    chicane_race_t *race = start_race(track, error);
    for (int32_t model = CHICANE_PC; model <= CHICANE_MEGACD && is_ok(error); model++) {
        const chicane_picture_t picture = {.model = model, .width = WIDTH, .height = HEIGHT};
        chicane_renderer_t *renderer = chicane_renderer_create(&picture, error);
        if (is_ok(error))
            chicane_render(renderer, chicane_race_state(race), pixels, error);
        for (size_t i = 0; i < sizeof pixels / sizeof *pixels; i++)
            sum += pixels[i];
        chicane_renderer_destroy(renderer);
    }
    chicane_race_destroy(race);
    return sum;
}

static int lowest_free_descriptor(void)
{
    const int descriptor = open(".", O_RDONLY);
    close(descriptor);
    return descriptor;
}

static bool has_draft(void)
{
    bool found = false;
    DIR *folder = opendir(".");
    for (const struct dirent *entry; folder != NULL && (entry = readdir(folder)) != NULL;)
        found = found || strncmp(entry->d_name, ".chicane-", strlen(".chicane-")) == 0;
    return folder == NULL || closedir(folder) != 0 || found;
}

/* If libyaml 0.2.5 cannot grow its list of nodes, its loader drops the new node's empty list of
 * items, which no caller can reach. */
static long blocks_that_libyaml_may_lose(void)
{
    Dl_info caller;
    return dladdr(failed_realloc_caller, &caller) != 0 && caller.dli_sname != NULL &&
           strcmp(caller.dli_sname, "yaml_stack_extend") == 0;
}

static void check(const char *name, job_t *job, const char *argument)
{
    chicane_error_t error;
    /* The first run lets the C library make what it keeps for good. */
    job(argument, &error);
    allocations = 0;
    const double expected = job(argument, &error);
    const long count = allocations;
    const char *problem = is_ok(&error) && count > 0 ? NULL : "it fails with enough memory";
    const int descriptor = lowest_free_descriptor();
    long failed = 0;
    for (; problem == NULL && failed < count; failed++) {
        const long blocks = live_blocks;
        allocations = 0;
        failing_allocation = failed;
        failed_realloc_caller = NULL;
        const double result = job(argument, &error);
        failing_allocation = -1;
        if (is_ok(&error) ? result != expected : error.status != CHICANE_NO_MEMORY)
            problem = "the result is wrong";
        else if (live_blocks != blocks && live_blocks != blocks + blocks_that_libyaml_may_lose())
            problem = "memory is left";
        else if (lowest_free_descriptor() != descriptor || has_draft())
            problem = "a file is left";
    }
    if (problem != NULL) {
        fprintf(stderr, "%s %s, allocation %ld of %ld: %s (%s)\n", name, argument, failed, count,
                problem, error.message);
        exit(1);
    }
    /* So that its file is whole for the next job. */
    job(argument, &error);
    fprintf(stderr, "%s %s: %ld allocations\n", name, argument, count);
}

static void write_file(const char *path, const char *text)
{
    FILE *file = fopen(path, "w");
    if (file == NULL || fputs(text, file) < 0 || fclose(file) != 0)
        exit(2);
}

int main(int argc, char *argv[])
{
    if (argc < 2 || chdir(argv[1]) != 0)
        return 2;
    write_file("log.csv", "A title\nframe;x;hash\n0;1,5;9f3a00bc\n1;2,5;9f3a00bd\n2;4;00000000\n");
    write_file("road.yaml", "name: T\nstages: [{name: A, time: 99, road: [{straight: 2000}]}]\n");
    write_file("tiles.yaml", "name: T\ntiles: [{at: [4, 20], model: start}, straight, finish]\n");
    static const char *const tracks[] = {"road.yaml", "tiles.yaml"};
    for (size_t i = 0; i < sizeof tracks / sizeof *tracks; i++) {
        check("race", race_and_record, tracks[i]);
        check("verify", verify, "race.replay");
        check("read", read_twice, "race.replay");
    }
    check("draw", draw, "road.yaml");
    check("read", read_twice, "log.csv");
    check("record", record_bodies, "bodies.replay");
    for (int i = 2; i < argc; i++)
        check("read", read_twice, argv[i]);
    return 0;
}
