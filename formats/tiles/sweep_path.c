#include "formats/tiles/sweep_path.h"

#include "formats/io/doubles.h"

#include <math.h>

static const dvec3_t upward = {0, 1, 0};

/* A library's sine may differ in its last bit from another's. */
static double sine_of(double turns)
{
    const double angle = 2 * M_PI * (turns - floor(turns + 0.5));
    double term = angle;
    double sum = 0;
    for (int power = 1; power < 27; power += 2) {
        sum += term;
        term *= -angle * angle / ((power + 1) * (power + 2));
    }
    return sum;
}

static double cosine_of(double turns)
{
    return sine_of(turns + 0.25);
}

/* Constant acceleration until `ramp`, and then constant speed. */
static double ease_in(double share, double ramp)
{
    return (share < ramp ? share * share / (2 * ramp) : share - ramp / 2) / (1 - ramp / 2);
}

static double eased(int ease, double share)
{
    if (ease == EASE_BOTH)
        return share < 0.5 ? ease_in(2 * share, 0.7) / 2 : 1 - ease_in(2 - 2 * share, 0.7) / 2;
    return ease == EASE_START ? ease_in(share, 0.25) : share;
}

static bool read_form(path_step_t *step, value_t item)
{
    static const char *const forms[PATH_FORM_COUNT] = {"straight", "right", "left", "loop"};
    int given = 0;
    for (path_form_t form = 0; form < PATH_FORM_COUNT; form++) {
        const value_t size = value_at(item, forms[form]);
        int32_t scaled = 0;
        if (!value_number(size, 1, 360, 1000, &scaled))
            return false;
        if (size.node != NULL) {
            given++;
            step->form = form;
            step->size = scaled / 1000.0;
        }
    }
    return given == 1 ||
           REFUSE(item, "a step needs exactly one of 'straight', 'right', 'left' and 'loop'");
}

bool path_read_step(path_step_t *step, value_t item)
{
    static const char *const keys[] = {"straight", "right",   "left", "loop", "radius",
                                       "shift",    "climb",   "ease", "bank", "twist",
                                       "section",  "becomes", NULL};
    static const char *const eases[] = {"none", "start", "both", NULL};
    const value_t bank = value_at(item, "bank");
    int32_t radius = 32000;
    if (!value_has_only(item, keys) || !read_form(step, item) ||
        !value_number(value_at(item, "radius"), 4, 1000, 1000, &radius) ||
        !value_metres(value_at(item, "shift"), &step->shift) ||
        !value_metres(value_at(item, "climb"), &step->climb) ||
        !value_choice(value_at(item, "ease"), eases, &step->ease) ||
        !value_metres(value_at(item, "twist"), &step->twist))
        return false;
    if (value_at(item, "radius").node != NULL && step->form != PATH_RIGHT &&
        step->form != PATH_LEFT)
        return REFUSE(value_at(item, "radius"), "'radius' is for a step that turns left or right");
    step->radius = radius / 1000.0;
    if (value_count(bank) > 2)
        return REFUSE(bank, "bank should be an angle, or [at the start, at the end]");
    for (size_t end = 0; end < 2 && value_count(bank) > 0; end++) {
        if (!value_metres(value_item(bank, end % value_count(bank)), &step->banks[end]))
            return false;
    }
    return true;
}

static dvec3_t heading_at(const path_step_t *step, double share)
{
    if (step->form != PATH_RIGHT && step->form != PATH_LEFT)
        return step->heading;
    const double turns = (step->form == PATH_RIGHT ? share : -share) * step->size / 360;
    return dvec3_move(dvec3_move((dvec3_t){0}, step->heading, cosine_of(turns)),
                      dvec3_cross(step->heading, upward), sine_of(turns));
}

/* Without its right, its normal or its banking. */
static path_frame_t unbanked_frame(const path_step_t *step, double share)
{
    const dvec3_t right = dvec3_cross(heading_at(step, share), upward);
    const double radius = step->form == PATH_RIGHT ? step->radius : -step->radius;
    path_frame_t frame = {.up = upward};
    if (step->form == PATH_STRAIGHT) {
        frame.at = dvec3_move(step->start, step->heading, step->size * share);
    } else if (step->form == PATH_LOOP) {
        frame.up = dvec3_move((dvec3_t){0, cosine_of(share), 0}, step->heading, -sine_of(share));
        frame.at = dvec3_move(dvec3_move(step->start, upward, step->size), frame.up, -step->size);
    } else {
        frame.at = dvec3_move(dvec3_move(step->start, dvec3_cross(step->heading, upward), radius),
                              right, -radius);
    }
    if (step->twist != 0) {
        const double turns = step->twist > 0 ? eased(EASE_BOTH, share) : -eased(EASE_BOTH, share);
        frame.up = dvec3_move((dvec3_t){0, cosine_of(turns), 0}, right, -sine_of(turns));
        frame.at = dvec3_move(dvec3_move(frame.at, upward, fabs(step->twist)), frame.up,
                              -fabs(step->twist));
    }
    frame.at = dvec3_move(frame.at, right, step->shift * smoothstep(share));
    frame.at.y += step->climb * eased(step->ease, share);
    return frame;
}

path_frame_t path_frame_at(const path_step_t *step, double share)
{
    const double epsilon = 1.0 / 8192;
    path_frame_t frame = unbanked_frame(step, share);
    const dvec3_t along = dvec3_unit(dvec3_move(unbanked_frame(step, share + epsilon).at,
                                                unbanked_frame(step, share - epsilon).at, -1));
    const dvec3_t right = dvec3_unit(step->form == PATH_LOOP ? dvec3_cross(step->heading, upward)
                                                             : dvec3_cross(along, frame.up));
    const double bank =
        (step->banks[0] + (step->banks[1] - step->banks[0]) * smoothstep(share)) / 360;
    frame.right =
        dvec3_move(dvec3_move((dvec3_t){0}, right, cosine_of(bank)), frame.up, -sine_of(bank));
    frame.up =
        dvec3_move(dvec3_move((dvec3_t){0}, frame.up, cosine_of(bank)), right, sine_of(bank));
    frame.normal = dvec3_cross(frame.right, along);
    if (dvec3_dot(frame.normal, frame.normal) < 1e-6)
        frame.normal = frame.up;
    return frame;
}

path_step_t path_next_step(const path_step_t *step)
{
    return (path_step_t){unbanked_frame(step, 1).at, .heading = heading_at(step, 1)};
}

int32_t path_facets(const path_step_t *step, int mesh)
{
    const bool is_fine = mesh == MESH_FINE;
    if (step->form == PATH_LOOP)
        return is_fine ? 60 : 12;
    if (step->twist != 0)
        return is_fine ? 56 : 12;
    if (step->form != PATH_STRAIGHT)
        return is_fine ? 2 * (int32_t)ceil(fmax(step->size / 12, step->size * step->radius / 800))
                       : (int32_t)ceil(step->size / (step->radius > 48 ? 18 : 30));
    const bool is_curved =
        step->shift != 0 || step->ease != EASE_NONE || step->banks[0] != step->banks[1];
    if (!is_fine)
        return is_curved ? 4 : (int32_t)ceil(step->size / CELL_METRES);
    return 2 * (int32_t)ceil(step->size / (is_curved ? 8 : 16));
}
