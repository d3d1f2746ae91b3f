#include "ports/common/model/own_atlas.h"

enum { LEAST_SCALE = 8, SHRINK = PERCENT(84), LEAST_TEXELS = 4 };

_Static_assert((int)MAX_OWN_OBJECTS <= (int)ART_COUNT, "an atlas has room for them");

typedef struct {
    own_atlas_t *own;
    const own_atlas_machine_t *machine;
    void *store;
    prop_limits_t limits;
} atlas_maker_t;

/* One set of bitmaps serves every stage, so colours are matched under the mean of their tints. */
static colour_t mean_colour(const track_t *track, theme_colour_t which)
{
    colour_t mean = COLOUR_BLACK;
    for (int32_t i = 0; i < track->header->stage_count; i++)
        mean = colour_mix(mean, theme_colour(&track->stages[i].theme, which), ONE / (i + 1));
    return mean;
}

/* Returns false if the machine's store is full. */
static bool add_pose(const atlas_maker_t *maker, const own_object_t *object, int32_t side,
                     angle_t yaw)
{
    own_atlas_t *own = maker->own;
    const vector_t size =
        vector_most(mesh_size(&object->mesh), (vector_t){METRE / 8, METRE / 8, 0});
    atlas_pose_t pose = {(int16_t)yaw, .first_bitmap = (uint16_t)own->bitmap_count};
    int32_t scale = prop_largest_scale(&maker->limits, size, side);
    while (scale >= LEAST_SCALE && pose.bitmap_count < maker->limits.sizes &&
           (pose.bitmap_count == 0 ||
            fixed_scale(prop_longest_side(size, side), scale) >= LEAST_PROP_SIDE * FINE)) {
        const prop_view_t view = prop_view(size, side, scale);
        image_t image;
        /* Perspective can make the near end of a long thing larger than was allowed for. */
        if (!mesh_bitmap_paint(&image, &own->painter, &object->mesh, &view, scale)) {
            scale = fixed_scale(scale, SHRINK);
            continue;
        }
        if (image.width == 0)
            break;
        own->bitmaps[own->bitmap_count] = bitmap_of(&image, 0);
        if (!maker->machine->add(maker->store, own->bitmap_count, &image, object->art.role))
            return false;
        own->bitmap_count++;
        pose.bitmap_count++;
        scale /= 2;
    }
    if (pose.bitmap_count != 0)
        own->poses[own->pose_count++] = pose;
    return true;
}

/* What is never mirrored shows a different flank on each side of the road, unless it is a board. */
static bool add_object(const atlas_maker_t *maker, const own_object_t *object)
{
    const vector_t size = mesh_size(&object->mesh);
    const bool is_deep = 4 * size.z > size.x;
    if (object->art.role == ROLE_SIGN && is_deep)
        return add_pose(maker, object, -1, DEGREES(15)) && add_pose(maker, object, 1, -DEGREES(15));
    const bool is_panel = object->art.role == ROLE_PLANT && size.z > 4 * size.x;
    return add_pose(maker, object, object->art.role == ROLE_PROP || is_panel, 0);
}

static bool add_objects(const atlas_maker_t *maker, const track_t *track)
{
    own_atlas_t *own = maker->own;
    const own_objects_t *objects = track_objects(track);
    own->pose_count = own->bitmap_count = 0;
    own->painter.most_side = maker->limits.longest_side * 9 / 8;
    maker->machine->clear(maker->store, track);
    bool fits = true;
    for (int32_t i = 0; i <= ART_COUNT; i++) {
        own->atlas.first_poses[i] = (uint16_t)own->pose_count;
        fits = fits &&
               (objects == NULL || i >= objects->count || add_object(maker, &objects->items[i]));
    }
    return fits;
}

void own_atlas_make(own_atlas_t *own, const track_t *track, const own_atlas_machine_t *machine,
                    void *store)
{
    own->atlas = (atlas_t){.bitmaps = own->bitmaps, .poses = own->poses};
    own->painter.inks = machine->inks;
    own->painter.ink_count = machine->ink_count;
    own->painter.tints = (tints_t){.foliage = mean_colour(track, THEME_FOLIAGE),
                                   .stone = mean_colour(track, THEME_STONE),
                                   .light = COLOUR_WHITE};
    atlas_maker_t maker = {own, machine, store, machine->limits};
    while (!add_objects(&maker, track) && maker.limits.texels > LEAST_TEXELS) {
        maker.limits.texels = fixed_scale(maker.limits.texels, SHRINK);
        maker.limits.longest_side = fixed_scale(maker.limits.longest_side, SHRINK);
    }
}
