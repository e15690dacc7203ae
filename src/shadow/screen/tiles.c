#include "shadow/screen/tiles.h"

#include <stddef.h>
#include <string.h>

enum { WIDEST_POINT = 8 }; // in tiles

// llvmpipe's vertex shaders run on the calling thread, for the dropped points too, while reading a
// texture back costs it no more than sampling it. So there the points are chosen beforehand.
bool gn_use_tiles(const screen_pass *pass, const texture *tiles, int rows) {
    device *dev = pass->dev;
    screen_buffers *buffers = &pass->shot->screen;
    gn_bind_texture(&dev->gl, UNIT_TILES, tiles->name);
    if (!dev->gl.llvmpipe) return true;
    if (!RESERVE(&dev->host, &buffers->fetched_tiles, pass->columns * rows) ||
        !RESERVE(&dev->host, &buffers->chosen_tiles, pass->columns * pass->rows) ||
        !RESERVE(&dev->host, &buffers->covered_rows, pass->columns))
        return false;
    gn_draw_into(&dev->gl, tiles);
    dev->gl.ReadPixels(0, 0, pass->columns, rows, GL_RGBA, GL_UNSIGNED_BYTE,
                       buffers->fetched_tiles.items);
    return true;
}

static bool belongs(const tile_texel *tile, tile_set set) {
    if (!(set.codes >> tile->code & 1)) return false;
    int edges = tile->channels >> GN_EDGES_SHIFT;
    return set.channels >> (edges ? edges : tile->channels) & 1 &&
           set.glass >> (tile->glass_rise > 0) & 1;
}

// Whether a square of equal tiles, with `first` as its corner, could be one bigger than `side`.
static bool can_grow(const tile_texel *first, ptrdiff_t stride, int side) {
    for (int i = 0; i <= side; i++)
        if (memcmp(first, first + side * stride + i, sizeof *first) != 0 ||
            memcmp(first, first + i * stride + side, sizeof *first) != 0)
            return false;
    return true;
}

// Lists the indices of squares.glsl. A point costs as much as filtering ten pixels, so a square of
// equal tiles takes one.
static int choose_points(const screen_pass *pass, rect texels, tile_set set) {
    const screen_buffers *buffers = &pass->shot->screen;
    int *covered = buffers->covered_rows.items, count = 0;
    ptrdiff_t stride = pass->columns;
    memset(covered, 0, sizeof *covered * (size_t)texels.width);
    for (int y = 0; y < texels.height; y++) {
        const tile_texel *row = buffers->fetched_tiles.items + (texels.y + y) * stride + texels.x;
        for (int x = 0; x < texels.width; x++) {
            if (!belongs(row + x, set) || covered[x] > y) continue;
            int side = 1,
                most = int_min(WIDEST_POINT, int_min(texels.width - x, texels.height - y));
            while (side < most && covered[x + side] <= y && can_grow(row + x, stride, side)) side++;
            buffers->chosen_tiles.items[count++] = (uint32_t)((side - 1) << 28 | y << 14 | x);
            for (int i = 0; i < side; i++) covered[x + i] = y + side;
            x += side - 1;
        }
    }
    return count;
}

void gn_draw_tiles(const screen_pass *pass, rect tiles, int lift, tile_set set) {
    device *dev = pass->dev;
    int lifted = lift * GN_TILES_PER_PATCH;
    set_uniform(dev, "tile_rect", f4(tiles.x, tiles.y, 2.0 / pass->columns, 2.0 / pass->rows));
    set_uniform(dev, "tile_set", f4(set.codes, set.channels, set.glass, lifted));
    if (!dev->gl.llvmpipe) {
        draw_squares(dev, tiles);
        return;
    }
    int count =
        choose_points(pass, (rect){tiles.x, tiles.y + lifted, tiles.width, tiles.height}, set);
    // A point that is dropped has the driver compile the program now, and not in the midst of play.
    if (!count) pass->shot->screen.chosen_tiles.items[count++] = 0;
    dev->gl.BindVertexArray(dev->no_vertices);
    dev->gl.BindBuffer(GL_ELEMENT_ARRAY_BUFFER, dev->point_indices);
    dev->gl.BufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(sizeof(uint32_t) * (size_t)count),
                       pass->shot->screen.chosen_tiles.items, GL_STREAM_DRAW);
    dev->gl.DrawElementsInstanced(GL_POINTS, count, GL_UNSIGNED_INT, NULL, 1);
    dev->counters.draws++;
}
