/* The named data that a file gives for each vertex or face, such as a temperature or a class. */
#ifndef SCENE_FIELD_H
#define SCENE_FIELD_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { FIELD_NAME_SIZE = 80, FIELD_MAX_COUNT = 1024 };

/* Entry i names the class whose value is i, or is NULL. They are static. */
typedef struct {
    const char *const *names;
    int count;
    const uint32_t *colors; /* their customary ones, as 0xRRGGBB; or NULL */
} ClassNames;

typedef struct {
    char name[FIELD_NAME_SIZE]; /* the file's text */
    int components;             /* 1 for a scalar */
    double min, max;  /* of the values, or a vector's lengths; min > max if none was measured */
    bool is_quantity; /* a measurement or a count, even where its values are a few whole numbers */
    ClassNames classes;
} Field;

/* Only one field's values are ever loaded, into the meshes. A zeroed FieldList is empty. */
typedef struct {
    Field *items;
    size_t count, capacity;
    Field loaded; /* as a scalar, such as "velocity.x"; its name is empty if there is none */
} FieldList;

#endif
