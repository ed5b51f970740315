/* A slicer's project holds volumes that are not printed: modifiers, negative parts, and blockers
 * and enforcers of support. Only the slicer's own settings tell them from the model. */
#ifndef MODEL_THREEMF_SLICER_H
#define MODEL_THREEMF_SLICER_H

#include "model/threemf_package.h"

/* Bambu Studio and OrcaSlicer name an object's components; PrusaSlicer, runs of its triangles. */
typedef enum { VOLUME_OF_COMPONENTS, VOLUME_OF_TRIANGLES } VolumeKind;

/* A zeroed one is empty. */
typedef struct {
    struct Volume *items;
    size_t count, capacity;
} HiddenVolumes;

bool slicer_read(Package *package, HiddenVolumes *hidden, Error *error);
void slicer_free(HiddenVolumes *hidden);

/* `member` is a component's object id, or a triangle's index. */
bool slicer_hides(const HiddenVolumes *hidden, VolumeKind kind, uint32_t object, uint32_t member);

#endif
