#include "formats/series/log_source.h"

#include "formats/io/input.h"
#include "formats/series/readers.h"
#include "formats/series/series_log.h"

bool log_source_adopt_series(log_source_t *source, series_t *series, const log_choices_t *choices,
                             fault_t *fault)
{
    *source = (log_source_t){.log = series->log, .is_import = series->kind == SERIES_IMPORT};
    if (series->replay != NULL || series->ghost != NULL) {
        source->race = series;
    } else if (series->log == NULL && series_is_foreign(series)) {
        source->log = series_log_adopt(series, choices, fault);
    } else {
        if (series->log == NULL)
            fault_set(fault, VERDICT_ERROR, "%s: this is %s, in which laps cannot be found",
                      series->name, series_kind_name(series));
        series->log = NULL;
        series_close(series);
    }
    return source->race != NULL || source->log != NULL;
}

bool log_source_adopt(log_source_t *source, FILE *file, const char *name,
                      const log_choices_t *choices, fault_t *fault)
{
    *source = (log_source_t){0};
    if (file == NULL)
        return false;
    const series_request_t request = {.choices = choices, .will_rewind = true};
    series_t *series = series_create(file, name);
    if (series_open_reader(series, &request, true, fault) &&
        (series->log != NULL || series_take_row(series, fault)))
        return log_source_adopt_series(source, series, choices, fault);
    source->is_import = series->kind == SERIES_IMPORT;
    series_close(series);
    return false;
}

bool log_source_open(log_source_t *source, const char *path, const log_choices_t *choices,
                     fault_t *fault)
{
    return log_source_adopt(source, input_open(path, fault), input_name(path), choices, fault);
}

void log_source_close(log_source_t *source)
{
    series_close(source->race);
    channel_log_close(source->log);
    *source = (log_source_t){0};
}
