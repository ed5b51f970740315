/* The colours that slicers paint on triangles. A triangle's attribute encodes a tree of midpoint
 * subdivisions, with a filament at each leaf. */
#ifndef IMPORT_THREEMF_PAINT_H
#define IMPORT_THREEMF_PAINT_H

#include "import/threemf/mesh.h"
#include "import/threemf/slicer.h"

/* Set the pointers and zero the rest. */
typedef struct {
    MeshDraft *draft;
    Archive *package; /* new triangles count towards its limit */
    const SlicerSettings *settings;
    Model *model;

    /* A hash table from each split edge to its midpoint, with linear probing. */
    struct Midpoint *midpoints;
    size_t midpoint_count, slot_count;
} PaintDecoder;

/* Adds a triangle whose corners have been checked, as the pieces that the code in `text` describes.
 * Unpainted pieces get `style`. So does the whole triangle, with a warning, if the code is
 * malformed. */
bool paint_add_triangle(PaintDecoder *decoder, const uint32_t corners[3], const FaceStyle *style,
                        const char *text, Error *error);

/* After a mesh's last triangle: splits the neighbours of split edges, so that no T-junction is left
 * and a closed mesh stays closed. */
bool paint_finish(PaintDecoder *decoder, Error *error);

/* Frees the table. The decoder is then ready for another mesh. */
void paint_reset(PaintDecoder *decoder);

#endif
