/* The peer for loading: assimp reads a file with no post-processing, and nothing is freed. */
#include <assimp/cimport.h>
#include <assimp/scene.h>
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv)
{
    if (argc != 2) {
        fputs("usage: assimp-load FILE\n", stderr);
        return EXIT_FAILURE;
    }
    const struct aiScene *scene = aiImportFile(argv[1], 0);
    if (scene && scene->mNumMeshes > 0)
        _Exit(EXIT_SUCCESS);
    fprintf(stderr, "assimp-load: %s\n", aiGetErrorString());
    return EXIT_FAILURE;
}
