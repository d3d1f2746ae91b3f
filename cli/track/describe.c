/* `track list` and `track check`. */
#include "cli/output/message.h"
#include "cli/output/print_values.h"
#include "cli/track/commands.h"
#include "engine/math/rotation.h"
#include "engine/state/drivetrain.h"
#include "engine/stunt/route.h"
#include "formats/builtin/builtin.h"
#include "formats/car/car_file.h"
#include "formats/io/user_text.h"
#include "formats/objects/object_list.h"
#include "formats/track/track_name.h"
#include "formats/track_loader/track_file.h"

#include <limits.h>
#include <math.h>
#include <string.h>

static int stage_metres(const stage_t *stage)
{
    return stage->segment_count * SEGMENT_METRES;
}

static void print_stages(const track_t *track)
{
    for (int i = 0; i < track->header->stage_count; i++) {
        const stage_t *stage = &track->stages[i];
        char name[TRACK_NAME_WORDS];
        char next[32] = "the goal";
        track_name_text(name, stage->name);
        if (stage_has_fork(stage))
            snprintf(next, sizeof next, "%d (left) or %d (right)", stage->next[0] + 1,
                     stage->next[1] + 1);
        else if (stage->next[0] != NO_STAGE)
            snprintf(next, sizeof next, "%d", stage->next[0] + 1);
        print_line(stdout, "  %2d  %-*s %5d m  %3d s  then %s", i + 1, text_field_width(name, 18),
                   name, stage_metres(stage), stage->time_s, next);
    }
}

static json_t *json_stages(const track_t *track)
{
    json_t *stages = json_array();
    for (int i = 0; i < track->header->stage_count; i++) {
        const stage_t *stage = &track->stages[i];
        json_t *next = json_array();
        for (int side = 0; stage->next[0] != NO_STAGE && side <= stage_has_fork(stage); side++)
            json_array_append_new(next, json_integer(stage->next[side] + 1));
        json_array_append_new(stages, json_pack("{s:i, s:o, s:i, s:i, s:o}", "number", i + 1,
                                                "name", json_track_name(stage->name), "length_m",
                                                stage_metres(stage), "time_s", stage->time_s,
                                                "next", next));
    }
    return stages;
}

static double rounded_metres(length_t length)
{
    return round(length * 100.0 / METRE) / 100;
}

/* Their sizes show a model that is in other units, or on its side. */
static void print_objects(const track_t *track)
{
    for (int32_t i = 0; i < track->objects.count; i++) {
        const own_object_t *object = &track->objects.items[i];
        const track_name_t name = track_art_name(track, FIRST_OWN_ART + i);
        const vector_t size = mesh_size(&object->mesh);
        print_line(stdout, "      %-*s %.1f x %.1f x %.1f m, %s", text_field_width(name.text, 18),
                   name.text, rounded_metres(size.x), rounded_metres(size.y),
                   rounded_metres(size.z),
                   object->art.collider != COLLIDER_NONE ? collider_names[object->art.collider]
                                                         : "never hit");
    }
}

static json_t *json_objects(const track_t *track)
{
    json_t *objects = json_array();
    for (int32_t i = 0; i < track->objects.count; i++) {
        const own_object_t *object = &track->objects.items[i];
        const vector_t size = mesh_size(&object->mesh);
        json_array_append_new(objects, json_pack("{s:o, s:[f,f,f], s:s}", "name",
                                                 json_track_name(object->header->name), "size_m",
                                                 rounded_metres(size.x), rounded_metres(size.y),
                                                 rounded_metres(size.z), "collider",
                                                 collider_names[object->art.collider]));
    }
    return objects;
}

/* Where a stunt track starts, as a cell and one of N, E, S and W. */
static json_t *json_world(const world_t *world)
{
    const route_step_t first = route_step(world, (route_mark_t){0});
    const tile_t *start = &world->tiles[world->pieces[0].tile];
    const uint32_t quarter =
        (uint32_t)(vector_bearing(first.direction) + TURN + TURN / 8) % TURN / (TURN / 4);
    int jumps = 0;
    int splits = 0;
    for (const route_piece_t *piece = world->pieces;
         piece < world->pieces + world->header->counts.pieces; piece++) {
        jumps += piece->jumps;
        splits += piece->next[1] != NO_PIECE;
    }
    return json_pack("{s:s, s:[i,i], s:s#, s:b, s:i, s:[i,i], s:i, s:i, s:i}", "kind", "stunt",
                     "start", start->x, start->z, "heading", &"NESW"[quarter], 1, "circuit",
                     world->header->goal == NO_PIECE, "length_m", route_lap_length(world) / METRE,
                     "cells", world->header->width, world->header->depth, "tiles",
                     world->header->counts.tiles, "jumps", jumps, "splits", splits);
}

