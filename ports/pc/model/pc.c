#include "ports/pc/model/pc.h"

#include "ports/pc/model/painter.h"

typedef struct {
    painter_t painter;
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
};

size_t pc_workspace_bytes(int32_t width, int32_t height)
{
    return sizeof(workspace_t) + canvas_bytes(width, height);
}

/* Fills whatever is left, so the picture has no holes. */
static void paint_sky(const painter_t *painter)
{
    static const extent_t whole[SAMPLE_ROWS] = {
        {0, MAX_POSITION}, {0, MAX_POSITION}, {0, MAX_POSITION}, {0, MAX_POSITION}};
    const scene_t *scene = painter->scene;
    for (int32_t y = 0; y < painter->canvas.picture.height; y++) {
        const ratio_t elevation =
            (ratio_t)((int64_t)(painter->projection.centre.y - y * SUBPIXELS) * ONE /
                      painter->projection.focal_length) -
            scene->pitch;
        painter->tools->fill_row(&painter->canvas, y, whole,
                                 scene_sky_colour(&scene->sky, elevation));
    }
}

void pc_draw(const picture_t *picture, const scene_t *scene, const toolkit_t *tools,
             void *workspace)
{
    workspace_t *memory = workspace;
    painter_t *painter = &memory->painter;
    painter->tools = tools;
    painter->size = *picture;
    canvas_begin(&painter->canvas, picture, memory->canvas_memory);
    /* A wide picture shows more to the sides, up to a point; a tall one, more above and below. */
    const int32_t width = picture->width * SUBPIXELS;
    const int32_t height = picture->height * SUBPIXELS;
    const int32_t framed_height = clamp32(height, width * 5 / 18, width);
    painter->scene = scene;
    painter->projection.focal_length =
        (int32_t)((int64_t)framed_height * scene->focal_length / ONE);
    painter->projection.centre = (position_t){
        width / 2, (height - framed_height) * 2 / 3 + fixed_scale(framed_height, scene->horizon)};
    painter->haze = theme_blend_colour(&scene->sky, THEME_HORIZON);

    paint_hud(painter);
    paint_find_skyline(painter);
    for (int32_t i = 0; i < scene->sprite_count; i++)
        paint_sprite(painter, &scene->sprites[scene->sprite_order[i]]);
    paint_ground(painter);
    for (int32_t i = 0; i < scene->backdrop_count; i++)
        paint_sprite(painter, &scene->backdrop[i]);
    paint_sky(painter);
    canvas_finish(&painter->canvas, picture);
}

void pc_draw_hud(const picture_t *picture, const scene_t *scene, const toolkit_t *tools,
                 void *workspace)
{
    workspace_t *memory = workspace;
    canvas_begin(&memory->painter.canvas, &(picture_t){NULL, picture->width, picture->height},
                 memory->canvas_memory);
    memory->painter.tools = tools;
    memory->painter.size = *picture;
    memory->painter.scene = scene;
    paint_hud(&memory->painter);
    canvas_lay_over(&memory->painter.canvas, picture);
}
