#ifndef LIB_OUTING_CIRCUIT_CHECK_H
#define LIB_OUTING_CIRCUIT_CHECK_H

#include "lib/outing/outing.h"

/* Fails, naming both and what shows it, unless two outings may be of one circuit. */
bool outings_check_circuit(const outing_t *first, const outing_t *other, fault_t *fault);

#endif
