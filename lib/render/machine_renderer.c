#include "lib/render/machine_renderer.h"

#include "formats/io/memory.h"
#include "lib/render/typesetter.h"
#include "ports/pc/vector/vector.h"

#include <string.h>
#include <xxhash.h>

static void start_model(machine_renderer_t *model, machine_t machine)
{
    model->renderer = renderer_start(machine, model->memory);
    model->renderer.kernels = vector_kernels();
    model->renderer.scene->typesetter = model->typesetter;
}

machine_renderer_t machine_renderer_open(machine_t machine, int32_t width, int32_t height,
                                         television_t television, const ghost_set_t *ghosts)
{
    machine_renderer_t model = {.television = television,
                                .ghosts = ghosts,
                                .picture = {NULL, CONSOLE_WIDTH, CONSOLE_HEIGHT}};
    if (machine == MACHINE_PC)
        model.picture = (picture_t){NULL, width, height};
    model.picture.pixels = memory_for_pictures((size_t)model.picture.width *
                                               (size_t)model.picture.height * sizeof(colour_t));
    const size_t bytes = renderer_bytes(machine, width, height);
    model.memory = memory_for_pictures(bytes);
    /* A console's video chip reads memory that was never drawn to, though none of it shows. */
    if (machine != MACHINE_PC)
        memset(model.memory, 0, bytes);
    if (ghosts != NULL)
        model.field_builder = field_builder_create(model.picture.width, model.picture.height);
    model.typesetter =
        typesetter_create(model.picture.width, model.picture.height, machine != MACHINE_PC);
    start_model(&model, machine);
    return model;
}

void machine_renderer_close(machine_renderer_t *model)
{
    typesetter_free(model->typesetter);
    field_builder_free(model->field_builder);
    memory_free(model->memory);
    memory_free(model->picture.pixels);
    *model = (machine_renderer_t){0};
}

void machine_renderer_draw(machine_renderer_t *model, const frame_spec_t *spec)
{
    /* A console knows a theme by its address, where another track's may since have come. */
    const track_t *track = &spec->setup->track;
    const uint64_t stages_hash =
        XXH3_64bits(track->stages, (size_t)track->header->stage_count * sizeof *track->stages);
    if (stages_hash != model->stages_hash)
        start_model(model, model->renderer.machine);
    model->stages_hash = stages_hash;

    frame_spec_t with_ghosts = *spec;
    if (model->ghosts != NULL)
        field_builder_fill(model->field_builder, model->ghosts, &with_ghosts);
    model->budget =
        renderer_draw(&model->renderer, &with_ghosts, &model->picture, &model->television);
    model->tick = spec->before->race.tick;
}

static ticks_t due_tick(const machine_renderer_t *model)
{
    return model->first_tick +
           model->due_frame * TICKS_PER_SECOND / model->television.frames_per_second;
}

bool machine_renderer_draw_paced(machine_renderer_t *model, frame_spec_t spec,
                                 const state_t second[], ticks_t tick)
{
    const ticks_t first_tick = tick - tick % TICKS_PER_SECOND;
    spec.share = 0;
    if (!model->is_pacing || model->first_tick != first_tick || tick < model->tick) {
        model->is_pacing = true;
        model->first_tick = first_tick;
        model->due_frame = 0;
        /* What a Mega-CD keeps from the picture before must not depend on where the range began. */
        spec.before = spec.after = &second[0];
        if (model->renderer.machine == MACHINE_MEGACD)
            machine_renderer_draw(model, &spec);
    }
    const bool is_new = due_tick(model) <= tick;
    while (due_tick(model) <= tick) {
        spec.before = spec.after = &second[due_tick(model) - first_tick];
        machine_renderer_draw(model, &spec);
        model->due_frame += model->budget.video_frames;
    }
    return is_new;
}
