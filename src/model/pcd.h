/* PCD: the Point Cloud Library's files. */
#ifndef MODEL_PCD_H
#define MODEL_PCD_H

#include "model/reader.h"

extern const Reader PCD_READER;

#endif
