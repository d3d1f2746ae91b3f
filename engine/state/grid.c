#include "engine/state/grid.h"

enum { PLAYERS_PER_ROW = 4, LANE = GRID_STEPS_PER_LANE };

grid_slot_t grid_slot(const event_t *event, int32_t car, bool players_start_level)
{
    static const grid_slot_t staggered[MAX_CARS] = {{0, 0},     {1, -LANE}, {1, LANE},  {2, 0},
                                                    {0, -LANE}, {0, LANE},  {2, -LANE}, {2, LANE}};
    static const grid_slot_t ahead[MAX_CARS - 2] = {{1, -LANE}, {1, LANE},  {2, 0},
                                                    {1, 0},     {2, -LANE}, {2, LANE}};
    static const int16_t abreast[PLAYERS_PER_ROW][PLAYERS_PER_ROW] = {
        {0}, {-6, 6}, {-LANE, 0, LANE}, {-9, -3, 3, 9}};
    if (!players_start_level || event->players == 1)
        return staggered[car];
    if (car >= event->players)
        return ahead[car - event->players];
    if (car >= PLAYERS_PER_ROW)
        return (grid_slot_t){-1,
                             abreast[event->players - PLAYERS_PER_ROW - 1][car - PLAYERS_PER_ROW]};
    const int32_t count = event->players < PLAYERS_PER_ROW ? event->players : PLAYERS_PER_ROW;
    return (grid_slot_t){0, abreast[count - 1][car]};
}
