/* A glTF file's JSON, and checked ways to read it. */
#ifndef IMPORT_GLTF_DOCUMENT_H
#define IMPORT_GLTF_DOCUMENT_H

#include "import/reader.h"

#include <jansson.h>

typedef struct {
    const uint8_t *start;
    size_t size;
} GltfBytes;

typedef struct {
    Reading *reading;
    json_t *root;
    GltfBytes binary;       /* a GLB's second chunk */
    size_t unpacked_size;   /* of all that has been made from the file so far */
    bool may_be_read_again; /* so none of its bytes may be discarded */
} GltfDocument;

/* Reads a GLB's chunks, or plain JSON. On success the caller gives `root` to json_decref(). */
bool gltf_document_open(GltfDocument *document, Reading *reading, Error *error);

/* Call this before allocating. It refuses to go past MODEL_MAX_BYTES in all. */
bool gltf_reserve(GltfDocument *document, size_t size, Error *error);

/* Every object below may be NULL, and then has no members. */

/* The length of a top-level array such as "nodes". */
size_t gltf_count(const GltfDocument *document, const char *array);
json_t *gltf_at(const GltfDocument *document, const char *array, size_t index);

/* Checks that `reference` is the index of an object in that array. */
bool gltf_index(const GltfDocument *document, const char *array, const json_t *reference,
                size_t *index, Error *error);

/* The product of two sizes, plus a third, may overflow unless a factor is below a thousand. */
#define GLTF_MAX_SIZE (SIZE_MAX >> 12)

/* A whole number from 0 to GLTF_MAX_SIZE. The optional one leaves `size` as it is if absent. */
bool gltf_size(const json_t *object, const char *key, size_t *size, Error *error);
bool gltf_optional_size(const json_t *object, const char *key, size_t *size, Error *error);

/* An array of just `count` numbers. If it is absent, `numbers` stay as they are. */
bool gltf_numbers(const json_t *object, const char *key, double *numbers, size_t count,
                  Error *error);

double gltf_number(const json_t *object, const char *key, double otherwise);
const char *gltf_text(const json_t *object, const char *key, const char *otherwise);
json_t *gltf_extension(const json_t *object, const char *name);

#endif
