/* Objects, as hardware sprites. Within each rank, tiles and sprites are allotted from front to
 * back, and the chain runs from front to back too: so at every limit it is far things that drop. */
#include "ports/megacd/model/cutting.h"

enum { RANK_VEHICLE, RANK_GHOST, RANK_LANDMARK, RANK_SCENERY, RANKS };

/* The hardware sprites in the order that they were allotted, and which of them each object has. */
typedef struct {
    mcd_painter_t *painter;
    uint16_t sprites[FRAME_SPRITES][SPRITE_WORDS];
    int32_t count;
    uint8_t firsts[MCD_SPRITES], ends[MCD_SPRITES];
} allotment_t;

/* Of the cockpit. */
static bool is_fitting(const sprite_t *sprite)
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

static bool are_alike(const resident_t *a, const resident_t *b)
{
    return a->source == b->source && a->fade == b->fade && a->width == b->width &&
           a->height == b->height && a->skipped_x == b->skipped_x && a->skipped_y == b->skipped_y &&
           a->shown_width == b->shown_width && a->shown_height == b->shown_height &&
           a->is_mirrored == b->is_mirrored;
}

/* Returns whether the car's tiles have to be sent. They have no second buffer, so go at
 * the flip. */
static bool move_in(mcd_painter_t *painter, const resident_t *resident, const uint16_t *tiles,
                    int32_t count)
{
    if (are_alike(resident, &painter->resident))
        return false;
    painter->resident = *resident;
    queue_add(&painter->delivery.at_flip, VRAM_CAR * TILE_WORDS, tiles, count * TILE_WORDS);
    return true;
}

/* Returns the first of the tiles, or 0 if there is no room. */
static int32_t draw_tiles(mcd_painter_t *painter, const cutting_t *cutting, bool is_subject)
{
    const figure_t *figure = &cutting->figure;
    if (is_subject && !figure->turns && cutting->tiles <= CAR_TILES) {
        const piece_t *shown = &cutting->shown;
        const resident_t resident = {figure->cel,    cutting->fade, figure->width,
                                     figure->height, shown->x,      shown->y,
                                     shown->width,   shown->height, figure->is_mirrored};
        if (move_in(painter, &resident, &painter->word_ram[WORD_RAM_IMAGE], cutting->tiles))
            mcd_draw_pieces(painter, cutting, WORD_RAM_IMAGE);
        else /* what fits must not depend on the picture before */
            painter->traces += cutting->lines;
        return VRAM_CAR;
    }
    const int32_t first = painter->fresh_tiles;
    if (first + cutting->tiles > PAGE_TILES)
        return 0;
    painter->fresh_tiles += cutting->tiles;
    mcd_draw_pieces(painter, cutting, mcd_image_of(first));
    return mcd_page_tile(painter, first);
}

static int32_t shear(int32_t slope, int32_t pixels)
{
    return slope != 0 ? shift_down(mul16(slope, pixels) + BANK_ONE / 2, 16) : 0;
}

/* The ground's strips are sheared up and down. An object's are too, and its bands are sheared
 * across, and together these turn it. The followed car banks with the camera. */
