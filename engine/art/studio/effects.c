/* Shadows and smoke, each a metre in radius, to be scaled. */
#include "engine/art/studio/models.h"

void model_round_shadow(sculpt_model_t *m)
{
    enum { SIDES = 14 };
    vector_t corners[SIDES];
    for (int32_t i = 0; i < SIDES; i++)
        corners[i] = AT(fixed_mul(100, fixed_cos(TURN * i / SIDES)), 0,
                        fixed_mul(100, fixed_sin(TURN * i / SIDES)));
    sculpt_face(m, FLAT(100), AT(0, -100, 0), corners, SIDES);
}

void model_square_shadow(sculpt_model_t *m)
{
    sculpt_face(m, FLAT(100), AT(0, -100, 0),
                POINTS({-82, 0, -100}, {82, 0, -100}, {100, 0, -90}, {100, 0, 90}, {82, 0, 100},
                       {-82, 0, 100}, {-100, 0, 90}, {-100, 0, -90}));
}

void model_puff(sculpt_model_t *m)
{
    sculpt_disc(m, (finish_t){MATERIAL_FLAT_PAINT, PERCENT(92), 55}, AT(0, 0, 0), 100, 90, 14);
    sculpt_disc(m, FLAT(94), AT(30, -14, 0), 52, 48, 10);
    sculpt_disc(m, FLAT(100), AT(-34, -4, 0), 48, 46, 10);
    sculpt_disc(m, FLAT(106), AT(0, 30, 0), 48, 44, 10);
}
