/* Containers with true lengths and checksums, which a fuzzer would seldom hit on. */
#ifndef TESTS_FUZZ_PACKING_H
#define TESTS_FUZZ_PACKING_H

#include "base/buffer.h"
#include "input.h"

#include <stdint.h>

/* One texel; and two, of which one is transparent. */
extern const uint8_t PACKING_OPAQUE_PNG[69], PACKING_CLEAR_PNG[70];

Buffer packing_glb(FuzzInput json, FuzzInput binary);

/* Each section is a line with a file's name, and then its contents. They are not compressed. */
Buffer packing_zip(FuzzInput sections);

#endif
