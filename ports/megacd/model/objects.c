/* Objects, as hardware sprites. Vehicles share the tiles first, and shrink if they must. Within
 * each later rank, tiles and sprites are allocated from front to back, and the sprite list runs
 * that way too, so far objects are the ones dropped at every limit. */
#include "ports/megacd/model/placement.h"
#include "ports/megacd/model/sprite_split.h"

enum { RANK_VEHICLE, RANK_GHOST, RANK_LANDMARK, RANK_SCENERY, RANKS };

/* The hardware sprites in order of allocation, and which of them each object has. */
typedef struct {
    mcd_painter_t *painter;
    uint16_t sprites[FRAME_SPRITES + 1][SPRITE_WORDS]; /* the last only marks an end */
    int32_t count;
    uint8_t firsts[MCD_SPRITES], ends[MCD_SPRITES];
} allocation_t;

static const uint8_t *fade_for(const scene_t *scene, const sprite_t *sprite)
{
    enum { MESH_RANGE = 48 * METRE, PALE_RANGE = 110 * METRE, LEVEL_BYTES = 2 * 256 };
    int32_t level = sprite->z > PALE_RANGE ? FADE_PALE : FADE_NONE;
    if (sprite->is_ghost || (sprite->opacity < PERCENT(80) && sprite->z < MESH_RANGE))
        level = FADE_MESH;
    else if (sprite->opacity < PERCENT(80))
        level = sprite->opacity < PERCENT(40) ? FADE_FAINT : FADE_HAZY;
    int32_t set = sprite->art == ART_BALLOON ? FADES_OF_SKY : FADES_OF_GROUND;
    if (mcd_is_vehicle(sprite->art))
        set = sprite->paint == scene->subject_paint ? FADES_OF_OWN_PAINT
                                                    : mcd_art.paint_fades[paint_hue(sprite->paint)];
    if (level == FADE_NONE && set <= FADES_OF_OWN_PAINT)
        return NULL;
    return &mcd_art.fades[(size_t)(mul16(set, FADE_LEVELS) + level) * LEVEL_BYTES];
}

static bool are_alike(const mcd_car_tiles_t *a, const mcd_car_tiles_t *b)
{
    return a->source == b->source && a->fade == b->fade && a->width == b->width &&
           a->height == b->height && a->skipped_x == b->skipped_x && a->skipped_y == b->skipped_y &&
           a->shown_width == b->shown_width && a->shown_height == b->shown_height &&
           a->is_mirrored == b->is_mirrored;
}

/* With no second buffer, the car's tiles go at the flip. */
static void upload_car_tiles(mcd_painter_t *painter, const mcd_car_tiles_t *car_tiles,
                             const uint16_t *tiles, int32_t count)
{
    painter->car_tiles = *car_tiles;
    dma_queue_add(&painter->upload.at_flip, VRAM_CAR * TILE_WORDS, tiles, count * TILE_WORDS);
}

static bool has_own_tiles(const sprite_t *sprite, const placed_bitmap_t *placed)
{
    return sprite->is_subject && !placed->turns;
}

static int16_t shear(int32_t slope, int32_t pixels)
{
    return (int16_t)(slope != 0 ? shift_down(mul16(slope, pixels) + BANK_ONE / 2, 16) : 0);
}

/* The ground's strips are sheared up and down. An object's are too, and its bands are sheared
 * across, and together these turn it. The followed car banks with the camera. */
static void add_sprites(allocation_t *allocation, const mcd_split_t *split, const mcd_pieces_t *cut,
                        const sprite_t *sprite, int32_t tile)
{
    const mcd_ground_t *ground = &allocation->painter->ground;
    const placed_bitmap_t *placed = &split->placed;
    const bool is_instrument = mcd_is_instrument(sprite);
    const int16_t slope = (int16_t)(sprite->is_subject || is_instrument ? 0 : ground->bank_slope);
    const int16_t left = (int16_t)(placed->left + split->shown.x);
    const int16_t to_middle =
        (int16_t)(CONSOLE_WIDTH / 2 - left - (min32(split->shown.width, STRIP_WIDTH) >> 1));
    const int16_t line_slope =
        (int16_t)(placed->foot_line >= ground->doubled_line ? 2 * slope : slope);
    const int16_t most_rise = (int16_t)min32(0, ground->top_line - placed->foot_line);
    uint16_t name = (uint16_t)(tile | (is_instrument ? NAME_PRIORITY : 0) |
                               (mcd_is_vehicle(sprite->art) ? PALETTE_VEHICLES : PALETTE_SCENERY)
                                   << NAME_PALETTE_SHIFT);
    uint16_t *words = allocation->sprites[allocation->count];
    allocation->count += cut->sprites;
    for (const mcd_piece_t *piece = cut->pieces, *last = piece + cut->count; piece < last;
         piece++) {
        const int16_t top = (int16_t)(placed->top + piece->y);
        const uint16_t rows = (uint16_t)mcd_cells_for(piece->height);
        const int16_t origin = (int16_t)(left + SPRITE_ORIGIN +
                                         shear(2 * slope, top + piece->height - placed->foot_line));
        int16_t x = (int16_t)(piece->x - split->shown.x);
        for (const int16_t end = (int16_t)(x + piece->width); x < end; words += SPRITE_WORDS) {
            const int16_t strip = (int16_t)(x & -STRIP_WIDTH);
            const int16_t next = (int16_t)(strip + STRIP_WIDTH);
            const uint16_t last_column = (uint16_t)((next < end ? next : end) - x - 1) / TILE_SIDE;
            const int16_t drop = shear(line_slope, to_middle - strip);
            words[SPRITE_Y] =
                (uint16_t)(top + (drop > most_rise ? drop : most_rise) + SPRITE_ORIGIN);
            words[SPRITE_SIZE_AND_LINK] = (uint16_t)((last_column * 4 + rows - 1) << 8);
            words[SPRITE_NAME] = name;
            words[SPRITE_X] = (uint16_t)(origin + x);
            name = (uint16_t)(name + mul16(rows, last_column + 1));
            x = next;
        }
    }
}

