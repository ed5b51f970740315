#include "import/io/base64.h"

#include <stdint.h>

enum { INVALID, SPACE, PADDING, DIGIT };

#define TWO(first, value) [first] = DIGIT + (value), DIGIT + (value) + 1
#define TEN(first, value)                                                                          \
    TWO(first, value), TWO((first) + 2, (value) + 2), TWO((first) + 4, (value) + 4),               \
        TWO((first) + 6, (value) + 6), TWO((first) + 8, (value) + 8)
#define LETTERS(first, value)                                                                      \
    TEN(first, value), TEN((first) + 10, (value) + 10), TWO((first) + 20, (value) + 20),           \
        TWO((first) + 22, (value) + 22), TWO((first) + 24, (value) + 24)

/* Of each character; that of a digit is DIGIT plus its value. */
static const uint8_t CLASSES[256] = {
    LETTERS('A', 0),    LETTERS('a', 26), TEN('0', 52),   ['+'] = DIGIT + 62,
    ['/'] = DIGIT + 63, ['='] = PADDING,  [' '] = SPACE,  ['\t'] = SPACE,
    ['\n'] = SPACE,     ['\v'] = SPACE,   ['\f'] = SPACE, ['\r'] = SPACE,
};

size_t base64_decode(Base64 *text, void *bytes, size_t most)
{
    Base64 state = *text; /* a copy, which the stores to `bytes` cannot alias */
    size_t count = 0;
    for (; count < most && state.at < state.end; state.at++) {
        unsigned class = CLASSES[(uint8_t)*state.at];
        if (class >= DIGIT) {
            state.bits = state.bits << 6 | (class - DIGIT);
            state.bit_count += 6;
            if (state.bit_count >= 8) {
                state.bit_count -= 8;
                ((uint8_t *)bytes)[count++] = (uint8_t)(state.bits >> state.bit_count);
            }
        } else if (class == PADDING) {
            state.bit_count = 0;
        } else if (class == INVALID) {
            break;
        }
    }
    *text = state;
    return count;
}
