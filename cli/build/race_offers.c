/* A ROM's menu gets its modes and cars from the rules that `chicane race` uses, so that a race on
 * the pad is one that the host can run again. */
#include "cli/build/race_offers.h"

#include "cli/options/media_options.h"
#include "formats/builtin/builtin.h"
#include "formats/replay/setup_codec.h"
#include "formats/track_loader/track_file.h"
#include "lib/race/request.h"
#include "ports/common/rom/race_data.h"

#include <inttypes.h>
#include <string.h>

/* A struct whose members are all numbers. */
static void print_numbers(const void *fields, size_t bytes)
{
    const int32_t *numbers = fields;
    putchar('{');
    for (size_t i = 0; i < bytes / sizeof *numbers; i++)
        printf("%" PRId32 ",", numbers[i]);
    puts("},");
}

static void print_name(const char *name)
{
    putchar('"');
    for (; *name != '\0'; name++)
        putchar(*name == '-' ? ' ' : *name);
    puts("\",");
}

/* The setup has no track. */
static bool resolve(setup_t *setup, int32_t mode, const char *car, fault_t *fault)
{
    race_request_t request = race_request_empty();
    request.mode = mode;
    request.seats[0].car = car;
    const bool ok = race_request_resolve(setup, &request, fault);
    track_free(&setup->track);
    return ok;
}

static bool print_modes(fault_t *fault)
{
    setup_t setup;
    puts(".modes = {");
    for (int32_t mode = 0; mode < MODE_COUNT; mode++) {
        if (!resolve(&setup, mode, NULL, fault))
            return false;
        putchar('{');
        print_name(mode_names[mode]);
        print_numbers(&setup.event, sizeof setup.event);
        puts("},");
    }
    puts("},");
    return true;
}

static void print_car(const char *name, const entrant_t *car)
{
    putchar('{');
    print_name(name);
    print_numbers(&car->chassis, sizeof car->chassis);
    putchar('{');
    for (size_t gear = 0; gear < MAX_GEARS; gear++)
        print_numbers(&car->gears[gear], sizeof car->gears[gear]);
    puts("},");
    print_numbers(&car->trim, sizeof car->trim);
    puts("},");
}

static bool print_cars(fault_t *fault)
{
    setup_t setup;
    int count = 0;
    int usual = 0;
    puts(".cars = {");
    for (const builtin_t *builtin = builtins; builtin->kind != NULL; builtin++) {
        if (strcmp(builtin->kind, "car") != 0)
            continue;
        if (!resolve(&setup, USUAL, builtin->name, fault))
            return false;
        print_car(builtin->name, &setup.entrants[0]);
        usual = strcmp(builtin->name, DEFAULT_CAR) == 0 ? count : usual;
        count++;
    }
    printf("},\n.car_count = %d, .usual_car = %d,\n", count, usual);
    return count <= ROM_MOST_CARS || FAIL(fault, "the menu has room for %d cars", ROM_MOST_CARS);
}

bool print_offers(fault_t *fault)
{
    puts("const rom_offers_t rom_offers = {");
    if (!print_modes(fault) || !print_cars(fault))
        return false;
    puts(".tune_names = {");
    for (int32_t tune = 0; tune <= TUNE_NONE; tune++)
        print_name(tune_names[tune]);
    puts("}};");
    return true;
}
