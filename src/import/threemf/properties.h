/* The resources that colour a 3MF part's triangles: base materials, and from the materials
 * extension colour groups, composites, textures and their coordinates, and layers of these. */
#ifndef IMPORT_THREEMF_PROPERTIES_H
#define IMPORT_THREEMF_PROPERTIES_H

#include "import/threemf/mesh.h"
#include "import/threemf/package.h"

/* Set `package` and `model`, and zero the rest. */
typedef struct {
    Archive *package;
    Model *model;
    void *groups;
    size_t group_count;
    struct PropertyGroup *group; /* the one being read, if any */
} Properties;

/* Takes the start of any element, and passes over those that are not properties. */
bool properties_read_element(Properties *properties, const Element *element, Error *error);
void properties_free(Properties *properties);

/* The style of a triangle whose corners have those `indices` in group `id`. `object_color`, 0 for
 * none, shows beyond the edges of a texture that does not tile. What is missing gives a warning
 * and no colour. */
FaceStyle properties_style(Properties *properties, uint32_t id, const uint32_t indices[3],
                           Pixel object_color);

/* 0 unless the property is a plain colour. */
Pixel properties_color(const Properties *properties, uint32_t id, uint32_t index);

#endif
