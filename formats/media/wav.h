/* WAV: 16-bit stereo. */
#ifndef FORMATS_MEDIA_WAV_H
#define FORMATS_MEDIA_WAV_H

#include "engine/sound/sound.h"
#include "formats/io/output.h"

/* The output must be OUTPUT_SEEKABLE, since the header holds the length. */
void wav_begin(output_t *output);
bool wav_add(output_t *output, const stereo_t samples[], size_t count, fault_t *fault);
bool wav_finish(output_t *output, uint32_t samples_per_second, fault_t *fault);

#endif
