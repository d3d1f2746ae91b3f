/* Objects, as hardware sprites. Within each rank, tiles and sprites are allocated from front to
 * back, and the sprite list runs that way too, so far objects are the ones dropped at every
 * limit. */
#include "ports/megacd/model/sprite_split.h"

enum { RANK_VEHICLE, RANK_GHOST, RANK_LANDMARK, RANK_SCENERY, RANKS };

/* The hardware sprites in order of allocation, and which of them each object has. */
typedef struct {
    mcd_painter_t *painter;
    uint16_t sprites[FRAME_SPRITES][SPRITE_WORDS];
    int32_t count;
    uint8_t firsts[MCD_SPRITES], ends[MCD_SPRITES];
} allocation_t;

/* Of the cockpit. */
static bool is_instrument(const sprite_t *sprite)
{
    return sprite->art == ART_STEERING_WHEEL || sprite->art == ART_NEEDLE;
}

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

/* Returns whether the car's tiles have to be sent. With no second buffer, they go at the flip. */
static bool upload_car_tiles(mcd_painter_t *painter, const mcd_car_tiles_t *car_tiles,
                             const uint16_t *tiles, int32_t count)
{
    if (are_alike(car_tiles, &painter->car_tiles))
        return false;
    painter->car_tiles = *car_tiles;
    dma_queue_add(&painter->upload.at_flip, VRAM_CAR * TILE_WORDS, tiles, count * TILE_WORDS);
    return true;
}

/* Returns the first of the tiles, or 0 if there is no room. */
static int32_t draw_tiles(mcd_painter_t *painter, const mcd_split_t *split, bool is_subject)
{
    const placed_bitmap_t *placed = &split->placed;
    if (is_subject && !placed->turns && split->tiles <= CAR_TILES) {
        const mcd_piece_t *shown = &split->shown;
        const mcd_car_tiles_t car_tiles = {placed->bitmap, split->fade,   placed->width,
                                           placed->height, shown->x,      shown->y,
                                           shown->width,   shown->height, placed->is_mirrored};
        if (upload_car_tiles(painter, &car_tiles, &painter->word_ram[WORD_RAM_IMAGE], split->tiles))
            mcd_draw_pieces(painter, split, WORD_RAM_IMAGE);
        else /* what fits must not depend on the picture before */
            painter->traces += split->lines;
        return VRAM_CAR;
    }
    const int32_t first = painter->dynamic_tiles;
    if (first + split->tiles > PAGE_TILES)
        return 0;
    painter->dynamic_tiles += split->tiles;
    mcd_draw_pieces(painter, split, mcd_image_of(first));
    return mcd_page_tile(painter, first);
}

static int32_t shear(int32_t slope, int32_t pixels)
{
    return slope != 0 ? shift_down(mul16(slope, pixels) + BANK_ONE / 2, 16) : 0;
}

/* The ground's strips are sheared up and down. An object's are too, and its bands are sheared
 * across, and together these turn it. The followed car banks with the camera. */
static void add_sprites(allocation_t *allocation, const mcd_split_t *split, const sprite_t *sprite,
                        int32_t tile)
{
    const mcd_ground_t *ground = &allocation->painter->ground;
    const placed_bitmap_t *placed = &split->placed;
    const int32_t slope = sprite->is_subject || is_instrument(sprite) ? 0 : ground->bank_slope;
    const int32_t left = placed->left + split->shown.x;
    const int32_t first_middle = left + (min32(split->shown.width, STRIP_WIDTH) >> 1);
    const int32_t line_slope = placed->foot_line >= ground->doubled_line ? 2 * slope : slope;
    const int32_t most_rise = min32(0, ground->top_line - placed->foot_line);
    int32_t name = tile | (is_instrument(sprite) ? NAME_PRIORITY : 0) |
                   (mcd_is_vehicle(sprite->art) ? PALETTE_VEHICLES << NAME_PALETTE_SHIFT
                                                : PALETTE_SCENERY << NAME_PALETTE_SHIFT);
    uint16_t *words = allocation->sprites[allocation->count];
    allocation->count += split->sprites;
    for (const mcd_piece_t *piece = split->pieces, *last = piece + split->count; piece < last;
         piece++) {
        const int32_t top = placed->top + piece->y;
        const int32_t rows = mcd_cells_for(piece->height);
        const int32_t lean = shear(2 * slope, top + piece->height - placed->foot_line);
        for (int32_t x = piece->x - split->shown.x, end = x + piece->width; x < end;
             words += SPRITE_WORDS) {
            const int32_t strip = x & -STRIP_WIDTH;
            const int32_t columns = mcd_cells_for(min32(strip + STRIP_WIDTH, end) - x);
            const int32_t drop = shear(line_slope, CONSOLE_WIDTH / 2 - first_middle - strip);
            words[SPRITE_Y] = (uint16_t)(top + max32(drop, most_rise) + SPRITE_ORIGIN);
            words[SPRITE_SIZE_AND_LINK] = (uint16_t)(((columns - 1) * 4 + rows - 1) << 8);
            words[SPRITE_NAME] = (uint16_t)name;
            words[SPRITE_X] = (uint16_t)(left + x + lean + SPRITE_ORIGIN);
            name += mul16(columns, rows);
            x = strip + STRIP_WIDTH;
        }
    }
}

