#include "shadow/screen/tiles.h"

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
    return set.codes >> tile->code & set.edges >> (tile->channels >> GN_EDGES_SHIFT) &
           set.glass >> (tile->glass_rise > 0) & 1;
}

// The side of the biggest square of equal tiles that has `first` as its corner.
static int equal_side(const tile_texel *first, int stride, int most) {
    for (int side = 1; side < most; side++)
        for (int i = 0; i <= side; i++)
            if (memcmp(first, first + side * stride + i, sizeof *first) != 0 ||
                memcmp(first, first + i * stride + side, sizeof *first) != 0)
                return side;
    return most;
}

// Lists the indices of tiles.vert.glsl. Each point costs as much as shading 20 pixels, so squares
// of equal tiles take one.
static int choose_points(const screen_pass *pass, rect texels, tile_set set) {
    const screen_buffers *buffers = &pass->shot->screen;
    int *covered = buffers->covered_rows.items, count = 0;
    memset(covered, 0, sizeof *covered * (size_t)texels.width);
    for (int y = 0; y < texels.height; y++) {
        const tile_texel *row =
            buffers->fetched_tiles.items + (texels.y + y) * pass->columns + texels.x;
        for (int x = 0; x < texels.width; x++) {
            if (!belongs(row + x, set) || covered[x] > y) continue;
            int room = 1,
                most = int_min(WIDEST_POINT, int_min(texels.width - x, texels.height - y));
            while (room < most && covered[x + room] <= y) room++;
            int side = equal_side(row + x, pass->columns, room);
            for (int i = 0; i < side; i++) covered[x + i] = y + side;
            buffers->chosen_tiles.items[count++] = (uint32_t)((side - 1) << 28 | y << 14 | x);
        }
    }
    return count;
}

void gn_draw_tiles(const screen_pass *pass, rect tiles, int lift, tile_set set) {
    device *dev = pass->dev;
    int lifted = lift * GN_TILES_PER_PATCH;
    set_uniform(dev, "tile_rect", f4(tiles.x, tiles.y, 2.0 / pass->columns, 2.0 / pass->rows));
    set_uniform(dev, "tile_set", f4(set.codes, set.edges, set.glass, lifted));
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
    if (count > 1) start_filling(dev);
}
