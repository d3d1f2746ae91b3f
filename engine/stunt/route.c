#include "engine/stunt/route.h"

waypoint_t route_point(const world_t *world, route_mark_t mark)
{
    const route_piece_t *piece = &world->pieces[mark.piece];
    if (mark.step == piece->points.count) {
        piece = &world->pieces[piece->next[0]];
        mark.step = 0;
    }
    const tile_t *tile = &world->tiles[piece->tile];
    const lane_point_t *point =
        &world->points[piece->points.first +
                       (piece->is_reversed ? piece->points.count - 1 - mark.step : mark.step)];
    return (waypoint_t){
        vector_add(tile_origin(tile, &world->models[tile->model]), tile_offset(tile, point->at)),
        vector_turned(vector_of(point->up), tile->turns), point->room * MODEL_UNIT};
}

route_step_t route_step(const world_t *world, route_mark_t mark)
{
    route_step_t step = {route_point(world, mark),
                         route_point(world, (route_mark_t){mark.piece, mark.step + 1}),
                         .is_gap = mark.step == world->pieces[mark.piece].points.count - 1};
    const vector_t span = vector_sub(step.to.at, step.from.at);
    step.length = clamp32(vector_length(span), 1, MAX_LAP_METRES / 8 * METRE);
    step.direction = vector_times(span, ONE, max32(vector_length(span), 1));
    return step;
}

bool route_advance(const world_t *world, route_mark_t *mark, size_t branch)
{
    const route_piece_t *piece = &world->pieces[mark->piece];
    const uint16_t next = piece->next[piece->next[1] != NO_PIECE ? branch : 0];
    if (mark->step + 1 < route_step_count(piece))
        mark->step++;
    else if (next != NO_PIECE)
        *mark = (route_mark_t){next, 0};
    else
        return false;
    return true;
}

bool route_retreat(const world_t *world, route_mark_t *mark)
{
    const uint16_t previous = world->pieces[mark->piece].previous;
    if (mark->step > 0)
        mark->step--;
    else if (previous != NO_PIECE)
        *mark = (route_mark_t){previous, route_step_count(&world->pieces[previous]) - 1};
    else
        return false;
    return true;
}

length_t route_distance(const world_t *world, route_mark_t mark, ratio_t share)
{
    const route_piece_t *piece = &world->pieces[mark.piece];
    const length_t from = long_word_length(piece->from);
    const length_t whole = long_word_length(piece->to) - from;
    const int32_t steps = piece->points.count - 1;
    /* A gap is a cell long, which is at most half of its piece. */
    const length_t lane = whole - piece->jumps * clamp32(whole / 2, 0, CELL_LENGTH);
    if (mark.step == steps)
        return from + lane + scale_by(whole - lane, share, ONE);
    return from + scale_by(lane, mark.step * ONE + share, (int64_t)steps * ONE);
}

waypoint_t route_seek(const world_t *world, route_mark_t *mark, length_t distance)
{
    for (int32_t pieces = 0;
         route_distance(world, *mark, ONE) < distance && pieces <= world->header->counts.pieces;
         pieces += mark->step == 0) {
        if (!route_advance(world, mark, 0))
            break;
    }
    const route_step_t step = route_step(world, *mark);
    const length_t from = route_distance(world, *mark, 0);
    const ratio_t share =
        fixed_share(max32(distance, 0) - from, route_distance(world, *mark, ONE) - from);
    return (waypoint_t){vector_mix(step.from.at, step.to.at, share), step.from.up, step.from.room};
}
