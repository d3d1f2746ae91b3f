#include "ports/pc/model/pc.h"

#include "ports/pc/model/ground.h"
#include "ports/pc/model/stunt_facets.h"

enum {
    ALIGNMENT = 64,
    PICTURE_ITEMS = 1 << 16,
    SPARE_ITEMS = 8192, /* for the last sprite, and the backdrop */
    LEAST_CACHED_TEXELS = 1 << 19,
    MOST_CACHED_TEXELS = 1 << 23,
};

typedef struct {
    canvas_t canvas;
    colour_t strip[BAND_ROWS * PC_MAX_SIDE]; /* for a band that a picture has only part of */
    pc_painter_t painter;
    pc_list_t list;
    image_cache_t cache;
    uint64_t objects_checksum; /* of the track whose own objects the cache may have images of */
    union {
        pc_ground_t ground;
        pc_facets_t facets;
    };
    /* Then come the picture's list, an image's list, the cache's texels and the facets' memory. */
    _Alignas(ALIGNMENT) uint8_t rest[];
} workspace_t;

const detail_t pc_detail = {
    .slices = MAX_SLICES,
    .sprites = 900,
    .backdrop_sprites = 96,
    .hud_items = 320,
    .view_metres = 800,
    .slice_bits = 1,
    .has_haze = true,
    .doublings = {72 * METRE, 160 * METRE},
    .vehicle_range = 540 * METRE,
    .scenery_range = 540 * METRE,
    .minor_range = 540 * METRE,
    .shadow_range = 220 * METRE,
    .spacing = 1,
    .distant_spacing = 1,
    .puffs_per_wheel = 5,
    .can_zoom = true,
    .has_name_tags = true,
    .facets = PC_FACETS,
    .stunt_range = 1400 * METRE,
    .fine_range = 360 * METRE,
    .flat_fine_range = 360 * METRE,
};

static size_t cached_texels(int32_t width, int32_t height)
{
    return (size_t)clamp32(2 * width * height, LEAST_CACHED_TEXELS, MOST_CACHED_TEXELS) &
           ~(size_t)(ALIGNMENT - 1);
}

static size_t image_list_bytes(void)
{
    return pc_list_bytes(IMAGE_ITEMS, MAX_IMAGE_SIDE);
}

size_t pc_workspace_bytes(int32_t width, int32_t height)
{
    return ALIGNMENT + sizeof(workspace_t) + pc_list_bytes(PICTURE_ITEMS, height) +
           image_list_bytes() + cached_texels(width, height) * sizeof(uint32_t) +
           facets_bytes(width, height);
}

static workspace_t *aligned(void *workspace)
{
    return (workspace_t *)((uint8_t *)workspace + -(uintptr_t)workspace % ALIGNMENT);
}

void pc_start(void *workspace)
{
    workspace_t *memory = aligned(workspace);
    __builtin_memset(&memory->canvas, 0, sizeof memory->canvas);
    image_cache_clear(&memory->cache);
    memory->objects_checksum = 0;
}

static workspace_t *begin(void *workspace, const picture_t *picture, const scene_t *scene,
                          const pc_kernels_t *kernels)
{
    workspace_t *memory = aligned(workspace);
    uint8_t *image_list = (uint8_t *)memory->rest + pc_list_bytes(PICTURE_ITEMS, picture->height);
    memory->cache.texels = (uint32_t *)(image_list + image_list_bytes());
    memory->cache.texel_capacity = cached_texels(picture->width, picture->height);
    pc_painter_t *painter = &memory->painter;
    painter->kernels = kernels;
    painter->width = picture->width;
    painter->height = picture->height;
    painter->list = &memory->list;
    painter->canvas = &memory->canvas;
    painter->cache = &memory->cache;
    painter->image_list_memory = image_list;
    painter->scene = scene;
    return memory;
}

static colour_t sky_at(const pc_painter_t *painter, int32_t y)
{
    const ratio_t elevation = (ratio_t)((int64_t)(painter->projection.centre.y - y * SUBPIXELS) *
                                        ONE / painter->projection.focal_length);
    return scene_sky_colour(&painter->scene->sky, elevation - painter->scene->pitch);
}

/* The row that the ground ends in is drawn as ground, so its share of sky goes on the canvas. */
static void paint_lowest_sky(const pc_painter_t *painter, int32_t ground_y)
{
    const int32_t y = clamp32(ground_y / SUBPIXELS, 0, painter->height);
    const int32_t right = painter->width * SUBPIXELS;
    const point2d_t corners[4] = {{0, y * SUBPIXELS},
                                  {right, y * SUBPIXELS},
                                  {right, (y + 1) * SUBPIXELS},
                                  {0, (y + 1) * SUBPIXELS}};
    const colour_t sky = sky_at(painter, y);
    pc_paint_polygon(painter, corners, 4, &(pc_ink_t){sky, sky, .samples = ALL_SAMPLES}, ground_y);
}

static void list_sprites(pc_painter_t *painter, const pc_ground_t *ground)
{
    const scene_t *scene = painter->scene;
    const stunt_scene_t *stunt = scene->stunt;
    for (int32_t i = 0; i < scene->sprite_count && pc_list_has_room(painter->list, SPARE_ITEMS);
         i++) {
        const uint16_t index = scene->sprite_order[i];
        const sprite_t *sprite = &scene->sprites[index];
        const bool is_turned = stunt != NULL && index >= stunt->cockpit_sprite_count;
        pc_paint_sprite(painter, sprite, is_turned ? &stunt->turns[index] : NULL,
                        stunt == NULL && sprite->slice >= 0 ? ground->skyline[sprite->slice]
                                                            : MAX_POSITION);
    }
}

