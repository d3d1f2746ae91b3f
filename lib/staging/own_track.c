#include "lib/staging/own_track.h"

#include "formats/io/file_paths.h"
#include "formats/io/input.h"
#include "formats/io/memory.h"
#include "formats/series/series.h"
#include "formats/track_loader/track_file.h"
#include "formats/ultimate_stunts/import.h"
#include "lib/staging/track_snapping.h"

#include <math.h>
#include <string.h>

/* A car may cut corners, fly and get lost, and still be on its own track. */
enum { NEAR_ROAD_METRES = 30, LEAST_PERCENT_NEAR = 50 };

static bool is_of_ultimate_stunts(const outing_t *outing)
{
    return strcmp(outing->origin.source, SOURCE_ULTIMATE_STUNTS) == 0;
}

/* Only the name is taken from the replay, which must not choose the folder that is read. The game
 * keeps `replays` and `tracks` side by side. */
char *own_track_find(const outing_t *outing)
{
    static const char *const folders[] = {"tracks/", "", "../tracks/"};
    const char *name = path_last_name(outing->origin.track);
    if (!is_of_ultimate_stunts(outing) || !path_has_extension(name, ".track") ||
        !path_is_file(outing->file))
        return NULL;
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        char *path = memory_format("%.*s%s%s", (int)path_folder_length(outing->file), outing->file,
                                   folders[i], name);
        if (path_is_file(path))
            return path;
        memory_free(path);
    }
    return NULL;
}

/* The game's origin is the middle of its first tile. */
static dvec3_t to_world(const staged_world_t *world, dvec3_t at)
{
    return (dvec3_t){(at.x / ULTIMATE_TILE_METRES + 0.5) * CELL_METRES,
                     at.y / ULTIMATE_STEP_METRES * LEVEL_METRES + world->lift_m,
                     (at.z / ULTIMATE_TILE_METRES + 0.5) * CELL_METRES};
}

void own_track_place(driven_path_t *path, const staged_world_t *world, const outing_t *outing)
{
    for (size_t i = 0; is_of_ultimate_stunts(outing) && i < path->count; i++)
        path->points[i] = to_world(world, path->points[i]);
}

static dvec3_t sample_in_world(const staged_world_t *world, const outing_t *outing, size_t sample)
{
    float *const *traces = outing->traces;
    return to_world(world, (dvec3_t){traces[TRACE_X][sample],
                                     traces[TRACE_Y] != NULL ? traces[TRACE_Y][sample] : 0,
                                     traces[TRACE_Z][sample]});
}

static int32_t percent_near_route(const staged_world_t *world, const outing_t *outing)
{
    double driven_m = 0;
    double near_m = 0;
    dvec3_t last = sample_in_world(world, outing, 0);
    for (size_t i = 1; i < outing->sample_count; i++) {
        const dvec3_t at = sample_in_world(world, outing, i);
        const double step_m = dvec3_distance(last, at);
        if (step_m < NEAR_ROAD_METRES / 3.0)
            continue;
        driven_m += step_m;
        near_m += route_distance_from_m(&world->track.world, at) < NEAR_ROAD_METRES ? step_m : 0;
        last = at;
    }
    return driven_m > 0 ? (int32_t)(100 * near_m / driven_m) : 100;
}

/* The start settles the heights, which an import counts from the lowest land. */
static bool fit_to_track(staged_world_t *world, const char *path, const outing_t *outing,
                         fault_t *fault)
{
    const world_t *tiles = &world->track.world;
    const tile_t *start = &tiles->tiles[tiles->pieces[0].tile];
    const dvec3_t first = sample_in_world(world, outing, 0);
    const double x = floor(first.x / CELL_METRES);
    const double z = floor(first.z / CELL_METRES);
    /* A long grid reaches back into the next tile. */
    if (fabs(x - start->x) + fabs(z - start->z) > 1)
        return FAIL(fault,
                    "%s: does not fit %s, which names '%s': the car starts in cell %.0f,%.0f, and "
                    "this track's start is at %d,%d",
                    input_name(path), outing->file, outing->origin.track, x, z, start->x, start->z);
    world->lift_m =
        (double)start->height * HEIGHT_UNIT / METRE - round(first.y / LEVEL_METRES) * LEVEL_METRES;
    const int32_t percent = percent_near_route(world, outing);
    return percent >= LEAST_PERCENT_NEAR ||
           FAIL(fault,
                "%s: does not fit %s, which names '%s': only %d%% of the drive is near this "
                "track's roads",
                input_name(path), outing->file, outing->origin.track, (int)percent);
}

bool own_track_open(staged_world_t *world, const char *path, const outing_t *outing, fault_t *fault)
{
    if (!is_of_ultimate_stunts(outing))
        return FAIL(fault, "%s: is no replay of Ultimate Stunts, and --track is only for those",
                    outing->file);
    *world = (staged_world_t){outing->file, .is_own_track = true};
    const bool ok = track_file_load(&world->track, path, fault) &&
                    (track_is_stunt(&world->track) ||
                     FAIL(fault, "%s: does not fit %s: it is a road, and no stunt track",
                          input_name(path), outing->file)) &&
                    fit_to_track(world, path, outing, fault);
    if (!ok)
        staged_world_free(world);
    return ok;
}
