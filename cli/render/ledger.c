#include "cli/render/ledger.h"

#include "cli/common/message.h"
#include "cli/common/picture_options.h"
#include "engine/math/fixed.h"

#include <inttypes.h>
#include <stdio.h>

static const char *const limit_names[LIMIT_COUNT] = {"cpu", "bus", "asic", "dma"};

static double frames_per_second(const television_t *television, int32_t video_frames)
{
    return television->master_hertz / ((double)LINE_CLOCKS * television->lines * video_frames);
}

static void rank(ledger_t *ledger, entry_t entry)
{
    size_t at = 0;
    while (at + 1 < WORST_PICTURES &&
           (ledger->worst[at].budget.load == 0 ||
            ledger->worst[at].tick / TICKS_PER_SECOND != entry.tick / TICKS_PER_SECOND))
        at++;
    if (entry.budget.load <= ledger->worst[at].budget.load)
        return;
    for (; at > 0 && ledger->worst[at - 1].budget.load < entry.budget.load; at--)
        ledger->worst[at] = ledger->worst[at - 1];
    ledger->worst[at] = entry;
}

void ledger_add(ledger_t *ledger, const booth_t *booth, ticks_t tick)
{
    const budget_t *budget = &booth->budget;
    if (ledger->frames++ == 0)
        puts("tick,picture_tick,cycles,bus_cycles,framebuffer_writes,asic_cycles,dma_bytes,sprites,"
             "sprites_dropped,limit,load,video_frames,fps");
    printf("%" PRId32 ",%" PRId32 ",%" PRId32 ",%" PRId32 ",%" PRId32 ",%" PRId32 ",%" PRId32
           ",%" PRId32 ",%" PRId32 ",%s,%.2f,%" PRId32 ",%.2f\n",
           tick, booth->tick, budget->cycles, budget->bus_cycles, budget->framebuffer_writes,
           budget->asic_cycles, budget->dma_bytes, budget->sprites, budget->sprites_dropped,
           limit_names[budget->limit], budget->load / 100.0, budget->video_frames,
           frames_per_second(&booth->television, budget->video_frames));
    ledger->frames_lasting[min32(budget->video_frames, SLOWEST_TALLIED)]++;
    rank(ledger, (entry_t){booth->tick, *budget});
}

void ledger_summarise(const ledger_t *ledger, const booth_t *booth)
{
    const char *name = machine_names[booth->renderer.machine];
    int64_t frames = 0;
    fflush(stdout);
    for (int32_t lasting = 1; lasting < SLOWEST_TALLIED; lasting++) {
        frames += ledger->frames_lasting[lasting];
        /* Rounded down, so that 100.0% means every frame. */
        const int64_t per_mille = frames * 1000 / (ledger->frames > 0 ? ledger->frames : 1);
        if (ledger->frames_lasting[lasting] != 0)
            message_say("%s: %.2f fps or better on %.1f%% of %" PRId64 " frames", name,
                        frames_per_second(&booth->television, lasting), (double)per_mille / 10,
                        ledger->frames);
    }
    for (const entry_t *entry = ledger->worst;
         entry < ledger->worst + WORST_PICTURES && entry->budget.load != 0; entry++)
        message_say("%s: %s is tick %" PRId32 ", where %s needs %.2f video frames", name,
                    entry == ledger->worst ? "the worst" : "the next", entry->tick,
                    limit_names[entry->budget.limit], entry->budget.load / 100.0);
}
