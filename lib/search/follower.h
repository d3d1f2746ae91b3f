/* A driver that keeps to a guide. It gives the inputs that the guide had at the same place, and
 * corrects them by how far the car is from that line and speed. */
#ifndef LIB_SEARCH_FOLLOWER_H
#define LIB_SEARCH_FOLLOWER_H

#include "lib/search/tweak.h"

typedef struct {
    tweak_list_t tweaks;
    int32_t point;   /* the last that the car has passed */
    ratio_t share;   /* of the way to the next */
    int32_t cut_end; /* the point that a short cut is making for, or 0 */
    number_t resets;
} follower_t;

enum { LINE_SAMPLES = 3, LINE_SAMPLE_POINTS = 8 };

/* Where the tweaks want the car. */
typedef struct {
    const guide_point_t *point;
    int32_t points_left;            /* in the guide, after it */
    ratio_t turn;                   /* the guide's, where the car is */
    ratio_t share;                  /* of the way to the next */
    length_t offsets[LINE_SAMPLES]; /* from the guide: here, and every LINE_SAMPLE_POINTS ahead */
    const guide_point_t *cut_end;   /* or NULL */
    speed_t extra_speed;
    bool resets;
} follower_aim_t;

/* How a car stands to the guide. */
typedef struct {
    speed_t speed;
    length_t distance;
    speed_t drift; /* across it */
    bool is_wrecked;
    bool is_lost;      /* it cannot get back */
    bool is_unsettled; /* it may yet crash, or be given a penalty */
} follower_error_t;

/* How a guide is followed in one kind of world. */
typedef struct {
    ticks_t holding_ticks; /* of each input, which keeps tries cheap and replays small */
    int32_t tweak_points;  /* how long a tweak may be */
    bool has_short_cuts;
    int64_t (*progress)(const state_t *state, int32_t car);
    /* Fills in the progress, and this world's part. */
    void (*describe)(guide_point_t *point, const state_t *state, const search_source_t *source);
    /* Moves the follower on to where the car is. */
    follower_error_t (*locate)(follower_t *follower, const guide_t *guide, const state_t *state,
                               int32_t car);
    /* As a share of full lock. */
    ratio_t (*steer)(const follower_aim_t *aim, const state_t *state,
                     const search_source_t *source);
} follower_ops_t;

extern const follower_ops_t road_follower_ops, stunt_follower_ops;

const follower_ops_t *follower_ops(const search_source_t *source);

/* Call it before each follower_drive. */
follower_error_t follower_locate(follower_t *follower, const guide_t *guide, const state_t *state,
                                 const search_source_t *source);

input_t follower_drive(follower_t *follower, const guide_t *guide, const state_t *state,
                       const search_source_t *source, speed_t speed);

/* The guide's speed where the car is. */
speed_t follower_guide_speed(const follower_t *follower, const guide_t *guide);

#endif
