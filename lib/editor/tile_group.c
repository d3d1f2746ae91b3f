#include "lib/editor/tile_group.h"

#include "formats/io/memory.h"
#include "lib/editor/clearance.h"
#include "lib/editor/placement.h"
#include "lib/editor/relief.h"

#include <string.h>

void tile_group_clear(tile_group_t *group)
{
    bytes_free(&group->tiles);
    *group = (tile_group_t){0};
}

void tile_group_copy(tile_group_t *to, const tile_group_t *from)
{
    tile_group_clear(to);
    if (from->tiles.size != 0)
        bytes_add(&to->tiles, from->tiles.data, from->tiles.size);
    to->has_ground = from->has_ground;
}

static grouped_tile_t describe(const tile_edit_t *edit, const tile_t *tile, route_hint_t hint)
{
    const parsed_model_t *model = tile_edit_model(edit, tile);
    grouped_tile_t member = {.omitted = model->omitted,
                             stunt_layout_tile_box(edit->layout, tile),
                             tile->height,
                             relief_lift(edit, tile),
                             tile->turns,
                             tile->paving,
                             hint};
    memcpy(member.model, model->name, sizeof member.model);
    return member;
}

static bool is_tile(const grouped_tile_t *member, const tile_edit_t *edit, const tile_t *tile)
{
    return tile->x == member->box.west && tile->z == member->box.north &&
           tile->height == member->height && tile->turns == member->turns &&
           tile_edit_is(edit, tile, member->model);
}

static void add_once(tile_group_t *group, const tile_edit_t *edit, const edited_tile_t *edited)
{
    const tile_t *tile = &edited->tile;
    for (size_t i = 0; i < tile_group_count(group); i++) {
        if (is_tile(tile_group_at(group, i), edit, tile))
            return;
    }
    const grouped_tile_t member = describe(edit, tile, edited->hint);
    bytes_add(&group->tiles, &member, sizeof member);
    group->has_ground |= tile_edit_model(edit, tile)->purpose == PURPOSE_GROUND;
}

void tile_group_gather(tile_group_t *group, const tile_edit_t *edit, cell_box_t box)
{
    const edited_tile_t *top = NULL;
    for (size_t i = 0; tile_edit_find(edit, box, &i); i++) {
        const edited_tile_t *each = tile_edit_at(edit, i);
        if (cell_box_count(box) > 1)
            add_once(group, edit, each);
        else if (top == NULL || clearance_layer(tile_edit_model(edit, &each->tile)) >=
                                    clearance_layer(tile_edit_model(edit, &top->tile)))
            top = each;
    }
    if (top != NULL)
        add_once(group, edit, top);
}

bool tile_group_covers(const tile_group_t *group, grid_cell_t cell)
{
    bool covers = false;
    for (size_t i = 0; i < tile_group_count(group); i++)
        covers |=
            cell_box_count(cell_box_common(tile_group_at(group, i)->box, cell_box_of(cell))) != 0;
    return covers;
}

cell_box_t tile_group_bounds(const tile_group_t *group)
{
    cell_box_t bounds = tile_group_at(group, 0)->box;
    for (size_t i = 1; i < tile_group_count(group); i++)
        bounds = cell_box_around(bounds, tile_group_at(group, i)->box);
    return bounds;
}

void tile_group_shift(tile_group_t *group, grid_cell_t cells)
{
    for (size_t i = 0; i < tile_group_count(group); i++) {
        cell_box_t *box = &tile_group_at(group, i)->box;
        *box = (cell_box_t){box->west + cells.x, box->north + cells.z, box->east + cells.x,
                            box->south + cells.z};
    }
}

void tile_group_turn(tile_group_t *group)
{
    const cell_box_t all = tile_group_bounds(group);
    for (size_t i = 0; i < tile_group_count(group); i++) {
        grouped_tile_t *member = tile_group_at(group, i);
        const cell_box_t box = member->box;
        member->box =
            (cell_box_t){all.west + all.south - box.south, all.north + box.west - all.west,
                         all.west + all.south - box.north, all.north + box.east - all.west};
        member->turns = (uint16_t)((member->turns + 1) % 4);
    }
}

