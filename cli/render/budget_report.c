#include "cli/render/budget_report.h"

#include "cli/output/message.h"
#include "lib/render/render_settings.h"

#include <inttypes.h>
#include <stdio.h>

static const char *const limit_names[LIMIT_COUNT] = {"cpu", "bus", "asic", "dma"};

void budget_print_row(const machine_renderer_t *model, ticks_t tick, bool is_first)
{
    const budget_t *budget = &model->budget;
    if (is_first)
        puts("tick,picture_tick,cycles,bus_cycles,framebuffer_writes,asic_cycles,dma_bytes,sprites,"
             "sprites_dropped,limit,load,video_frames,fps");
    printf("%" PRId32 ",%" PRId32 ",%" PRId32 ",%" PRId32 ",%" PRId32 ",%" PRId32 ",%" PRId32
           ",%" PRId32 ",%" PRId32 ",%s,%.2f,%" PRId32 ",%.2f\n",
           tick, model->tick, budget->cycles, budget->bus_cycles, budget->framebuffer_writes,
           budget->asic_cycles, budget->dma_bytes, budget->sprites, budget->sprites_dropped,
           limit_names[budget->limit], budget->load / 100.0, budget->video_frames,
           television_frames_per_second(&model->television, budget->video_frames));
}

void budget_print_summary(const budget_summary_t *summary, const machine_renderer_t *model)
{
    const char *name = machine_names[model->renderer.machine];

    fflush(stdout);
    for (int32_t lasting = 1; lasting < BUDGET_SLOWEST_COUNTED; lasting++) {
        const int64_t per_mille = budget_summary_per_mille(summary, lasting);
        if (summary->frames_lasting[lasting] != 0)
            message_say("%s: %.2f fps or better on %.1f%% of %" PRId64 " frames", name,
                        television_frames_per_second(&model->television, lasting),
                        (double)per_mille / 10, summary->frames);
    }
    for (const frame_budget_t *entry = summary->worst;
         entry < summary->worst + BUDGET_WORST_FRAMES && entry->budget.load != 0; entry++)
        message_say("%s: %s is tick %" PRId32 ", where %s needs %.2f video frames", name,
                    entry == summary->worst ? "the worst" : "the next", entry->tick,
                    limit_names[entry->budget.limit], entry->budget.load / 100.0);
}