static void list_scene(workspace_t *memory)
{
    pc_painter_t *painter = &memory->painter;
    pc_paint_hud(painter);
    if (painter->scene->stunt != NULL) {
        list_sprites(painter, NULL);
        pc_paint_backdrop(painter, MAX_POSITION);
        return;
    }
    pc_ground_begin(&memory->ground, painter);
    list_sprites(painter, &memory->ground);
    pc_paint_backdrop(painter, memory->ground.top_y);
    paint_lowest_sky(painter, memory->ground.top_y);
}

static void list_hud(workspace_t *memory)
{
    pc_paint_hud(&memory->painter);
}

/* If the cache fills, it starts again from an empty one. What then gets no image is the same
 * whatever came before. */
static void make_list(workspace_t *memory, void (*list_items)(workspace_t *))
{
    const pc_painter_t *painter = &memory->painter;
    for (bool is_fresh = memory->cache.count == 0;; is_fresh = true) {
        memory->cache.has_overflowed = false;
        memory->list = pc_list_begin(PICTURE_ITEMS, painter->width, painter->height, memory->rest);
        list_items(memory);
        if (is_fresh || !memory->cache.has_overflowed)
            return;
        image_cache_clear(&memory->cache);
    }
}

static picture_t band_of(const picture_t *picture, int32_t band)
{
    return (picture_t){&picture->pixels[(size_t)band * BAND_ROWS * (size_t)picture->width],
                       picture->width, min32(picture->height - band * BAND_ROWS, BAND_ROWS)};
}

/* The band's own rows, or the strip if they are not eight rows of whole chunks. */
static picture_t rows_for(workspace_t *memory, const picture_t *own)
{
    const picture_t strip = {memory->strip, memory->list.width, BAND_ROWS};
    return own->width == strip.width && own->height == strip.height ? *own : strip;
}

static void finish_band(const pc_painter_t *painter, const picture_t *own, const picture_t *rows,
                        int32_t band, const int32_t *inv_depth)
{
    painter->kernels->paint_band(painter->canvas, painter->list, band,
                                 &(band_rows_t){rows->pixels, inv_depth, (size_t)rows->width});
    painter->kernels->composite(rows, painter->canvas);
    if (rows->pixels != own->pixels)
        picture_copy(own, rows);
}

static void draw_road(const picture_t *picture, workspace_t *memory)
{
    const pc_painter_t *painter = &memory->painter;
    for (int32_t band = 0; band < memory->list.bands; band++) {
        const picture_t own = band_of(picture, band);
        const picture_t rows = rows_for(memory, &own);
        for (int32_t i = 0; i < BAND_ROWS; i++) {
            const int32_t y = band * BAND_ROWS + i;
            pc_stripes_t stripes;
            if ((y + 1) * SUBPIXELS > memory->ground.top_y)
                pc_ground_row(&stripes, &memory->ground, y);
            else
                stripes_begin(&stripes, sky_at(painter, y));
            painter->kernels->stripe_row(&rows.pixels[(size_t)i * (size_t)rows.width], rows.width,
                                         &stripes);
        }
        finish_band(painter, &own, &rows, band, NULL);
    }
}

static void draw_stunt_scene(const picture_t *picture, workspace_t *memory)
{
    pc_facets_t *facets = &memory->facets;
    facets_begin(facets, &memory->painter, picture,
                 memory->cache.texels + memory->cache.texel_capacity);
    for (int32_t band = 0; band < memory->list.bands; band++) {
        const picture_t own = band_of(picture, band);
        const int32_t *inv_depth = NULL;
        const picture_t rows = facets_finish_band(facets, band, &inv_depth);
        finish_band(&memory->painter, &own, &rows, band, inv_depth);
    }
}

/* Every track numbers its own objects from the same id. */
static void forget_other_objects(workspace_t *memory, const scene_t *scene)
{
    const own_objects_t *objects = scene_objects(scene);
    if (objects != NULL && objects->checksum != memory->objects_checksum) {
        image_cache_clear(&memory->cache);
        memory->objects_checksum = objects->checksum;
    }
}

void pc_draw(const picture_t *picture, const scene_t *scene, const pc_kernels_t *kernels,
             void *workspace)
{
    workspace_t *memory = begin(workspace, picture, scene, kernels);
    pc_painter_t *painter = &memory->painter;
    /* A wide picture shows more to the sides, up to a point; a tall one, more above and below. */
    const int32_t width = picture->width * SUBPIXELS;
    const int32_t height = picture->height * SUBPIXELS;
    const int32_t framed_height = clamp32(height, width * 5 / 18, width);
    painter->projection.focal_length =
        (int32_t)((int64_t)framed_height * scene->focal_length / ONE);
    painter->projection.centre = (point2d_t){
        width / 2, (height - framed_height) * 2 / 3 + fixed_scale(framed_height, scene->horizon)};
    painter->haze = theme_blend_colour(&scene->sky, THEME_HORIZON);

    forget_other_objects(memory, scene);
    make_list(memory, list_scene);
    if (scene->stunt != NULL)
        draw_stunt_scene(picture, memory);
    else
        draw_road(picture, memory);
}

void pc_draw_hud(const picture_t *picture, const scene_t *scene, const pc_kernels_t *kernels,
                 void *workspace)
{
    workspace_t *memory = begin(workspace, picture, scene, kernels);
    make_list(memory, list_hud);
    for (int32_t band = 0; band < memory->list.bands; band++) {
        const picture_t own = band_of(picture, band);
        const picture_t rows = rows_for(memory, &own);
        if (rows.pixels != own.pixels)
            picture_copy(&rows, &own);
        finish_band(&memory->painter, &own, &rows, band, NULL);
    }
}