void tile_group_lift(tile_group_t *group, int32_t height)
{
    for (size_t i = 0; i < tile_group_count(group); i++) {
        tile_group_at(group, i)->height += height;
        tile_group_at(group, i)->lift += height;
    }
}

/* Takes a member's tile out of the track. Returns its place in the list, or NEW_TILE. */
static size_t take_out(const grouped_tile_t *member, tile_edit_t *edit)
{
    for (size_t i = 0; tile_edit_find(edit, member->box, &i); i++) {
        if (is_tile(member, edit, &tile_edit_at(edit, i)->tile)) {
            tile_edit_at(edit, i)->is_removed = true;
            return i;
        }
    }
    return NEW_TILE;
}

bool tile_group_remove(const tile_group_t *group, tile_edit_t *edit)
{
    for (size_t i = 0; i < tile_group_count(group); i++)
        take_out(tile_group_at(group, i), edit);
    tile_edit_at(edit, edit->layout->road[0].lane_ref.tile)->is_removed = false;
    return tile_edit_has_changes(edit) || FAIL(edit->fault, "the start stays");
}

static bool has_purpose(const tile_edit_t *edit, int purpose)
{
    bool has = false;
    for (size_t i = 0; i < tile_edit_count(edit); i++)
        has |= !tile_edit_at(edit, i)->is_removed &&
               tile_edit_model(edit, &tile_edit_at(edit, i)->tile)->purpose == purpose;
    return has;
}

/* A group with ground of its own keeps its heights; any other stands on the ground that it comes
 * to. A second start or finish is plain road. */
static bool make_tile(tile_t *tile, const grouped_tile_t *member, bool has_ground,
                      const tile_edit_t *edit)
{
    *tile = (tile_t){
        .height = (uint16_t)member->height, .turns = member->turns, .paving = member->paving};
    if (!stunt_layout_load(edit->layout, tile, member->model, member->omitted, edit->fault) ||
        !tile_edit_move_to(edit, tile, (grid_cell_t){member->box.west, member->box.north}))
        return false;
    if (member->height < 0 || member->height > MAX_LEVELS * LEVEL_HEIGHT)
        return tile_edit_refuse(
            edit, tile, member->height < 0 ? "is as low as it goes" : "is as high as it goes");
    const int purpose = tile_edit_model(edit, tile)->purpose;
    if ((purpose == PURPOSE_START || purpose == PURPOSE_FINISH) && has_purpose(edit, purpose) &&
        !stunt_layout_load(edit->layout, tile, "straight", 0, edit->fault))
        return false;
    return has_ground || relief_seat(edit, tile, member->lift);
}

/* The way is cleared for all before any is added, since they may overlap each other. */
bool tile_group_put(tile_group_t *group, const tile_group_t *from, tile_edit_t *edit)
{
    const size_t count = tile_group_count(group);
    size_t *slots = memory_zeroed(count, sizeof *slots);
    tile_t *tiles = memory_zeroed(count, sizeof *tiles);
    bool ok = true;
    for (size_t i = 0; i < count; i++)
        slots[i] = from != NULL ? take_out(tile_group_at(from, i), edit) : NEW_TILE;
    for (size_t i = 0; ok && i < count; i++)
        ok = make_tile(&tiles[i], tile_group_at(group, i), group->has_ground, edit) &&
             placement_clear_way(edit, &tiles[i], from != NULL ? KEEPS_OTHERS : REPLACES_OTHERS,
                                 &slots[i]);
    for (size_t i = 0; ok && i < count; i++) {
        const size_t index = slots[i] != NEW_TILE ? slots[i] : tile_edit_count(edit);
        tile_edit_set(edit, slots[i], tiles[i]);
        tile_edit_at(edit, index)->hint = tile_group_at(group, i)->hint;
    }
    for (size_t i = 0; ok && i < count; i++)
        *tile_group_at(group, i) = describe(edit, &tiles[i], tile_group_at(group, i)->hint);
    memory_free(slots);
    memory_free(tiles);
    return ok;
}
