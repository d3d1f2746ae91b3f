#include "cli/build/sprites/print_c.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

/* A compiler reads a string far faster than a list of numbers. */
void print_bytes(const uint8_t bytes[], size_t count)
{
    fputs("(const uint8_t *)\"", stdout);
    for (size_t i = 0; i < count; i++)
        printf(i % 64 == 63 ? "\\%o\"\n\"" : "\\%o", bytes[i]);
    puts("\",");
}

void print_words(const uint16_t words[], size_t count)
{
    fputs("(const uint16_t[]){", stdout);
    for (size_t i = 0; i < count; i++)
        printf(i % 32 == 31 ? "%u,\n" : "%u,", words[i]);
    puts(count != 0 ? "}," : "0},");
}

void print_bitmaps(const atlas_bitmap_t bitmaps[], int32_t count)
{
    puts("(const atlas_bitmap_t[]){");
    for (const atlas_bitmap_t *bitmap = bitmaps; bitmap < bitmaps + count; bitmap++)
        printf("{%d,%d,%d,%d,%d,%u,%" PRIu32 "},\n", bitmap->width, bitmap->height, bitmap->foot_x,
               bitmap->foot_y, bitmap->scale, bitmap->extra, bitmap->data);
    puts("},");
}

void print_atlas(const sprite_set_t *set, const atlas_bitmap_t bitmaps[])
{
    puts("{");
    print_bitmaps(bitmaps, set->image_count);
    puts("(const atlas_pose_t[]){");
    for (const atlas_pose_t *pose = set->poses; pose < set->poses + set->pose_count; pose++)
        printf("{%d,%d,%d,%d,%u,%u,%d,%d},\n", pose->yaw, pose->elevation, pose->roll,
               pose->lead_cm, pose->first_bitmap, pose->bitmap_count, pose->mirrors, pose->turns);
    fputs("},{", stdout);
    for (size_t art = 0; art <= ART_COUNT; art++)
        printf("%u,", set->first_poses[art]);
    puts("}, NULL},");
}

void require_at_most(const char *what, int64_t count, int64_t most)
{
    if (count > most) {
        fprintf(stderr, "bake-sprites: %" PRId64 " %s, but there is room for %" PRId64 "\n", count,
                what, most);
        exit(1);
    }
}