static void add_sprites(allotment_t *allotment, const cutting_t *cutting, const sprite_t *sprite,
                        int32_t tile)
{
    const ground_t *ground = &allotment->painter->ground;
    const figure_t *figure = &cutting->figure;
    const int32_t slope = sprite->is_subject || is_fitting(sprite) ? 0 : ground->bank_slope;
    const int32_t left = figure->left + cutting->shown.x;
    const int32_t first_middle = left + (min32(cutting->shown.width, STRIP_WIDTH) >> 1);
    const int32_t line_slope = figure->foot_line >= ground->doubled_line ? 2 * slope : slope;
    const int32_t most_rise = min32(0, ground->top_line - figure->foot_line);
    int32_t name = tile | (is_fitting(sprite) ? NAME_PRIORITY : 0) |
                   (mcd_is_vehicle(sprite->art) ? PALETTE_VEHICLES << NAME_PALETTE_SHIFT
                                                : PALETTE_SCENERY << NAME_PALETTE_SHIFT);
    uint16_t *words = allotment->sprites[allotment->count];
    allotment->count += cutting->sprites;
    for (const piece_t *piece = cutting->pieces, *last = piece + cutting->count; piece < last;
         piece++) {
        const int32_t top = figure->top + piece->y;
        const int32_t rows = cells_for(piece->height);
        const int32_t lean = shear(2 * slope, top + piece->height - figure->foot_line);
        for (int32_t x = piece->x - cutting->shown.x, end = x + piece->width; x < end;
             words += SPRITE_WORDS) {
            const int32_t strip = x & -STRIP_WIDTH;
            const int32_t columns = cells_for(min32(strip + STRIP_WIDTH, end) - x);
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
    return pose < atlas->first_poses[art + 1] ? atlas->cels[atlas->poses[pose].first_cel].traits
                                              : 0;
}

/* Returns false if there was no room for it. */
static bool allot(allotment_t *allotment, const sprite_t *sprite)
{
    mcd_painter_t *painter = allotment->painter;
    cutting_t cutting;
    figure_t *figure = &cutting.figure;
    if (sprite->opacity < ONE / 8 ||
        !atlas_place(figure, &mcd_art.atlas, &painter->lens, sprite, most_zoom_of(sprite->art)))
        return true;
    figure->end_line = is_fitting(sprite) ? min32(figure->top + figure->height, CONSOLE_HEIGHT)
                                          : min32(figure->end_line, painter->ground.end_line);
    if (figure->end_line <= max32(figure->top, 0))
        return true;
    cutting.roll = sprite->roll;
    cutting.fade = fade_for(painter->scene, sprite);
    const int32_t room = PAGE_TILES - painter->fresh_tiles;
    const bool fits = mcd_cut(&cutting, sprite->is_subject ? max32(room, CAR_TILES) : room) &&
                      allotment->count + cutting.sprites <= FRAME_SPRITES &&
                      painter->traces + cutting.lines <= MOST_TRACES;
    const int32_t tile = fits ? draw_tiles(painter, &cutting, sprite->is_subject) : 0;
    if (tile != 0)
        add_sprites(allotment, &cutting, sprite, tile);
    return tile != 0;
}

/* A stunt track's ground can leave too few tiles for the followed car to turn over in. */
static bool allot_smaller(allotment_t *allotment, const sprite_t *sprite)
{
    sprite_t smaller = *sprite;
    for (int32_t quarters = 3; quarters > 0; quarters--) {
        for (size_t axis = 0; axis < 3; axis++)
            smaller.scale[axis] = sprite->scale[axis] * quarters / 4;
        if (allot(allotment, &smaller))
            return true;
    }
    return false;
}

static void chain(const allotment_t *allotment)
{
    mcd_painter_t *painter = allotment->painter;
    int32_t count = 0;
    for (int32_t i = 0; i < painter->scene->sprite_count; i++) {
        for (int32_t from = allotment->firsts[i]; from < allotment->ends[i]; from++) {
            uint16_t *words = painter->sprite_table[count++];
            for (size_t word = 0; word < SPRITE_WORDS; word++)
                words[word] = allotment->sprites[from][word];
            words[SPRITE_SIZE_AND_LINK] |= (uint16_t)(count < allotment->count ? count : 0);
        }
    }
    /* The chain always has a first sprite, so an empty one has it above the screen. */
    if (count == 0)
        painter->sprite_table[0][SPRITE_Y] = painter->sprite_table[0][SPRITE_SIZE_AND_LINK] = 0;
    painter->tally.sprites = count;
    queue_add(&painter->delivery.at_flip, VRAM_SPRITE_TABLE * TILE_WORDS,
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
    allotment_t allotment;
    allotment.painter = painter;
    allotment.count = 0;
    if (painter->has_cockpit)
        move_in(painter, &(resident_t){.source = &mcd_art.cockpit}, mcd_art.cockpit.tiles,
                mcd_art.cockpit.tile_count);
    uint8_t queues[RANKS][MCD_SPRITES];
    uint8_t *ends[RANKS] = {queues[RANK_VEHICLE], queues[RANK_GHOST], queues[RANK_LANDMARK],
                            queues[RANK_SCENERY]};
    for (int32_t i = 0; i < scene->sprite_count; i++)
        *ends[rank_of(scene_sprite(scene, scene->sprite_order[i]))]++ = (uint8_t)i;
    for (size_t rank = 0; rank < RANKS; rank++) {
        for (const uint8_t *index = queues[rank]; index < ends[rank]; index++) {
            allotment.firsts[*index] = (uint8_t)allotment.count;
            const sprite_t *sprite = scene_sprite(scene, scene->sprite_order[*index]);
            if (!allot(&allotment, sprite) &&
                !(HAS_STUNTS && painter->has_vista && sprite->is_subject &&
                  allot_smaller(&allotment, sprite)))
                painter->tally.objects_dropped++;
            allotment.ends[*index] = (uint8_t)allotment.count;
        }
    }
    chain(&allotment);
}