static int32_t most_zoom_of(int32_t art)
{
    const atlas_t *atlas = &mcd_art.atlas;
    const size_t pose = atlas->first_poses[art];
    return pose < atlas->first_poses[art + 1]
               ? atlas->bitmaps[atlas->poses[pose].first_bitmap].extra
               : 0;
}

/* Returns false if there was no room for it. */
static bool allocate(allocation_t *allocation, const sprite_t *sprite)
{
    mcd_painter_t *painter = allocation->painter;
    mcd_split_t split;
    placed_bitmap_t *placed = &split.placed;
    if (sprite->opacity < ONE / 8 || !atlas_place(placed, &mcd_art.atlas, &painter->projector,
                                                  sprite, most_zoom_of(sprite->art)))
        return true;
    placed->end_line = is_instrument(sprite) ? min32(placed->top + placed->height, CONSOLE_HEIGHT)
                                             : min32(placed->end_line, painter->ground.end_line);
    if (placed->end_line <= max32(placed->top, 0))
        return true;
    split.roll = sprite->roll;
    split.fade = fade_for(painter->scene, sprite);
    const int32_t room = PAGE_TILES - painter->dynamic_tiles;
    const bool fits =
        mcd_split_sprite(&split, sprite->is_subject ? max32(room, CAR_TILES) : room) &&
        allocation->count + split.sprites <= FRAME_SPRITES &&
        painter->traces + split.lines <= MOST_TRACES;
    const int32_t tile = fits ? draw_tiles(painter, &split, sprite->is_subject) : 0;
    if (tile != 0)
        add_sprites(allocation, &split, sprite, tile);
    return tile != 0;
}

/* A stunt track's ground can leave too few tiles for the followed car to turn over in. */
static bool allocate_smaller(allocation_t *allocation, const sprite_t *sprite)
{
    sprite_t smaller = *sprite;
    for (int32_t quarters = 3; quarters > 0; quarters--) {
        for (size_t axis = 0; axis < 3; axis++)
            smaller.scale[axis] = sprite->scale[axis] * quarters / 4;
        if (allocate(allocation, &smaller))
            return true;
    }
    return false;
}

static void chain(const allocation_t *allocation)
{
    mcd_painter_t *painter = allocation->painter;
    int32_t count = 0;
    for (int32_t i = 0; i < painter->scene->sprite_count; i++) {
        for (int32_t from = allocation->firsts[i]; from < allocation->ends[i]; from++) {
            uint16_t *words = painter->sprite_table[count++];
            for (size_t word = 0; word < SPRITE_WORDS; word++)
                words[word] = allocation->sprites[from][word];
            words[SPRITE_SIZE_AND_LINK] |= (uint16_t)(count < allocation->count ? count : 0);
        }
    }
    /* The chain always has a first sprite, so an empty one has it above the screen. */
    if (count == 0)
        painter->sprite_table[0][SPRITE_Y] = painter->sprite_table[0][SPRITE_SIZE_AND_LINK] = 0;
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
    if (painter->has_cockpit)
        upload_car_tiles(painter, &(mcd_car_tiles_t){.source = &mcd_art.cockpit},
                         mcd_art.cockpit.tiles, mcd_art.cockpit.tile_count);
    uint8_t queues[RANKS][MCD_SPRITES];
    uint8_t *ends[RANKS] = {queues[RANK_VEHICLE], queues[RANK_GHOST], queues[RANK_LANDMARK],
                            queues[RANK_SCENERY]};
    for (int32_t i = 0; i < scene->sprite_count; i++)
        *ends[rank_of(scene_sprite(scene, scene->sprite_order[i]))]++ = (uint8_t)i;
    for (size_t rank = 0; rank < RANKS; rank++) {
        for (const uint8_t *index = queues[rank]; index < ends[rank]; index++) {
            allocation.firsts[*index] = (uint8_t)allocation.count;
            const sprite_t *sprite = scene_sprite(scene, scene->sprite_order[*index]);
            if (!allocate(&allocation, sprite) &&
                !(HAS_STUNTS && painter->has_stunts && sprite->is_subject &&
                  allocate_smaller(&allocation, sprite)))
                painter->stats.objects_dropped++;
            allocation.ends[*index] = (uint8_t)allocation.count;
        }
    }
    chain(&allocation);
}
