/* `chicane export --overlay`, which shares few options with the other formats. */
#ifndef CLI_EXPORT_OVERLAY_EXPORT_H
#define CLI_EXPORT_OVERLAY_EXPORT_H

#include "cli/options/options.h"

void overlay_export(const arguments_t *arguments, fault_t *fault);

#endif
