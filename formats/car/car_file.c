#include "formats/car/car_file.h"

#include "engine/art/catalogue.h"
#include "formats/builtin/builtin.h"

static const double per_kmh = 2048.0 / 27;
static const double per_mps2 = 65536.0 / 225;

static bool is_body(int32_t id)
{
    return art_describe(id)->role == ROLE_BODY;
}

static bool read_gears(entrant_t *entrant, value_t gears)
{
    static const char *const keys[] = {"top_kmh", "pull_mps2", NULL};
    const size_t count = value_count(gears);
    if (count < 1 || count > MAX_GEARS)
        return REFUSE(gears, "a car has from 1 to %d gears", MAX_GEARS);
    entrant->chassis.gear_count = (number_t)count;
    for (size_t i = 0; i < count; i++) {
        const value_t item = value_item_as(gears, i, "a gear");
        gear_t *gear = &entrant->gears[i];
        if (!value_has_only(item, keys) || !value_requires(item, "top_kmh") ||
            !value_requires(item, "pull_mps2") ||
            !value_number(value_at(item, "top_kmh"), 20, 399, per_kmh, &gear->top_speed) ||
            !value_number(value_at(item, "pull_mps2"), 1, 39, per_mps2, &gear->pull))
            return false;
        if (i > 0 && gear->top_speed <= entrant->gears[i - 1].top_speed)
            return REFUSE(item, "each gear's top_kmh must be above that of the one before");
    }
    return true;
}

static bool read_car(entrant_t *entrant, value_t car)
{
    static const char *const keys[] = {
        "name",         "body",         "paint",        "gears",   "brakes_mps2",
        "steering_kmh", "grip_percent", "off_road_kmh", "mass_kg", NULL};
    const char *name = "";
    uint16_t body = ART_ROADSTER;
    colour_t paint = 0xD8202A;
    *entrant = (entrant_t){.chassis = {.brakes = MPS2(30),
                                       .steering = KMH(64),
                                       .grip = PERCENT(85),
                                       .off_road_speed = KMH(95),
                                       .mass = 1400}};
    chassis_t *chassis = &entrant->chassis;
    if (!value_has_only(car, keys) || !value_requires(car, "name") ||
        !value_requires(car, "gears") ||
        !value_text(value_at(car, "name"), MAX_NAME_BYTES, &name) ||
        !value_art(value_at(car, "body"), is_body, &body) ||
        !value_colour(value_at(car, "paint"), &paint) ||
        !read_gears(entrant, value_at(car, "gears")) ||
        !value_number(value_at(car, "brakes_mps2"), 5, 60, per_mps2, &chassis->brakes) ||
        !value_number(value_at(car, "steering_kmh"), 20, 120, per_kmh, &chassis->steering) ||
        !value_number(value_at(car, "grip_percent"), 20, 180, ONE / 100.0, &chassis->grip) ||
        !value_number(value_at(car, "off_road_kmh"), 20, 200, per_kmh, &chassis->off_road_speed) ||
        !value_number(value_at(car, "mass_kg"), 300, 20000, 1, &chassis->mass))
        return false;
    snprintf(entrant->model, sizeof entrant->model, "%s", name);
    entrant->trim = (trim_t){.body = body, .paint = (number_t)paint};
    return true;
}

bool car_file_load(entrant_t *entrant, const char *name_or_path, fault_t *fault)
{
    document_t document;
    if (!content_open(&document, "car", name_or_path, fault))
        return false;
    const bool ok = read_car(entrant, document_root(&document, "a car"));
    document_close(&document);
    return ok;
}
