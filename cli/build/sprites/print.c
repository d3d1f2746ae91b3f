#include "cli/build/sprites/print.h"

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

void print_cels(const cel_t cels[], int32_t count)
{
    puts("(const cel_t[]){");
    for (const cel_t *cel = cels; cel < cels + count; cel++)
        printf("{%d,%d,%d,%d,%d,%u,%" PRIu32 "},\n", cel->width, cel->height, cel->foot_x,
               cel->foot_y, cel->scale, cel->traits, cel->data);
    puts("},");
}

void print_atlas(const album_t *album, const cel_t cels[])
{
    puts("{");
    print_cels(cels, album->image_count);
    puts("(const pose_t[]){");
    for (const pose_t *pose = album->poses; pose < album->poses + album->pose_count; pose++)
        printf("{%d,%d,%d,%d,%u,%u,%d,%d},\n", pose->yaw, pose->elevation, pose->roll,
               pose->lead_cm, pose->first_cel, pose->cel_count, pose->mirrors, pose->turns);
    fputs("},{", stdout);
    for (size_t art = 0; art <= ART_COUNT; art++)
        printf("%u,", album->first_poses[art]);
    puts("}},");
}

cel_t cel_of(const image_t *image, uint32_t data)
{
    return (cel_t){(int16_t)image->width,
                   (int16_t)image->height,
                   (int16_t)image->foot_x,
                   (int16_t)image->foot_y,
                   (int16_t)image->scale,
                   0,
                   data};
}

void insist_on_room(const char *what, int64_t count, int64_t most)
{
    if (count > most) {
        fprintf(stderr, "bake-sprites: %" PRId64 " %s, but there is room for %" PRId64 "\n", count,
                what, most);
        exit(1);
    }
}
