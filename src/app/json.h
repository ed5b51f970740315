/* Writes a JSON object on one line. Keys are our own, and need no escaping. */
#ifndef APP_JSON_H
#define APP_JSON_H

#include "base/buffer.h"
#include "math/mat4.h"

typedef struct {
    Buffer *out;
    bool has_members;
} Json;

Json json_begin(Buffer *out);
void json_end(Json *json);

/* For our own names only: `name` is not escaped. */
void json_name(Json *json, const char *key, const char *name);

/* A number that is not finite is written as null. */
void json_number(Json *json, const char *key, double number);
void json_vec3(Json *json, const char *key, Vec3 v);
void json_mat4(Json *json, const char *key, const Mat4 *matrix); /* 16 numbers, row by row */

#endif
