/* `render --budget`: a CSV row for each frame, and a summary. */
#ifndef CLI_RENDER_BUDGET_REPORT_H
#define CLI_RENDER_BUDGET_REPORT_H

#include "lib/render/budget_summary.h"

/* The row of the frame at a tick, which shows the renderer's last picture. */
void budget_print_row(const machine_renderer_t *model, ticks_t tick, bool is_first);

void budget_print_summary(const budget_summary_t *summary, const machine_renderer_t *model);

#endif
