#include "engine/math/rotation.h"

static int64_t product(quaternion_t a, quaternion_t b)
{
    return (int64_t)a.x * b.x + (int64_t)a.y * b.y + (int64_t)a.z * b.z + (int64_t)a.w * b.w;
}

static quaternion_t times(quaternion_t q, int64_t numerator, int64_t denominator)
{
    return (quaternion_t){clamp32(scale_by(q.x, numerator, denominator), -FINE_ONE, FINE_ONE),
                          clamp32(scale_by(q.y, numerator, denominator), -FINE_ONE, FINE_ONE),
                          clamp32(scale_by(q.z, numerator, denominator), -FINE_ONE, FINE_ONE),
                          clamp32(scale_by(q.w, numerator, denominator), -FINE_ONE, FINE_ONE)};
}

quaternion_t quaternion_unit(quaternion_t q)
{
    return times(q, FINE_ONE, max32((int32_t)fixed_root((uint64_t)product(q, q)), 1));
}

/* Twice (a b + c d), as a ratio. */
static ratio_t twice(int64_t a, int64_t b, int64_t c, int64_t d)
{
    return (ratio_t)((a * b + c * d) / ((int64_t)FINE_ONE * (FINE_ONE / ONE / 2)));
}

basis_t basis_of(quaternion_t q)
{
    return (basis_t){
        {ONE - twice(q.y, q.y, q.z, q.z), twice(q.x, q.y, q.z, q.w), twice(q.x, q.z, -q.y, q.w)},
        {twice(q.x, q.y, -q.z, q.w), ONE - twice(q.x, q.x, q.z, q.z), twice(q.y, q.z, q.x, q.w)},
        {-twice(q.x, q.z, q.y, q.w), -twice(q.y, q.z, -q.x, q.w), twice(q.x, q.x, q.y, q.y) - ONE}};
}

basis_t basis_facing(vector_t ahead, vector_t up)
{
    basis_t basis = {.ahead = vector_unit(ahead)};
    if (vector_is_within(basis.ahead, 0))
        basis.ahead = (vector_t){0, 0, -ONE};
    vector_t right = vector_cross(basis.ahead, vector_unit(up));
    /* Where the two are in line, any roll will do. */
    if (vector_is_within(right, ONE / 64))
        right = vector_cross(basis.ahead,
                             abs32(basis.ahead.y) > ONE / 2 ? (vector_t){0, 0, ONE} : VECTOR_UP);
    basis.right = vector_unit(right);
    basis.up = vector_cross(basis.right, basis.ahead);
    return basis;
}

/* Each candidate is the answer times one of its own parts, so the longest is the most exact. */
quaternion_t quaternion_of(const basis_t *basis)
{
    const vector_t x = basis->right;
    const vector_t y = basis->up;
    const vector_t z = vector_negate(basis->ahead);
    const quaternion_t candidates[4] = {{y.z - z.y, z.x - x.z, x.y - y.x, ONE + x.x + y.y + z.z},
                                        {ONE + x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y},
                                        {x.y + y.x, ONE - x.x + y.y - z.z, y.z + z.y, z.x - x.z},
                                        {z.x + x.z, y.z + z.y, ONE - x.x - y.y + z.z, x.y - y.x}};
    size_t best = 0;
    for (size_t i = 1; i < 4; i++) {
        if (product(candidates[i], candidates[i]) > product(candidates[best], candidates[best]))
            best = i;
    }
    return quaternion_unit(times(candidates[best], 8, 1));
}

quaternion_t quaternion_turn(quaternion_t q, vector_t angle)
{
    const int64_t x = angle.x;
    const int64_t y = angle.y;
    const int64_t z = angle.z;
    const int64_t whole = 2 * (int64_t)FINE_ONE;
    const quaternion_t turned = {q.x + (fine_t)((x * q.w + y * q.z - z * q.y) / whole),
                                 q.y + (fine_t)((y * q.w + z * q.x - x * q.z) / whole),
                                 q.z + (fine_t)((z * q.w + x * q.y - y * q.x) / whole),
                                 q.w - (fine_t)((x * q.x + y * q.y + z * q.z) / whole)};
    /* One step of Newton's method brings it back to unit length. */
    return times(turned, 3 * (int64_t)FINE_ONE - product(turned, turned) / FINE_ONE, whole);
}

quaternion_t quaternion_near(quaternion_t rotation, quaternion_t other)
{
    return product(rotation, other) < 0 ? times(rotation, -1, 1) : rotation;
}

quaternion_t quaternion_mix(quaternion_t from, quaternion_t to, ratio_t share)
{
    const quaternion_t near = quaternion_near(to, from);
    return quaternion_unit(
        (quaternion_t){fixed_mix(from.x, near.x, share), fixed_mix(from.y, near.y, share),
                       fixed_mix(from.z, near.z, share), fixed_mix(from.w, near.w, share)});
}

bool quaternion_is_sound(quaternion_t rotation)
{
    return abs32((int32_t)(product(rotation, rotation) / FINE_ONE) - FINE_ONE) < FINE_ONE / 50;
}

angle_t vector_bearing(vector_t direction)
{
    const int32_t east = abs32(direction.x);
    const int32_t north = abs32(direction.z);
    const angle_t acute = east < north ? angle_of_slope(fixed_share(east, north))
                                       : TURN / 4 - angle_of_slope(fixed_share(north, east));
    return toward(side_of(direction.x), direction.z > 0 ? TURN / 2 - acute : acute);
}
