// What C and GLSL must agree on. Only macros, so that C includes it too.

#define GN_TILE 8  // pixels along a tile's side
#define GN_PROBE 4 // and a probe's
#define GN_PATCH 8 // probes along the side of a patch, which a lamp may skip as one
#define GN_TILES_PER_PATCH 4

// What a tile of the screen needs for a light, which is also the filter that it gets.
#define GN_TILE_LIT 0
#define GN_TILE_DARK 1
#define GN_TILE_TINTED 2 // glass and nothing else
#define GN_TILE_NARROW 3 // a penumbra of about a texel, or any edge of the other techniques
#define GN_TILE_MEDIUM 4 // of a few pixels
#define GN_TILE_WIDE 5   // noisy until it is blurred
#define GN_TILE_PEELED 6 // wide, with a caster hidden under another
// A tile's code is twice its kind, plus one unless all its pixels lie in one plane.
#define GN_TILE_CODE(kind, bent) (2 * (kind) + (bent))
// A merged tile has a bit for each channel whose light is dark, and from here on for each with an
// edge.
#define GN_EDGES_SHIFT 4

// A probe's first channel is the sum of those of these that hold.
#define GN_SAW_LIGHT 0.5
#define GN_SAW_VAST_PENUMBRA 0.25
#define GN_SAW_ITS_REACH 0.125 // a pixel that the light reaches
#define GN_SAW_A_BEND 0.0625

// gn_technique.
#define GN_FILTER_SOFT 0
#define GN_FILTER_HARD 1
#define GN_FILTER_PCF 2
#define GN_FILTER_VOGEL 3
#define GN_FILTER_PCSS 4
#define GN_FILTER_SMOOTHIES 5

// Options of a face.
#define GN_LAMP 0x1
#define GN_CASCADED 0x2
#define GN_PEELED 0x4
#define GN_GLASS 0x8
#define GN_SIZED 0x10 // the filter uses the light's size
// Options of a screen pass.
#define GN_LINEAR_DEPTH 0x20
#define GN_PACKED_DEPTH 0x40
#define GN_REVERSED_DEPTH 0x80
#define GN_OFFSET_VIEWPORT 0x100
#define GN_FINE 0x200         // more taps
#define GN_COARSE 0x400       // fewer
#define GN_WEIGHTED 0x800     // this program weighs losses by their lights' shares of the pixel
#define GN_MANY_LIGHTS 0x1000 // so many that their total is drawn beforehand
#define GN_OTHERS_SHIFT 13    // or else how many others there are, up to GN_FEW_OTHERS
#define GN_FEW_OTHERS 3
#define GN_FORWARD 0x8000         // gn_shadow(), which has no tiles and no blur
#define GN_KIND_SHIFT 16          // three bits of GN_TILE_
#define GN_CHANNELED 0x80000      // each light's loss has a channel to itself
#define GN_LLVMPIPE 0x100000      // see carry.vert.glsl and quad.glsl
#define GN_OFFSET_TARGET 0x200000 // its viewport does not start at its corner
#define GN_READS_LOSSES 0x400000  // it finishes tiles into whose losses a filter has drawn
#define GN_CUBE 0x800000          // the light has six faces, and each pixel chooses its own
#define GN_FLAT 0x1000000         // the tiles that it draws are not bent
#define GN_FINISHES 0x2000000     // this filter draws the mask, and not the losses
#define GN_MULTISAMPLED 0x4000000 // so a depth may be from half a pixel off its centre
#define GN_FILTER_SHIFT 27
// Options of a caster's draw.
#define GN_POSED 0x1
#define GN_SURFACE 0x2 // the mesh has uvs and alphas
#define GN_CUT_OUT 0x4
#define GN_TINTS 0x8
#define GN_UNDER_MAP 0x10 // only what the map's own surface hides
#define GN_OVER_MAP 0x20  // only what it does not
#define GN_TEXTURED 0x40
// Options of a shadow volume's draw.
#define GN_CLAMPS_DEPTH 0x1
#define GN_PAINTS 0x2
#define GN_UNDER_FLOOR 0x4
#define GN_FLOOR_BLOCK 16 // pixels along the side of what one vertex holds against the floor

// The bands of smoothies, in texels.
#define GN_BAND_LIP 2.5      // how far one reaches to the wrong side of its edge, to leave no gap
#define GN_BAND_BEYOND 1.5   // how far past an edge the map is surely clear of it
#define GN_BAND_WIDEST 512.0 // that a layer can record

#define GN_HAS(option) ((GN_OPTIONS & (option)) != 0)
#define GN_KIND (GN_OPTIONS >> GN_KIND_SHIFT & 7)

// The vec4 rows of a face's record.
#define GN_ROW_MATRIX 0    // 4 columns, to light space
#define GN_ROW_AREA 4      // 4 cascades: least and greatest xy in light space
#define GN_ROW_LIGHT 8     // spread, 1 / range^2, the light's first row in the table, handedness
#define GN_ROW_CONE 9      // axis in the face's frame, cosine
#define GN_ROW_CHANNELS 10 // of the losses: what a full shadow adds to each
#define GN_ROW_STYLE 11    // options, filter, strength
// Each of the rest stands four times, once for each cascade.
#define GN_ROW_TO_TEXEL 12   // scale and offset, from light space to the atlas
#define GN_ROW_HEIGHTS 16    // the same, to what the map stores; its apron; a tile's unit of rise
#define GN_ROW_PEEL 20       // xy: texels from the map to its peeled layer; z: 1 if it has one
#define GN_ROW_TO_GLASS 24   // scale and offset, from light space to the layers
#define GN_ROW_GLASS_SLOT 28 // least and greatest texel of the near glass layer
#define GN_FACE_ROWS 32

// The rows by which losses are weighed.
#define GN_WEIGHT_MATRIX 0   // 4 columns, from pixel and nearness to the world round the camera
#define GN_WEIGHT_AMBIENT 4  // and in w, -1 for a mirrored camera or else 1
#define GN_WEIGHT_FADE 5     // strength = x * nearness + y, up to the light's own
#define GN_WEIGHT_LIGHTS 6   // from here on, the rows of each light
#define GN_BRIGHTNESS_ROWS 3 // of a light: see brightness.glsl
#define GN_WEIGHT_ROWS (GN_WEIGHT_LIGHTS + GN_BRIGHTNESS_ROWS * (1 + GN_FEW_OTHERS))

// Where the depth's limits, a face's shared rows and the weights' rows are among the varyings.
#define GN_CARRIED_LIMITS 0
#define GN_CARRIED_FACE 1
#define GN_CARRIED_WEIGHTS (GN_CARRIED_FACE + GN_ROW_STYLE)
#define GN_CARRIED_ROWS (GN_CARRIED_WEIGHTS + GN_WEIGHT_ROWS)
// A face with one cascade has three of that one's rows where the others' areas would be.
#define GN_CARRIED_MAP(row) (GN_CARRIED_FACE + GN_ROW_AREA + ((row)-GN_ROW_TO_TEXEL) / 4)

#define GN_SURVEY_COLUMNS 64
#define GN_SURVEY_ROWS 40

// The table of faces starts with two rows: the point from which it measures, with the count of
// lights, and the plane of the fade. Each light then has the row of its first face and their count,
// and a cube's three axes.
#define GN_HEADER_ROWS 2
#define GN_LIGHT_ROWS 4
