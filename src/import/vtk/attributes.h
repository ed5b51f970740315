/* What a piece's arrays of point data and cell data become: fields, colours and normals. */
#ifndef IMPORT_VTK_ATTRIBUTES_H
#define IMPORT_VTK_ATTRIBUTES_H

#include "import/vtk/file.h"

/* The model's fields so far. Arrays of one name and shape in several pieces are one field. A zeroed
 * FieldTable is empty. */
typedef struct {
    struct FieldEntry *entries;
    size_t count, capacity;
} FieldTable;

void field_table_free(FieldTable *table);

/* Gives fields.h the piece's values, in place of those of the piece before. */
bool attributes_feed_fields(FieldTable *table, Model *model, VtkFile *file, const VtkPiece *piece,
                            Error *error);

/* For all of a piece's points or cells. Each may be NULL. */
typedef struct {
    Pixel *point_colors, *cell_colors;
    float *normals; /* of points */
} Appearance;

/* `appearance` is zeroed at first. Call appearance_free() in any case. */
bool attributes_read_appearance(Appearance *appearance, VtkFile *file, const VtkPiece *piece,
                                bool wants_normals, Error *error);
void appearance_free(Appearance *appearance);

#endif
