#include "app/export/still.h"

#include "app/export/output_paths.h"
#include "base/output.h"
#include "encode/ansi.h"
#include "encode/kitty.h"
#include "encode/png.h"
#include "encode/sixel.h"

static bool encode_image(ExportJob *job, const Frame *frame, Error *error)
{
    if (job->options->output.format == FORMAT_PNG)
        return png_encode(&job->bytes, frame, error);
    bool ok = job->options->picture.graphics == GRAPHICS_KITTY
                  ? kitty_encode_still(&job->bytes, frame, error)
                  : sixel_encode_still(&job->bytes, frame, error);
    buffer_append_text(&job->bytes, "\n");
    return ok;
}

static bool encode(ExportJob *job, const FlightState *state, Error *error)
{
    if (options_want_pixels(job->options)) {
        const Frame *frame = export_draw_image(job, state, error);
        return frame && encode_image(job, frame, error);
    }
    const Grid *grid = export_draw_cells(job, state, error);
    if (grid)
        ansi_encode_still(&job->bytes, grid);
    return grid != NULL;
}

bool still_save(ExportJob *job, const FlightState *state, const char *frame, Error *error)
{
    OutputPath target;
    buffer_clear(&job->bytes);
    return output_paths_prepare(&target, job->show->options, job->model, frame, error) &&
           encode(job, state, error) && output_save(target.path, &job->bytes, error);
}
