/* Packs images into maps, and cuts maps into stamps. */
#include "cli/build/sprites/mcd.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    int32_t index, margin;
    int32_t width, height; /* with its margins */
} rectangle_t;

static int tallest_first(const void *a, const void *b)
{
    const rectangle_t *first = a;
    const rectangle_t *second = b;
    return first->height != second->height ? second->height - first->height
                                           : first->index - second->index;
}

/* `depths` is how far down each column of a map is taken. Returns the rectangle's x, or -1. */
static int32_t find_place(const int32_t depths[MAP_SIDE], const rectangle_t *rectangle, int32_t *y)
{
    int32_t best = -1;
    *y = MAP_SIDE - rectangle->height + 1;
    for (int32_t x = 0; x + rectangle->width <= MAP_SIDE; x++) {
        int32_t depth = 0;
        for (int32_t i = x; i < x + rectangle->width; i++)
            depth = max32(depth, depths[i]);
        if (depth < *y) {
            *y = depth;
            best = x;
        }
    }
    return best;
}

int32_t pack_sprite_maps(const image_t maps[MOST_MAPS], const sprite_set_t *set,
                         atlas_bitmap_t bitmaps[])
{
    static rectangle_t rectangles[MOST_IMAGES];
    static int32_t depths[MOST_MAPS][MAP_SIDE];
    for (const atlas_pose_t *pose = set->poses; pose < set->poses + set->pose_count; pose++) {
        for (int32_t i = pose->first_bitmap; i < pose->first_bitmap + pose->bitmap_count; i++) {
            const image_t *image = &set->images[i];
            /* A rotating square needs a wider margin. A trace can start a little short. */
            const int32_t margin = pose->turns ? mcd_turning_margin(image->width) : 0;
            rectangles[i] = (rectangle_t){i, margin, image->width + 2 * margin + 1,
                                          image->height + 2 * margin + 1};
        }
    }
    qsort(rectangles, (size_t)set->image_count, sizeof *rectangles, tallest_first);
    int32_t count = 0;
    for (const rectangle_t *rectangle = rectangles; rectangle < rectangles + set->image_count;
         rectangle++) {
        int32_t map = MAP_FIRST_SPRITES;
        int32_t x = 0;
        int32_t y = 0;
        while ((x = find_place(depths[map], rectangle, &y)) < 0)
            require_at_most("Mega-CD maps", ++map + 1, MOST_MAPS);
        for (int32_t i = x; i < x + rectangle->width; i++)
            depths[map][i] = y + rectangle->height;
        x += rectangle->margin;
        y += rectangle->margin;
        image_paste(&maps[map], &set->images[rectangle->index], x, y);
        bitmaps[rectangle->index] =
            bitmap_of(&set->images[rectangle->index], (uint32_t)(map << 16 | x << 8 | y));
        count = max32(count, map + 1);
    }
    return count;
}

typedef struct {
    uint16_t words[STAMP_NUMBER + 1][STAMP_WORDS];
    int32_t count;
} stamps_t;

void cut_cells(uint16_t words[], const image_t *image, int32_t x, int32_t y, uint32_t side,
               uint16_t orientation)
{
    memset(words, 0, side * side / 2);
    for (uint32_t i = 0; i < side * side; i++) {
        const uint8_t ink = image_at(image, x + (int32_t)(i % side), y + (int32_t)(i / side));
        const stamp_point_t at =
            asic_orient(orientation, (stamp_point_t){i % side, i / side}, side);
        mcd_set_cell_ink(words, side, at, ink);
    }
}

static uint16_t word_for(stamps_t *stamps, const image_t *map, int32_t x, int32_t y)
{
    uint16_t words[STAMP_WORDS];
    for (uint32_t way = 0; way < 8; way++) {
        cut_cells(words, map, x, y, STAMP_SIDE, (uint16_t)(way << STAMP_ROTATION_SHIFT));
        for (int32_t i = 0; i < stamps->count; i++) {
            if (memcmp(words, stamps->words[i], sizeof words) == 0)
                return (uint16_t)(way << STAMP_ROTATION_SHIFT | (uint32_t)i);
        }
    }
    require_at_most("Mega-CD stamps or more", stamps->count, STAMP_NUMBER);
    cut_cells(stamps->words[stamps->count], map, x, y, STAMP_SIDE, 0);
    return (uint16_t)stamps->count++;
}

static void print_array(const char *name, const uint16_t words[], size_t count)
{
    printf("const uint16_t %s[] = {", name);
    for (size_t i = 0; i < count; i++)
        printf(i % 32 == 31 ? "%u,\n" : "%u,", words[i]);
    puts("};");
}

void print_stamps(const image_t maps[], int32_t count)
{
    enum { ROW = MAP_SIDE / STAMP_SIDE };
    static stamps_t stamps = {.count = 1};
    static uint16_t words[MOST_MAPS * MAP_WORDS];
    for (int32_t i = 0; i < count * MAP_WORDS; i++)
        words[i] = word_for(&stamps, &maps[i / MAP_WORDS], i % ROW * STAMP_SIDE,
                            i / ROW % ROW * STAMP_SIDE);
    require_at_most("Mega-CD stamps", stamps.count, MOST_STAMPS);
    printf("const int32_t mcd_stamp_count = %d, mcd_map_count = %d;\n", (int)stamps.count,
           (int)count);
    print_array("mcd_stamps", (const uint16_t *)stamps.words, (size_t)stamps.count * STAMP_WORDS);
    print_array("mcd_maps", words, (size_t)count * MAP_WORDS);
}
