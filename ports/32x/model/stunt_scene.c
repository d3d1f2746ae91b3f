/* A stunt track, as flat polygons from back to front. Near cars and the skyline are polygons too,
 * since they turn every way; scenery keeps its sprites. */
#include "engine/scene/mesh_transform.h"
#include "ports/32x/model/spans.h"

#ifndef WITHOUT_STUNTS

enum { HAZE_STEP = ONE / 8, SHADE_STEP = ONE / 8, POLYGON_CAR_RANGE = 40 * METRE, PLAIN_BANDS = 6 };

static uint8_t nearest_colour(const mars_painter_t *painter, colour_t colour, int32_t first,
                              int32_t end)
{
    int32_t best = first;
    for (int32_t i = first, least = INT32_MAX; i < end; i++) {
        const int32_t error = colour_distance(colour, mars_shown_colour(painter->palette[i]));
        best = error < least ? i : best;
        least = min32(least, error);
    }
    return (uint8_t)best;
}

/* Allocates on demand from the entries that a road uses for its ground and backdrop. */
static uint8_t colour_for(mars_painter_t *painter, colour_t colour)
{
    const uint16_t entry = mars_colour(colour);
    int32_t index = COLOUR_NEXT_THEMES;
    while (index < painter->next_colour && painter->palette[index] != entry)
        index++;
    if (index == COLOUR_HUD)
        return nearest_colour(painter, colour, INK_LIT, COLOUR_HUD);
    painter->palette[index] = entry;
    painter->next_colour = max32(painter->next_colour, index + 1);
    return (uint8_t)index;
}

static colour_t hazed(const scene_t *scene, colour_t colour, ratio_t haze)
{
    return colour_mix(colour, theme_colour(scene->sky.to, THEME_HORIZON),
                      (haze + HAZE_STEP / 4) & -HAZE_STEP);
}

/* Translucency is a chequerboard dither. */
static void paint_polygon(mars_painter_t *painter, const vector_t corners[], int32_t count,
                          uint8_t colour, bool is_solid)
{
    point2d_t points[MAX_POLYGON_POINTS];
    console_spans_t spans;
    console_polygon_scan(&spans, points,
                         console_polygon_project(points, &painter->projector, corners, count),
                         CONSOLE_WIDTH, CONSOLE_HEIGHT);
    painter->stats.polygons++;
    for (int32_t line = spans.top; line < spans.end; line++) {
        if (spans.lefts[line] < spans.rights[line])
            mars_paint_span(painter, line, spans.lefts[line], spans.rights[line],
                            mars_pair(is_solid || line % 2 != 0 ? colour : 0,
                                      is_solid || line % 2 == 0 ? colour : 0));
    }
}

/* Bands of sky or plain, each from one elevation up to the next, however the camera is turned. */
static void paint_bands(mars_painter_t *painter, bool is_sky)
{
    static const int16_t plain_metres[PLAIN_BANDS] = {0, 60, 140, 240, 360, 480};
    const scene_t *scene = painter->scene;
    const stunt_scene_t *stunts = scene->stunt;
    const projector_t *projector = &painter->projector;
    const vector_t up = basis_from_world(&stunts->camera, VECTOR_UP);
    const int32_t count = is_sky ? SKY_STEPS : PLAIN_BANDS;
    ratio_t edges[SKY_STEPS + 1];
    uint8_t colours[SKY_STEPS];
    for (int32_t i = 0; i < count; i++) {
        edges[i] = is_sky ? i * SKY_STEP_ELEVATION
                          : -min32(stunts->eye.y / max32(plain_metres[i], 1), 4 * ONE);
        colours[i] =
            colour_for(painter, is_sky ? scene_sky_colour(&scene->sky, edges[i])
                                       : hazed(scene, stunts->plain_colour,
                                               stunt_scene_haze(stunts, plain_metres[i] * METRE)));
    }
    edges[0] = is_sky ? 0 : -4 * ONE;
    edges[count] = is_sky ? 4 * ONE : 0;
    const int32_t slope = up.x * FINE / projector->focal_pixels;
    for (int32_t line = 0; line < CONSOLE_HEIGHT; line++) {
        const ratio_t middle = up.z + up.y * (projector->centre_line - line) /
                                          fixed_mul(projector->focal_pixels, PIXEL_ASPECT);
        for (int32_t i = 0; i < count; i++) {
            int32_t ends[2];
            for (int32_t end = 0; end < 2; end++)
                ends[end] =
                    slope != 0
                        ? clamp32(CONSOLE_WIDTH / 2 + (edges[i + end] - middle) * FINE / slope, 0,
                                  CONSOLE_WIDTH)
                        : (edges[i + end] > middle) * CONSOLE_WIDTH;
            if (ends[0] != ends[1])
                mars_paint_span(painter, line, min32(ends[0], ends[1]), max32(ends[0], ends[1]),
                                mars_pair(colours[i], colours[i]));
        }
    }
    painter->stats.ground_lines = CONSOLE_HEIGHT;
}

