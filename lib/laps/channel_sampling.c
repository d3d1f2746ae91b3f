#include "lib/laps/channel_sampling.h"

#include "formats/io/memory.h"

#include <math.h>

typedef struct {
    double time_s, value; /* of its latest sample */
    double due_s;         /* the first time that it has no value for */
    size_t filled;
} progress_t;

static double between(const progress_t *before, double time_s, double value)
{
    if (isnan(before->value) || time_s <= before->time_s)
        return value;
    const double share = (before->due_s - before->time_s) / (time_s - before->time_s);
    const double mixed = before->value + (value - before->value) * share;
    return value == floor(value) && before->value == floor(before->value) ? round(mixed) : mixed;
}

double *channel_log_sample(channel_log_t *log, const double times_s[], size_t count)
{
    const size_t channels = log->channel_count;
    double *values = memory_zeroed(channels * count + 1, sizeof *values);
    if (count == 0)
        return values;
    progress_t *progress = memory_zeroed(channels + 1, sizeof *progress);
    for (size_t i = 0; i < channels; i++)
        progress[i] = (progress_t){.value = NAN, .due_s = times_s[0]};
    /* Whatever is wrong with the file was reported when its laps were found. */
    fault_t fault = {0};
    size_t unfinished = channels;
    channel_log_rewind(log, NULL);
    for (size_t next = 0; unfinished > 0 && channel_log_next(log, &fault);) {
        const double time_s = log->time_s;
        while (next + 1 < count && times_s[next] <= time_s)
            next++;
        log->needed_from_s = times_s[next];
        for (size_t i = 0; i < channels; i++) {
            progress_t *channel = &progress[i];
            const double value = log->values[i];
            if (!isfinite(value))
                continue;
            while (channel->due_s <= time_s && channel->filled < count) {
                values[i * count + channel->filled++] = between(channel, time_s, value);
                channel->due_s = channel->filled < count ? times_s[channel->filled] : INFINITY;
                unfinished -= channel->filled == count;
            }
            channel->time_s = time_s;
            channel->value = value;
        }
    }
    for (size_t i = 0; i < channels; i++) {
        while (progress[i].filled < count)
            values[i * count + progress[i].filled++] = progress[i].value;
    }
    memory_free(progress);
    return values;
}
