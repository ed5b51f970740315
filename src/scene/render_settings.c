#include "scene/render_settings.h"

const char *const EFFECT_NAMES[EFFECT_COUNT] = {"sky", "grid", "shadows", "occlusion"};
const char *const SHADING_NAMES[SHADING_COUNT] = {"smooth", "flat",    "unlit",
                                                  "wire",   "normals", "depth"};
const char *const PROJECTION_NAMES[PROJECTION_COUNT] = {"perspective", "ortho"};
