/* The targets that load a model, by the program's own path: a file in the scratch folder. Beside it
 * lie paint.png, holes.png, paint.mtl, piece.vtp and "box data.bin", for it to name. */
#ifndef TESTS_FUZZ_MODELS_H
#define TESTS_FUZZ_MODELS_H

#include "input.h"

bool fuzz_stl(FuzzInput input, Error *error);
bool fuzz_ply(FuzzInput input, Error *error);
bool fuzz_obj(FuzzInput input, Error *error);
bool fuzz_off(FuzzInput input, Error *error);
bool fuzz_vtk(FuzzInput input, Error *error);
bool fuzz_vtk_xml(FuzzInput input, Error *error);
bool fuzz_xyz(FuzzInput input, Error *error);
bool fuzz_ptx(FuzzInput input, Error *error);
bool fuzz_pcd(FuzzInput input, Error *error);
bool fuzz_las(FuzzInput input, Error *error);
bool fuzz_hgt(FuzzInput input, Error *error);
bool fuzz_splat(FuzzInput input, Error *error);
bool fuzz_spz(FuzzInput input, Error *error);
bool fuzz_sweep(FuzzInput input, Error *error);

/* A whole .npy or .npz file, or sections for an archive as fuzz_3mf() takes them. */
bool fuzz_numpy(FuzzInput input, Error *error);

/* Three sections: cameras, images and points3D. They are text if the first starts with #. */
bool fuzz_colmap(FuzzInput input, Error *error);

/* A meta.json, or sections for an archive as fuzz_3mf() takes them. */
bool fuzz_sog(FuzzInput input, Error *error);

/* An ESRI grid, a table of heights or a grey PNG. */
bool fuzz_grid(FuzzInput input, Error *error);

/* Heights in an image, as packing_png() takes it. */
bool fuzz_png(FuzzInput input, Error *error);

/* The world file of an image that is laid over a grid. */
bool fuzz_drape(FuzzInput input, Error *error);

/* What the helper answers for a GeoTIFF file. */
bool fuzz_geotiff(FuzzInput input, Error *error);

/* The library of an OBJ file that uses the materials paint, a and b. */
bool fuzz_mtl(FuzzInput input, Error *error);

/* A whole file, or two sections: the JSON and the binary chunk of a GLB. */
bool fuzz_gltf(FuzzInput input, Error *error);

/* A whole archive, or a section for each part: a line with its name, and then its contents. */
bool fuzz_3mf(FuzzInput input, Error *error);

/* What the helper answers for a Collada file. */
bool fuzz_helper(FuzzInput input, Error *error);

#endif
