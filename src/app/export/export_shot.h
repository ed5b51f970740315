/* Keeps a headless run at one moment of its show, and the shot for it loaded. */
#ifndef APP_EXPORT_EXPORT_SHOT_H
#define APP_EXPORT_EXPORT_SHOT_H

#include "app/export/export_job.h"

/* Width over height, of the picture that the options describe. */
double export_aspect(const Options *options);
bool export_saves_picture(const Options *options);

/* For a job that has its show, first shot, renderer and model. Call export_end() either way. */
bool export_begin(ExportJob *job, Error *error);
void export_end(ExportJob *job);

/* Sets the job's document, frame and options, and poses the world. Both times are the show's. */
bool export_seek(ExportJob *job, double seconds, double clip_seconds, Error *error);
bool export_seek_end(ExportJob *job, Error *error);

/* The same for a sequence, at any step. */
bool export_seek_step(ExportJob *job, size_t step, double seconds, Error *error);

#endif