/* The followed car keeps its tiles and its pieces until its pose changes. */
static bool allocate_own_tiles(allocation_t *allocation, mcd_split_t *split, const sprite_t *sprite,
                               int32_t most_sprites)
{
    mcd_painter_t *painter = allocation->painter;
    const placed_bitmap_t *placed = &split->placed;
    const mcd_piece_t *shown = &split->shown;
    const mcd_car_tiles_t key = {placed->bitmap, split->fade,   placed->width,
                                 placed->height, shown->x,      shown->y,
                                 shown->width,   shown->height, placed->is_mirrored};
    if (!are_alike(&key, &painter->car_tiles)) {
        if (!mcd_split_sprite(split, CAR_TILES) || split->cut.sprites > most_sprites)
            return false;
        painter->car_pieces = split->cut;
        upload_car_tiles(painter, &key, &painter->word_ram[WORD_RAM_IMAGE], split->cut.tiles);
        mcd_draw_pieces(painter, split, WORD_RAM_IMAGE);
    } else if (painter->car_pieces.sprites > most_sprites) {
        return false;
    }
    add_sprites(allocation, split, &painter->car_pieces, sprite, VRAM_CAR);
    return true;
}

/* Of an object that has been placed. Returns false if it would take more than is allowed. */
static bool allocate_within(allocation_t *allocation, mcd_split_t *split, const sprite_t *sprite,
                            int32_t most_tiles, int32_t most_sprites)
{
    mcd_painter_t *painter = allocation->painter;
    split->roll = sprite->roll;
    split->fade = fade_for(painter->scene, sprite);
    mcd_clip_sprite(split);
    if (has_own_tiles(sprite, &split->placed))
        return allocate_own_tiles(allocation, split, sprite, most_sprites);
    if (!mcd_split_sprite(split, most_tiles) || split->cut.sprites > most_sprites)
        return false;
    const int32_t first = painter->dynamic_tiles;
    painter->dynamic_tiles += split->cut.tiles;
    mcd_draw_pieces(painter, split, mcd_image_of(first));
    add_sprites(allocation, split, &split->cut, sprite, mcd_page_tile(painter, first));
    return true;
}

static int32_t tiles_left(const allocation_t *allocation)
{
    return PAGE_TILES - allocation->painter->dynamic_tiles;
}

static const sprite_t *nth_nearest(const scene_t *scene, size_t index)
{
    return scene_sprite(scene, scene->sprite_order[index]);
}

static void allocate_or_drop(allocation_t *allocation, size_t index)
{
    mcd_painter_t *painter = allocation->painter;
    const sprite_t *sprite = nth_nearest(painter->scene, index);
    mcd_split_t split;
    allocation->firsts[index] = (uint8_t)allocation->count;
    if (mcd_place_object(&split.placed, painter, sprite) &&
        !allocate_within(allocation, &split, sprite, tiles_left(allocation),
                         FRAME_SPRITES - allocation->count))
        painter->stats.objects_dropped++;
    allocation->ends[index] = (uint8_t)allocation->count;
}

typedef struct {
    placed_bitmap_t placed;
    const sprite_t *sprite;
    int16_t most_tiles; /* that it could want */
    uint8_t index;
} placed_vehicle_t;

static int32_t tiles_covered(const placed_bitmap_t *placed)
{
    return mul16(
        mcd_cells_for(min32(placed->left + placed->width, CONSOLE_WIDTH) - max32(placed->left, 0)),
        mcd_cells_for(placed->end_line - max32(placed->top, 0)));
}

