/* A road's scene for a free camera: polygons and turned sprites, as on a stunt track. */
#ifndef ENGINE_ROAD_MODEL_ROAD_MODEL_H
#define ENGINE_ROAD_MODEL_ROAD_MODEL_H

#include "engine/road_model/road_layout.h"
#include "engine/scene/builder.h"

extern const scene_builder_t road_model_builder;

/* Each adds what belongs to the segment that begins at a station. `target` is kept in sight. */
void road_model_add_ground(scene_t *scene, const road_layout_t *layout, const station_t *station);
void road_model_add_scenery(scene_t *scene, const road_layout_t *layout, const station_t *station,
                            vector_t target);

void road_model_add_vehicles(scene_t *scene, const road_layout_t *layout, const frame_spec_t *spec);

/* Lays a shadow under a sprite that stands at a place, with these half sizes. */
void road_model_add_shadow(scene_t *scene, const sprite_t *owner, int32_t art,
                           const road_pose_t *pose, length_t half_width, length_t half_depth);

#endif
