#ifndef CLI_REPLAY_COMMANDS_H
#define CLI_REPLAY_COMMANDS_H

#include "cli/options/options.h"

verdict_t replay_info(const arguments_t *arguments);
verdict_t replay_verify(const arguments_t *arguments);
verdict_t replay_rank(const arguments_t *arguments);
verdict_t replay_inputs(const arguments_t *arguments);
verdict_t replay_state(const arguments_t *arguments);
verdict_t replay_strip(const arguments_t *arguments);
verdict_t replay_expand(const arguments_t *arguments);
verdict_t replay_cut(const arguments_t *arguments);
verdict_t replay_repair(const arguments_t *arguments);
verdict_t replay_import(const arguments_t *arguments);

#endif
