/* Shot lists, and the times and cameras that they give. */
#include "formats/replay/replay.h"
#include "lib/film/timeline.h"
#include "tests/fuzz/harness.h"

enum { LAST_TICK = 3600 };

static void check_take(const timeline_t *timeline, const take_t *take)
{
    double last = take->from;
    for (int64_t frame = 0; frame < take->frame_count; frame += take->frame_count / 8 + 1) {
        const double time = timeline_time_of(timeline, frame);
        const double position = take_position(take, time);
        harness_insist(position >= last && position < take->to + 1,
                       "a shot runs forward within its range");
        last = position;
        if (take->shot->key_count == 0)
            continue;
        const length_t distance = take_camera(take, time).distance;
        harness_insist(distance >= LEAST_CAMERA_METRES * METRE &&
                           distance <= MOST_CAMERA_METRES * METRE,
                       "a camera keeps within its keys");
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const shot_t usual =
        shot_of_whole(VIEW_CHASE, (subject_t){OWN_CAR, 0}, (hud_style_t){0}, REAL_TIME_SPEED);
    fault_t fault = {0};
    shot_list_t list;
    timeline_t timeline = {0};
    if (shot_list_load(&list, harness_file(data, size), &usual, &fault) &&
        timeline_plan(&timeline, &list, LAST_TICK, 30000, 1001, &fault)) {
        for (size_t i = 0; i < timeline.count; i++)
            check_take(&timeline, &timeline.takes[i]);
    }
    timeline_free(&timeline);
    shot_list_free(&list);
    return 0;
}
