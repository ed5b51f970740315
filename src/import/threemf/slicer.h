/* The settings in a slicer's project. They give each volume its filament, and tell the model from
 * the volumes that are not printed: modifiers, negative parts, and blockers and enforcers of
 * support. */
#ifndef IMPORT_THREEMF_SLICER_H
#define IMPORT_THREEMF_SLICER_H

#include "import/threemf/package.h"

enum { SLICER_MAX_FILAMENTS = 255 };

/* A zeroed one is empty. */
typedef struct {
    struct Volume *volumes;
    size_t volume_count, volume_capacity;
    Pixel filament_colors[SLICER_MAX_FILAMENTS];
    size_t filament_count;
    bool is_prusa; /* the colours are from PrusaSlicer, and not Bambu Studio or OrcaSlicer */
} SlicerSettings;

typedef struct {
    bool is_hidden;
    uint32_t filament; /* from 1; 0 if it has that of the object that contains it */
    uint32_t name;     /* of an object, in the model's asset */
} VolumeSettings;

/* Settings that cannot be read are ignored, with a warning. */
void slicer_read(Archive *package, SlicerSettings *settings, Model *model);
void slicer_free(SlicerSettings *settings);

/* Bambu Studio and OrcaSlicer name an object's components; PrusaSlicer, runs of its triangles.
 * `position` counts the object's components from 0, since several may have the same id. */
VolumeSettings slicer_object(const SlicerSettings *settings, uint32_t object);
VolumeSettings slicer_component(const SlicerSettings *settings, uint32_t object, uint32_t id,
                                uint32_t position);
VolumeSettings slicer_triangle(const SlicerSettings *settings, uint32_t object, uint32_t triangle);

/* 0 if there is no such filament, or it has no colour. */
static inline Pixel slicer_filament_color(const SlicerSettings *settings, uint32_t filament)
{
    return filament >= 1 && filament <= settings->filament_count
               ? settings->filament_colors[filament - 1]
               : 0;
}

#endif
