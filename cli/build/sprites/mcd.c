/* The Mega-CD's art. All that the ASIC draws must fit Word RAM at once, so angles are few. */
#include "cli/build/sprites/mcd.h"

#include <stdio.h>

static const vehicle_view_t racers[] = {
    {SEEN_CHASING, 0, 0, 100, 1},
    {SEEN_CHASING, 8, 0, 100, 1},
    {SEEN_CHASING, 20, 0, 75, 2},
    {SEEN_CHASING, 55, 0, 42, 1},
    {SEEN_CHASING, 90, 0, 42, 1},
    {SEEN_CHASING, 130, 0, 42, 1},
    {SEEN_CHASING, 180, 0, 42, 1},
    {SEEN_CHASING, 0, ROLL_BY_HARDWARE, 72, 1},
    {SEEN_RAISED, 0, 0, 100, 2},
    {SEEN_RAISED, 11, 0, 100, 2},
    {SEEN_AHEAD, 0, 0, 100, 4},
    {SEEN_AHEAD, 16, 0, 100, 4},
    {0},
};

static const vehicle_view_t traffic[] = {
    {SEEN_AHEAD, 0, 0, 100, 4},
    {SEEN_AHEAD, 12, 0, 70, 3},
    {SEEN_AHEAD, 26, 0, 100, 2},
    {0},
};

ink_palette_t mcd_inks_for(int32_t art)
{
    if (mcd_is_vehicle(art))
        return (ink_palette_t){mcd_car_base_colours, .count = PALETTE_INKS};
    /* The scenery's palette has no paint, so each painted thing has one colour. */
    colour_t paint = 0xD03430;
    if (art == ART_PUFF)
        paint = 0xF0F0F4;
    else if (art == ART_FLOWERS)
        paint = 0xFFD040;
    return (ink_palette_t){mcd_prop_base_colours, PALETTE_INKS, paint, false};
}

static uint16_t most_zoom_of(int32_t art, const image_t *image, const uint16_t masks[BITMAP_BANDS])
{
    enum { VEHICLE_ZOOM = 11 };
    if (mcd_is_vehicle(art))
        return VEHICLE_ZOOM;
    if (art_describe(art)->role == ROLE_SPAN || (art >= ART_GANTRY && art <= ART_GOAL_BANNER))
        return MCD_SPAN_ZOOM;
    return mcd_most_scenery_zoom(image, masks);
}

static void print_masks(const sprite_set_t *set, atlas_bitmap_t bitmaps[])
{
    puts(".masks = (const uint16_t[][BITMAP_BANDS]){");
    for (int32_t art = 0; art < ART_COUNT; art++) {
        for (const atlas_pose_t *pose = &set->poses[set->first_poses[art]];
             pose < &set->poses[set->first_poses[art + 1]]; pose++) {
            for (size_t i = pose->first_bitmap; i < (size_t)pose->first_bitmap + pose->bitmap_count;
                 i++) {
                uint16_t masks[BITMAP_BANDS] = {0};
                mcd_find_masks(masks, &set->images[i], pose->turns);
                bitmaps[i].extra = most_zoom_of(art, &set->images[i], masks);
                putchar('{');
                for (size_t band = 0; band < BITMAP_BANDS; band++)
                    printf("%u,", masks[band]);
                puts("},");
            }
        }
    }
    puts("},");
}

void bake_megacd(void)
{
    static const sprite_config_t config = {
        racers, traffic, {50, 128, 4, 16}, .rotates_instruments = true, .inks_for = mcd_inks_for};
    static sprite_set_t set;
    static atlas_bitmap_t bitmaps[MOST_IMAGES];
    static image_t maps[MOST_MAPS];
    for (size_t i = 0; i < MOST_MAPS; i++)
        maps[i] = image_new(MAP_SIDE, MAP_SIDE);
    sprite_set_make(&set, &config);
    draw_textures(maps);
    puts("#include \"ports/megacd/model/art.h\"");
    print_stamps(maps, pack_sprite_maps(maps, &set, bitmaps));
    puts("const mcd_art_t mcd_art = {");
    print_masks(&set, bitmaps);
    fputs(".atlas = ", stdout);
    print_atlas(&set, bitmaps);
    print_fades();
    print_hud_tiles();
    print_tilemaps();
    puts("};");
}
