/* LAS: point clouds from airborne and ground surveys. */
#ifndef MODEL_LAS_H
#define MODEL_LAS_H

#include "model/reader.h"

extern const Reader LAS_READER;

#endif
