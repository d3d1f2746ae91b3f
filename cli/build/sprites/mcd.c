/* The Mega-CD's art. All that the ASIC draws must fit Word RAM at once, so angles are few. */
#include "cli/build/sprites/mcd.h"

#include <stdio.h>

static const stance_t racers[] = {
    {SEEN_CHASING, 0, 0, 100, 1},
    {SEEN_CHASING, 8, 0, 100, 1},
    {SEEN_CHASING, 20, 0, 75, 2},
    {SEEN_CHASING, 55, 0, 42, 1},
    {SEEN_CHASING, 90, 0, 42, 1},
    {SEEN_CHASING, 130, 0, 42, 1},
    {SEEN_CHASING, 180, 0, 42, 1},
    {SEEN_CHASING, 0, STANCE_TURNS, 50, 1},
    {SEEN_RAISED, 0, 0, 100, 2},
    {SEEN_RAISED, 11, 0, 100, 2},
    {SEEN_AHEAD, 0, 0, 100, 4},
    {SEEN_AHEAD, 16, 0, 100, 4},
    {0},
};

static const stance_t traffic[] = {
    {SEEN_AHEAD, 0, 0, 100, 4},
    {SEEN_AHEAD, 12, 0, 70, 3},
    {SEEN_AHEAD, 26, 0, 100, 2},
    {0},
};

inks_t mcd_inks_for(int32_t art)
{
    if (mcd_is_vehicle(art))
        return (inks_t){mcd_car_pigments, .count = PALETTE_INKS};
    /* The scenery's palette has no paint, so each painted thing has one colour. */
    colour_t paint = 0xD03430;
    if (art == ART_PUFF)
        paint = 0xF0F0F4;
    else if (art == ART_FLOWERS)
        paint = 0xFFD040;
    return (inks_t){mcd_prop_pigments, PALETTE_INKS, paint, false};
}

static void find_masks(uint16_t masks[CEL_BANDS], const image_t *image, bool turns)
{
    const int32_t width = image->width;
    const int32_t height = image->height;
    for (int32_t i = 0; i < width * height; i++) {
        const int32_t x = i % width;
        const int32_t y = i / width;
        const int32_t across = 2 * x + 1 - width;
        const int32_t down = 2 * y + 1 - height;
        if (turns ? across * across + down * down > width * width : image->inks[i] == 0)
            continue;
        for (int32_t band = y * CEL_BANDS / height; band * height < (y + 1) * CEL_BANDS; band++) {
            for (int32_t part = x * CEL_PARTS / width; part * width < (x + 1) * CEL_PARTS; part++)
                masks[band] |= (uint16_t)(1U << part);
        }
    }
}

/* Scenery stops growing before it would take the tiles of everything behind it. */
static uint16_t most_zoom_of(int32_t art, const image_t *image, const uint16_t masks[CEL_BANDS])
{
    enum {
        MOST_PIXELS = 52 * TILE_SIDE * TILE_SIDE,
        VEHICLE_ZOOM = 11,
        SPAN_ZOOM = 6 * ZOOM_QUARTERS
    };
    if (mcd_is_vehicle(art))
        return VEHICLE_ZOOM;
    if (art_describe(art)->role == ROLE_SPAN || (art >= ART_GANTRY && art <= ART_GOAL_BANNER))
        return SPAN_ZOOM;
    int32_t parts = 0;
    for (size_t band = 0; band < CEL_BANDS; band++)
        parts += __builtin_popcount(masks[band]);
    const int32_t texels = image->width * image->height * parts / (CEL_BANDS * CEL_PARTS);
    return (uint16_t)clamp32(
        (int32_t)fixed_root((uint64_t)(MOST_PIXELS * ZOOM_QUARTERS * ZOOM_QUARTERS / texels)),
        ZOOM_QUARTERS, MOST_ZOOM);
}

static void print_masks(const album_t *album, cel_t cels[])
{
    puts(".masks = (const uint16_t[][CEL_BANDS]){");
    for (int32_t art = 0; art < ART_COUNT; art++) {
        for (const pose_t *pose = &album->poses[album->first_poses[art]];
             pose < &album->poses[album->first_poses[art + 1]]; pose++) {
            for (size_t i = pose->first_cel; i < (size_t)pose->first_cel + pose->cel_count; i++) {
                uint16_t masks[CEL_BANDS] = {0};
                find_masks(masks, &album->images[i], pose->turns);
                cels[i].traits = most_zoom_of(art, &album->images[i], masks);
                putchar('{');
                for (size_t band = 0; band < CEL_BANDS; band++)
                    printf("%u,", masks[band]);
                puts("},");
            }
        }
    }
    puts("},");
}

void bake_megacd(void)
{
    static const order_t order = {
        racers, traffic, 50, 128, 4, 16, .turns_fittings = true, .inks_for = mcd_inks_for};
    static album_t album;
    static cel_t cels[MOST_IMAGES];
    image_t maps[MOST_MAPS];
    for (size_t i = 0; i < MOST_MAPS; i++)
        maps[i] = image_new(MAP_SIDE, MAP_SIDE);
    album_make(&album, &order);
    draw_textures(maps);
    puts("#include \"ports/megacd/model/art.h\"\nconst mcd_art_t mcd_art = {");
    print_stamps(maps, pack_sheets(maps, &album, cels));
    print_masks(&album, cels);
    fputs(".atlas = ", stdout);
    print_atlas(&album, cels);
    print_fades();
    print_marks();
    print_mosaics();
    puts("};");
    album_free(&album);
    for (size_t i = 0; i < MOST_MAPS; i++)
        image_free(&maps[i]);
}