static void print_world(const world_t *world)
{
    json_t *summary = json_world(world);
    const char *heading = "";
    int start[2] = {0};
    int is_circuit = 0;
    int counts[3] = {0};
    json_unpack(summary, "{s:[ii], s:s, s:b, s:i, s:i, s:i}", "start", &start[0], &start[1],
                "heading", &heading, "circuit", &is_circuit, "length_m", &counts[0], "jumps",
                &counts[1], "splits", &counts[2]);
    printf("  %s of %d m from cell %d,%d, heading %s; jumps: %d, splits: %d\n",
           is_circuit ? "a circuit" : "a run", counts[0], start[0], start[1], heading, counts[1],
           counts[2]);
    json_decref(summary);
}

/* `prefix` goes before the name in the text for people. */
static verdict_t describe_track(const char *prefix, const char *path, bool as_json,
                                verdict_t so_far)
{
    fault_t fault = {0};
    track_t track = {0};
    char name[TRACK_NAME_WORDS] = "";
    const bool ok = track_file_load_with_notes(&track, path, message_say, &fault);
    if (ok)
        track_name_text(name, track.header->name);
    if (as_json) {
        json_t *object = json_verdict(path, &fault);
        if (ok) {
            json_object_update_new(object, track_is_stunt(&track)
                                               ? json_world(&track.world)
                                               : json_pack("{s:s, s:o}", "kind", "road", "stages",
                                                           json_stages(&track)));
            json_object_set_new(object, "name", json_text(name));
            if (track_objects(&track) != NULL)
                json_object_set_new(object, "objects", json_objects(&track));
        }
        json_print_measures(stdout, object);
    } else if (ok) {
        print_line(stdout, "%s%s: %s%s, a %s track", prefix, path, *prefix == '\0' ? "ok; " : "",
                   name, track_is_stunt(&track) ? "stunt" : "road");
        if (track_is_stunt(&track))
            print_world(&track.world);
        else
            print_stages(&track);
        print_objects(&track);
    }
    track_free(&track);
    return message_report(&fault, so_far);
}

static verdict_t describe_car(const char *name, verdict_t so_far)
{
    static const unit_t kmh = {UNIT_speed};
    fault_t fault = {0};
    entrant_t car;
    if (car_file_load(&car, name, &fault))
        printf("car %s: %d gears, %.0f km/h, %d kg\n", name, (int)car.chassis.gear_count,
               (double)drivetrain_top_speed(&car) * kmh.numerator / kmh.denominator,
               (int)car.chassis.mass);
    return message_report(&fault, so_far);
}

verdict_t track_list(const arguments_t *arguments)
{
    arguments_expect_files(arguments, 0, 0);
    const bool as_json = option_given(arguments, "json");
    verdict_t verdict = VERDICT_OK;
    for (const builtin_t *builtin = builtins; builtin->kind != NULL; builtin++) {
        if (strcmp(builtin->kind, "track") == 0)
            verdict = describe_track("track ", builtin->name, as_json, verdict);
    }
    for (const builtin_t *builtin = builtins; !as_json && builtin->kind != NULL; builtin++) {
        if (strcmp(builtin->kind, "car") == 0)
            verdict = describe_car(builtin->name, verdict);
    }
    if (!as_json)
        printf("themes: %s\n", builtin_names("theme").text);
    return verdict;
}

verdict_t track_check(const arguments_t *arguments)
{
    arguments_expect_files(arguments, 1, INT_MAX);
    verdict_t verdict = VERDICT_OK;
    for (int i = 0; i < arguments->operand_count; i++)
        verdict =
            describe_track("", arguments->operands[i], option_given(arguments, "json"), verdict);
    return verdict;
}
