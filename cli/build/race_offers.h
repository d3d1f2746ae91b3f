#ifndef CLI_BUILD_RACE_OFFERS_H
#define CLI_BUILD_RACE_OFFERS_H

#include "formats/io/fault.h"

/* Prints rom_offers, which ports/common/rom/race_data.h declares. */
bool print_offers(fault_t *fault);

#endif