static void paint_mesh(mars_painter_t *painter, const sprite_t *sprite, const basis_t *turn)
{
    const mesh_t *mesh = &meshes[sprite->art];
    const bool is_backdrop = sprite->theme == NULL;
    if (mesh->vertex_count == 0 || sprite->opacity < ONE / 8)
        return;
    const mesh_rotation_t rotation = basis_rotation(turn);
    const mesh_transform_t transform = mesh_transform_of(sprite, mesh, &rotation);
    const tints_t tints = scene_tints(painter->scene, sprite);
    painter->stats.vertices += mesh->vertex_count;
    for (size_t i = order_faces(&painter->mesh_order, mesh, transform.eye); i-- > 0;) {
        const mesh_face_t *face = &mesh->faces[painter->mesh_order.faces[i]];
        const ratio_t opacity = sprite->opacity * face->opacity_percent / 100;
        const ratio_t brightness =
            is_backdrop ? ONE
                        : (mesh_face_brightness(&transform, mesh, &painter->mesh_order, face) +
                           SHADE_STEP / 2) &
                              -SHADE_STEP;
        const colour_t colour = pigment_colour(
            &(pigment_t){(material_t)face->material, mesh_face_colour(face), brightness}, &tints);
        vector_t corners[MAX_FACE_CORNERS];
        for (size_t k = 0; k < face->corner_count; k++)
            corners[k] = transform_vertex(transform.matrix,
                                          &mesh->vertices[mesh->corners[face->first_corner + k]]);
        if (opacity >= ONE / 4)
            paint_polygon(painter, corners, face->corner_count,
                          is_backdrop
                              ? colour_for(painter, hazed(painter->scene, colour, sprite->haze / 2))
                              : nearest_colour(painter, colour, INK_LIT, INK_COUNT),
                          opacity > ONE * 3 / 4);
    }
}

static void paint_object(mars_painter_t *painter, int32_t rank)
{
    const scene_t *scene = painter->scene;
    const int32_t index = scene->sprite_order[rank];
    const sprite_t *sprite = &scene->sprites[index];
    const basis_t *turn = &scene->stunt->turns[index];
    const bool is_upright = index < scene->stunt->cockpit_sprite_count || turn->up.y > PERCENT(70);
    const bool is_car = art_describe(sprite->art)->role == ROLE_BODY;
    if (sprite->art == ART_SQUARE_SHADOW || sprite->art == ART_ROUND_SHADOW ||
        (is_car && (!is_upright || (sprite->is_subject && sprite->z < POLYGON_CAR_RANGE))))
        paint_mesh(painter, sprite, turn);
    else if (is_upright && painter->sprite_lines[rank].first < painter->sprite_lines[rank].end)
        mars_paint_sprite(painter, &painter->sprites[rank], painter->sprite_lines[rank].first,
                          painter->sprite_lines[rank].end);
}

void mars_paint_stunt_scene(mars_painter_t *painter)
{
    const scene_t *scene = painter->scene;
    const stunt_scene_t *stunts = scene->stunt;
    const struct console_polygon_rank *ranks = painter->facet_order.ranks;
    uint8_t colours[CONSOLE_FACETS];
    painter->next_colour = COLOUR_NEXT_THEMES;
    console_polygon_sort(&painter->facet_order, stunts);
    paint_bands(painter, true);
    for (int32_t i = scene->backdrop_count - 1; i >= 0; i--)
        paint_mesh(painter, &scene->backdrop[i], &stunts->backdrop_turns[i]);
    paint_bands(painter, false);
    /* In the order that they were added, so that nearer ones get colours of their own. */
    for (int32_t i = 0; i < stunts->facet_count; i++) {
        const facet_t *facet = &stunts->facets[i];
        colours[i] = colour_for(
            painter, hazed(scene, facet->colour,
                           stunt_scene_haze(
                               stunts, max32(min32(facet->corners[0].z, facet->corners[2].z), 0))));
    }
    for (int32_t facet = stunts->facet_count - 1, sprite = scene->sprite_count - 1;
         facet >= 0 || sprite >= 0;) {
        /* A sprite is painted as if from a little nearer, so that what it stands on comes first. */
        if (facet < 0 || (sprite >= 0 && scene->sprites[scene->sprite_order[sprite]].order >
                                             ranks[facet].distance + 3 * (int64_t)METRE)) {
            paint_object(painter, sprite--);
        } else {
            paint_polygon(painter, stunts->facets[ranks[facet].facet].corners, 4,
                          colours[ranks[facet].facet], true);
            facet--;
        }
    }
}

#endif
