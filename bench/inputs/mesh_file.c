#include "mesh_file.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

const char *const MESH_FILE_EXTENSIONS[MESH_FILE_COUNT] = {"ply", "stl", "obj"};

static void write_ply(const Mesh *mesh, FILE *file)
{
    fprintf(file,
            "ply\nformat binary_little_endian 1.0\n"
            "element vertex %u\nproperty float x\nproperty float y\nproperty float z\n"
            "element face %u\nproperty list uchar int vertex_indices\nend_header\n",
            mesh->vertex_count, mesh->triangle_count);
    fwrite(mesh->positions, 3 * sizeof(float), mesh->vertex_count, file);
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        fputc(3, file);
        fwrite(mesh->indices + 3 * i, sizeof(uint32_t), 3, file);
    }
}

static void write_stl(const Mesh *mesh, FILE *file)
{
    enum { FACET_SIZE = 50 };
    fprintf(file, "%-80s", "A bumpy ball");
    fwrite(&mesh->triangle_count, sizeof(uint32_t), 1, file);
    for (uint32_t i = 0; i < mesh->triangle_count; i++) {
        float facet[5][3] = {{0}}; /* the normal, the corners, and zeros */
        vec3_to_floats(vec3_normalize(mesh_face_normal(mesh, i)), facet[0]);
        for (int corner = 0; corner < 3; corner++)
            vec3_to_floats(mesh_corner(mesh, i, corner), facet[1 + corner]);
        fwrite(facet, FACET_SIZE, 1, file);
    }
}

static void write_obj(const Mesh *mesh, FILE *file)
{
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        Vec3 position = mesh_position(mesh, i);
        fprintf(file, "v %f %f %f\n", position.x, position.y, position.z);
    }
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        const uint32_t *corners = mesh->indices + 3 * i;
        fprintf(file, "f %u %u %u\n", corners[0] + 1, corners[1] + 1, corners[2] + 1);
    }
}

bool mesh_file_save(const Mesh *mesh, MeshFile format, const char *path, Error *error)
{
    static void (*const WRITERS[MESH_FILE_COUNT])(const Mesh *, FILE *) = {write_ply, write_stl,
                                                                           write_obj};
    FILE *file = fopen(path, "wb");
    if (file) {
        WRITERS[format](mesh, file);
        bool is_whole = !ferror(file);
        if (fclose(file) == 0 && is_whole)
            return true;
    }
    return error_set(error, "%s: %s", path, strerror(errno));
}
