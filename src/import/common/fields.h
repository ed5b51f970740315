/* How a reader reports its file's fields: named data for each vertex or face.
 *
 *     int speed;
 *     fields_declare(model, (FieldSpec){.name = "speed"}, &speed, error);
 *     for each vertex: fields_add(model, speed, value);
 *     fields_attach(model, &mesh, NULL, NULL, error);      cloud_finish() does this itself
 *     model_add_mesh(model, &mesh, ...);
 *
 * Fields may be fed one after another, or interleaved. Only a field's range is kept, unless it is
 * the one that LoadOptions asks for. Nothing here needs freeing. */
#ifndef IMPORT_FIELDS_H
#define IMPORT_FIELDS_H

#include "import/model.h"

enum { FIELD_IGNORED = -1 };

typedef struct {
    const char *name; /* is copied; a name that is taken gets "_2" or the like after it */
    int components;   /* 0 or 1 for a scalar */
    bool is_of_faces; /* of faces, cells or lines; otherwise of vertices or points */
    bool is_quantity; /* as in Field: set it for floating-point types, and for known counts */
    ClassNames classes;
} FieldSpec;

/* Sets `*field` to what the functions below take. That is FIELD_IGNORED if its values are not
 * needed: they accept that too, but a reader can save the time of decoding them. */
bool fields_declare(Model *model, FieldSpec spec, int *field, Error *error);

/* A scalar's next value. One that is not finite is missing. */
void fields_add(Model *model, int field, double value);

/* The next value of any field, with as many components as were declared. */
void fields_add_vector(Model *model, int field, const double *components);

/* Forgets the values so far, for a reader that starts again. */
void fields_rewind(Model *model, int field);

/* Gives the mesh its values of the field that was asked for, if there is one. Call it when all are
 * fed, before model_add_submesh(), for each mesh. Values are numbered from 0 as they were fed:
 * vertex i gets number `vertex_sources[i]`, and primitive i gets `face_sources[i]`, or number i if
 * that array is NULL. A number past the last gives a missing value. On failure the mesh is freed.
 */
bool fields_attach(Model *model, Mesh *mesh, const uint32_t *vertex_sources,
                   const uint32_t *face_sources, Error *error);

/* Whether a file with these fields has one that LoadOptions could ask for by that name. */
bool fields_would_load(const FieldList *fields, const char *wanted);

/* Frees the values that were fed. The model loader calls it, after any reader. */
void fields_finish(Model *model);

#endif
