#include "ports/pc/model/pc.h"

#include "ports/pc/model/ground.h"
#include "ports/pc/model/stunt_facets.h"

typedef struct {
    pc_painter_t painter;
    union {
        pc_ground_t ground;
        projected_facets_t facets;
    };
    uint64_t canvas_memory[];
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

size_t pc_workspace_bytes(int32_t width, int32_t height)
{
    return sizeof(workspace_t) + canvas_bytes(width, height) + facets_bytes(width, height);
}

static pc_painter_t *begin(workspace_t *memory, const picture_t *picture, const scene_t *scene,
                           const pc_kernels_t *kernels)
{
    pc_painter_t *painter = &memory->painter;
    painter->kernels = kernels;
    painter->width = picture->width;
    painter->height = picture->height;
    painter->canvas = canvas_begin(picture->width, picture->height, memory->canvas_memory);
    painter->scene = scene;
    return painter;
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

/* Draws the ground and sky, and composites the canvas over each band while that is in the cache. */
static void compose(const picture_t *picture, const pc_painter_t *painter, pc_ground_t *ground)
{
    for (int32_t band = painter->canvas.bands - 1; band >= 0; band--) {
        const picture_t rows = canvas_open_band(&painter->canvas, picture, band);
        for (int32_t i = BAND_ROWS - 1; i >= 0 && ground != NULL; i--) {
            const int32_t y = band * BAND_ROWS + i;
            pc_stripes_t stripes;
            if ((y + 1) * SUBPIXELS > ground->top_y)
                pc_ground_next_row(&stripes, ground);
            else
                stripes_begin(&stripes, sky_at(painter, y));
            painter->kernels->stripe_row(&rows.pixels[(size_t)i * (size_t)rows.width], rows.width,
                                         &stripes);
        }
        painter->kernels->composite(&rows, &painter->canvas, band);
        canvas_close_band(&rows, picture, band);
    }
}

static void draw_road(const picture_t *picture, pc_painter_t *painter, pc_ground_t *ground)
{
    const scene_t *scene = painter->scene;
    pc_ground_begin(ground, painter);
    for (int32_t i = 0; i < scene->sprite_count; i++) {
        const sprite_t *sprite = &scene->sprites[scene->sprite_order[i]];
        pc_paint_sprite(painter, sprite, NULL,
                        sprite->slice >= 0 ? ground->skyline[sprite->slice] : MAX_POSITION);
    }
    for (int32_t i = 0; i < scene->backdrop_count; i++)
        pc_paint_sprite(painter, &scene->backdrop[i], NULL, ground->top_y);
    paint_lowest_sky(painter, ground->top_y);
    compose(picture, painter, ground);
}

static void draw_stunt_scene(const picture_t *picture, workspace_t *memory)
{
    pc_painter_t *painter = &memory->painter;
    const scene_t *scene = painter->scene;
    const stunt_scene_t *stunts = scene->stunt;
    facets_draw(painter, picture, &memory->facets,
                (uint8_t *)memory->canvas_memory + canvas_bytes(picture->width, picture->height));
    for (int32_t i = 0; i < scene->sprite_count; i++) {
        const uint16_t index = scene->sprite_order[i];
        const basis_t *turn = index < stunts->cockpit_sprite_count ? NULL : &stunts->turns[index];
        pc_paint_sprite(painter, &scene->sprites[index], turn, MAX_POSITION);
    }
    for (int32_t i = 0; i < scene->backdrop_count; i++)
        pc_paint_sprite(painter, &scene->backdrop[i], &stunts->backdrop_turns[i], MAX_POSITION);
    compose(picture, painter, NULL);
}

void pc_draw(const picture_t *picture, const scene_t *scene, const pc_kernels_t *kernels,
             void *workspace)
{
    workspace_t *memory = workspace;
    pc_painter_t *painter = begin(memory, picture, scene, kernels);
    /* A wide picture shows more to the sides, up to a point; a tall one, more above and below. */
    const int32_t width = picture->width * SUBPIXELS;
    const int32_t height = picture->height * SUBPIXELS;
    const int32_t framed_height = clamp32(height, width * 5 / 18, width);
    painter->projection.focal_length =
        (int32_t)((int64_t)framed_height * scene->focal_length / ONE);
    painter->projection.centre = (point2d_t){
        width / 2, (height - framed_height) * 2 / 3 + fixed_scale(framed_height, scene->horizon)};
    painter->haze = theme_blend_colour(&scene->sky, THEME_HORIZON);

    pc_paint_hud(painter);
    if (scene->stunt != NULL)
        draw_stunt_scene(picture, memory);
    else
        draw_road(picture, painter, &memory->ground);
}

void pc_draw_hud(const picture_t *picture, const scene_t *scene, const pc_kernels_t *kernels,
                 void *workspace)
{
    const pc_painter_t *painter = begin(workspace, picture, scene, kernels);
    pc_paint_hud(painter);
    compose(picture, painter, NULL);
}