/* It leaves the `others` the tiles that they want, or else a fair share; and likewise sprites. */
static void allocate_vehicle(allocation_t *allocation, const placed_vehicle_t *vehicle,
                             int32_t others, int32_t their_tiles)
{
    enum { SPRITES_EACH = 2 };
    _Static_assert(SPRITES_EACH * MCD_SPRITES <= FRAME_SPRITES, "there are enough");
    const int32_t room = tiles_left(allocation);
    int32_t most_tiles = room - their_tiles;
    if (most_tiles < vehicle->most_tiles)
        most_tiles = max32(most_tiles, quotient16((uint32_t)room, (uint16_t)(others + 1)));
    mcd_split_t split;
    split.placed = vehicle->placed;
    allocation->firsts[vehicle->index] = (uint8_t)allocation->count;
    while (!allocate_within(allocation, &split, vehicle->sprite, most_tiles,
                            FRAME_SPRITES - allocation->count - SPRITES_EACH * others)) {
        /* Only a stunt track's ground can leave no tile at all. */
        if (most_tiles == 0 && !has_own_tiles(vehicle->sprite, &split.placed)) {
            allocation->painter->stats.objects_dropped++;
            break;
        }
        mcd_shrink_object(&split.placed, PERCENT(87));
        allocation->painter->stats.retries++;
    }
    allocation->ends[vehicle->index] = (uint8_t)allocation->count;
}

/* From back to front, so that the nearest, which is the largest, gets what the others leave. */
static void allocate_vehicles(allocation_t *allocation, const uint8_t *index, const uint8_t *end)
{
    mcd_painter_t *painter = allocation->painter;
    placed_vehicle_t vehicles[MCD_SPRITES];
    placed_vehicle_t *vehicle = vehicles;
    int32_t count = 0;
    int32_t tiles = 0;
    for (; index < end; index++) {
        vehicle->sprite = nth_nearest(painter->scene, *index);
        vehicle->index = *index;
        if (!mcd_place_object(&vehicle->placed, painter, vehicle->sprite))
            continue;
        vehicle->most_tiles = (int16_t)(has_own_tiles(vehicle->sprite, &vehicle->placed)
                                            ? 0
                                            : tiles_covered(&vehicle->placed));
        tiles += vehicle++->most_tiles;
        count++;
    }
    while (vehicle != vehicles) {
        tiles -= (--vehicle)->most_tiles;
        allocate_vehicle(allocation, vehicle, --count, tiles);
    }
}

static void chain(const allocation_t *allocation)
{
    typedef struct {
        uint16_t words[SPRITE_WORDS];
    } hardware_sprite_t;
    mcd_painter_t *painter = allocation->painter;
    const int32_t count = allocation->count;
    uint16_t *words = painter->sprite_table[0];
    uint16_t link = 0;
    for (int32_t i = 0; i < painter->scene->sprite_count; i++) {
        for (const uint16_t *from = allocation->sprites[allocation->firsts[i]],
                            *end = allocation->sprites[allocation->ends[i]];
             from < end; from += SPRITE_WORDS, words += SPRITE_WORDS) {
            *(hardware_sprite_t *)words = *(const hardware_sprite_t *)from;
            words[SPRITE_SIZE_AND_LINK] |= ++link;
        }
    }
    /* The chain always has a first sprite, so an empty one has it above the screen. */
    if (count == 0)
        painter->sprite_table[0][SPRITE_Y] = 0;
    painter->sprite_table[max32(count, 1) - 1][SPRITE_SIZE_AND_LINK] &= count != 0 ? 0xFF00 : 0;
    painter->stats.sprites = count;
    dma_queue_add(&painter->upload.at_flip, VRAM_SPRITE_TABLE * TILE_WORDS,
                  (const uint16_t *)painter->sprite_table, max32(count, 1) * SPRITE_WORDS);
}

static size_t rank_of(const sprite_t *sprite)
{
    if (mcd_is_vehicle(sprite->art))
        return sprite->is_ghost ? RANK_GHOST : RANK_VEHICLE;
    const bool marks_line = sprite->art == ART_GANTRY || sprite->art == ART_START_BANNER ||
                            sprite->art == ART_CHECKPOINT_BANNER || sprite->art == ART_GOAL_BANNER;
    return marks_line || sprite->art == ART_FORK_SIGN ? RANK_LANDMARK : RANK_SCENERY;
}

void mcd_paint_objects(mcd_painter_t *painter)
{
    const scene_t *scene = painter->scene;
    allocation_t allocation;
    allocation.painter = painter;
    allocation.count = 0;
    __builtin_memset(allocation.firsts, 0, sizeof allocation.firsts);
    __builtin_memset(allocation.ends, 0, sizeof allocation.ends);
    if (painter->has_cockpit && painter->car_tiles.source != &mcd_art.cockpit)
        upload_car_tiles(painter, &(mcd_car_tiles_t){.source = &mcd_art.cockpit},
                         mcd_art.cockpit.tiles, mcd_art.cockpit.tile_count);
    uint8_t queues[RANKS][MCD_SPRITES];
    uint8_t *ends[RANKS] = {queues[RANK_VEHICLE], queues[RANK_GHOST], queues[RANK_LANDMARK],
                            queues[RANK_SCENERY]};
    for (int32_t i = 0; i < scene->sprite_count; i++)
        *ends[rank_of(nth_nearest(scene, (size_t)i))]++ = (uint8_t)i;
    allocate_vehicles(&allocation, queues[RANK_VEHICLE], ends[RANK_VEHICLE]);
    for (size_t rank = RANK_GHOST; rank < RANKS; rank++) {
        for (const uint8_t *index = queues[rank]; index < ends[rank]; index++)
            allocate_or_drop(&allocation, *index);
    }
    chain(&allocation);
}
