#include "ports/machines/model/renderer.h"

#include "ports/32x/model/mars.h"
#include "ports/32x/model/own_art.h"
#include "ports/megacd/model/mcd.h"
#include "ports/megacd/model/own_art.h"

typedef struct {
    mars_painter_t painter;
    mars_vdp_t vdp;
    mars_own_art_t own_art;
} mars_t;

typedef struct {
    mcd_painter_t painter;
    mcd_vdp_t vdp;
    uint16_t word_ram[WORD_RAM_WORDS];
    mcd_own_art_t own_art;
} mcd_t;

static const detail_t *const details[MACHINE_COUNT] = {&pc_detail, &mars_detail, &mcd_detail};

size_t renderer_bytes(machine_t machine, int32_t width, int32_t height)
{
    const size_t own[MACHINE_COUNT] = {pc_workspace_bytes(width, height), sizeof(mars_t),
                                       sizeof(mcd_t)};
    return scene_bytes(details[machine]) + own[machine];
}

renderer_t renderer_start(machine_t machine, void *memory)
{
    const renderer_t renderer = {machine, scene_place(memory, details[machine]),
                                 (uint8_t *)memory + scene_bytes(details[machine]),
                                 &scalar_kernels};
    if (machine == MACHINE_32X) {
        mars_t *mars = renderer.memory;
        mars_vdp_reset(&mars->vdp);
        mars_start(&mars->vdp);
        mars->painter.vdp = &mars->vdp;
        mars->painter.key = (mars_palette_key_t){0};
        mars->own_art.own.checksum = 0;
    } else if (machine == MACHINE_MEGACD) {
        mcd_t *mcd = renderer.memory;
        mcd_vdp_reset(&mcd->vdp);
        mcd_start(&mcd->painter, mcd->word_ram, &mcd->vdp);
        mcd->own_art.own.checksum = 0;
    } else {
        pc_start(renderer.memory);
    }
    return renderer;
}

static budget_t draw_32x(mars_t *mars, const scene_t *scene, int32_t cars, const picture_t *picture,
                         const television_t *television)
{
    mars->vdp.traffic = (mars_traffic_t){0};
    mars->painter.own_atlas = mars_own_art_load(&mars->own_art, scene);
    mars_draw(&mars->painter, scene);
    mars_show(&mars->painter);
    mars_scan(&mars->vdp, picture);
    return mars_budget(&mars->painter, cars, television);
}

static budget_t draw_megacd(mcd_t *mcd, const scene_t *scene, const frame_spec_t *spec,
                            const picture_t *picture, const television_t *television)
{
    mcd->painter.own_atlas = mcd_own_art_load(&mcd->own_art, mcd->word_ram, scene);
    mcd_draw(&mcd->painter, scene);
    while (!mcd_use_blank(&mcd->painter.upload, &mcd->vdp, television))
        continue;
    const int32_t sprites_cut = mcd_scan(&mcd->vdp, picture);
    budget_t budget = mcd_budget(&mcd->painter, spec, television);
    budget.sprites_dropped += sprites_cut;
    return budget;
}

budget_t renderer_draw(const renderer_t *renderer, const frame_spec_t *spec,
                       const picture_t *picture, const television_t *television)
{
    if (renderer->machine == MACHINE_PC)
        stunt_scene_set_shape(renderer->scene->stunt_storage, picture->width, picture->height);
    scene_build(renderer->scene, spec);
    if (renderer->machine == MACHINE_32X)
        return draw_32x(renderer->memory, renderer->scene, spec->setup->event.cars, picture,
                        television);
    if (renderer->machine == MACHINE_MEGACD)
        return draw_megacd(renderer->memory, renderer->scene, spec, picture, television);
    pc_draw(picture, renderer->scene, renderer->kernels, renderer->memory);
    return (budget_t){.video_frames = 1};
}

fidelity_t machine_fidelity(machine_t machine)
{
    /* The 32X's PWM has about 1,045 steps at 22 kHz. The Mega-CD's PCM chip runs at 32,552 Hz. */
    static const fidelity_t fidelities[MACHINE_COUNT] = {{800, 16}, {367, 10}, {543, 8}};
    return fidelities[machine];
}
