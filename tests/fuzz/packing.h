/* Containers with true lengths and checksums, which a fuzzer would seldom hit on. */
#ifndef TESTS_FUZZ_PACKING_H
#define TESTS_FUZZ_PACKING_H

#include "base/buffer.h"
#include "input.h"

#include <stdint.h>

/* One texel; and two, of which one is transparent. */
extern const uint8_t PACKING_OPAQUE_PNG[69], PACKING_CLEAR_PNG[70];

Buffer packing_glb(FuzzInput json, FuzzInput binary);

/* Five bytes give the width, height, bit depth, colour type and interlacing. Then come the filtered
 * rows, and sections for a palette and for transparency. */
Buffer packing_png(FuzzInput image);

/* Each section is a line with a file's name, and then its contents. They are not compressed. */
Buffer packing_zip(FuzzInput sections);

#endif
