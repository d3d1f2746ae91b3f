/* Springs, tyres and the air: all that acts on a car until its hull touches something. */
#ifndef ENGINE_STUNT_WHEELS_H
#define ENGINE_STUNT_WHEELS_H

#include "engine/stunt/collision_query.h"
#include "engine/stunt/rigid_body.h"

enum {
    WHEELBASE = CENTIMETRES(270),
    MOST_LOAD = 5 * GRAVITY / 2, /* past this, tyres grip no better */
};

/* What the driver asks for during a tick. */
typedef struct {
    const chassis_t *chassis;
    ratio_t turn; /* the sine of the front wheels' angle */
    accel_t pull, braking;
} wheel_demand_t;

/* What the wheels found in a substep. */
typedef struct {
    int32_t wheels_down, wheels_loose, wheels_wet;
    speed_t slip;
} wheel_contacts_t;

wheel_contacts_t wheels_act(rigid_t *body, const nearby_faces_t *nearby,
                            const wheel_demand_t *demand);

/* The most that tyres can push along a surface, for each unit of load. */
ratio_t wheels_friction(const chassis_t *chassis, surface_kind_t surface);

/* The turn that gives a steady push to the right, while the tyres hold. */
ratio_t wheels_turn_for(accel_t push, speed_t speed);

/* The turn at full lock. It narrows with speed, to just past what tarmac can hold. */
ratio_t wheels_full_turn(const chassis_t *chassis, speed_t speed);

accel_t wheels_downforce(speed_t speed);
accel_t wheels_drag(speed_t speed);

#endif
