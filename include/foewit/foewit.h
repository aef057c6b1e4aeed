/* The whole library. Each header below is the reference for its module, and stands alone.
 * The readers of files are a second library, with their headers in foewit/formats. */
#ifndef FOEWIT_H
#define FOEWIT_H

#include "foewit/box.h"
#include "foewit/brain.h"
#include "foewit/bullets.h"
#include "foewit/chart.h"
#include "foewit/commander.h"
#include "foewit/core.h"
#include "foewit/crowd.h"
#include "foewit/dodge.h"
#include "foewit/draw.h"
#include "foewit/expr.h"
#include "foewit/field.h"
#include "foewit/follow.h"
#include "foewit/fuzzy.h"
#include "foewit/grid.h"
#include "foewit/hash.h"
#include "foewit/influence.h"
#include "foewit/learn.h"
#include "foewit/maths.h"
#include "foewit/path.h"
#include "foewit/pattern.h"
#include "foewit/platform.h"
#include "foewit/platform_nav.h"
#include "foewit/random.h"
#include "foewit/range.h"
#include "foewit/sight.h"
#include "foewit/squad.h"
#include "foewit/steer.h"
#include "foewit/stream.h"
#include "foewit/tactics.h"
#include "foewit/tree.h"

#endif
