#include "shadow/scene/pose.h"

#include "shaders.h"

enum { MOST_POSED_VERTICES = 1 << 24 }; // a row's number travels as a float

static const program_source pose_program = {
    "pose", {GLSL_plain_vert, GLSL_cover_vert}, {GLSL_table, GLSL_pose_frag}};

static bool queue_pose(gn_host *host, poser *poses, const mesh *source, const gn_caster *given,
                       int first_posed) {
    const shape *form = &source->form;
    float4_array *rows = &poses->palette_rows;
    pose_job job = {source, first_posed, rows->count, given->bones ? form->joint_count : 0, 0};
    if (!RESERVE(host, rows, rows->count + 3 * job.bone_count + form->morph_count)) return false;
    for (int i = 0; i < job.bone_count; i++, rows->count += 3) {
        mat4 bone = m4_from(given->bones + 16 * i, host->desc.row_major);
        m4_store_rows(&bone, rows->items + rows->count, 3);
    }
    for (int i = 0; given->morph_weights && i < form->morph_count; i++) {
        if (given->morph_weights[i] == 0) continue;
        rows->items[rows->count++] = f4(BLOCK_MORPHS + i, given->morph_weights[i], 0, 0);
        job.morph_count++;
    }
    return APPEND(host, &poses->jobs, job);
}

static bool run_pose_jobs(device *dev, poser *poses) {
    if (!gn_table_upload(&dev->gl, &poses->palette, &poses->palette_rows) ||
        !use_program(dev, &pose_program, 0))
        return false;
    gn_draw_into(&dev->gl, &poses->posed);
    gn_bind_texture(&dev->gl, UNIT_INPUT, poses->palette.name);
    for (int i = 0; i < poses->jobs.count; i++) {
        const pose_job *job = &poses->jobs.items[i];
        int first = job->first_posed, count = job->source->vertex_count;
        if (!count) continue;
        gn_bind_texture(&dev->gl, UNIT_SOURCE, job->source->unposed.name);
        set_uniform(dev, "vertices", f4(first, count, 0, 0));
        set_uniform(dev, "palette", f4(job->first_row, job->bone_count, job->morph_count, 0));
        int bottom = first / GN_TABLE_WIDTH, top = (first + count - 1) / GN_TABLE_WIDTH;
        cover(dev, bottom == top ? (rect){first % GN_TABLE_WIDTH, bottom, count, 1}
                                 : (rect){0, bottom, GN_TABLE_WIDTH, top - bottom + 1});
    }
    poses->serial++;
    stage_done(dev, "pose");
    return true;
}

bool gn_pose_casters(device *dev, const mesh_pool *meshes, poser *poses, caster_set *set,
                     const gn_frame *frame) {
    if (!set->deformed.count) return true;
    int total = 0;
    for (int i = 0; i < set->deformed.count && total < MOST_POSED_VERTICES; i++)
        total += find_mesh(meshes, set->all.items[set->deformed.items[i]].look.mesh)->vertex_count;
    if (total >= MOST_POSED_VERTICES)
        return FAIL(&dev->host, GN_BAD_ARGUMENT,
                    "gn_frame.casters: over %d vertices have bones or morphs", MOST_POSED_VERTICES);
    int rows = total / GN_TABLE_WIDTH + 1;
    bool lost = rows > poses->posed.height;
    if (lost &&
        !gn_texture_resize(&dev->gl, &poses->posed, TEXELS_RGBA32UI, GN_TABLE_WIDTH,
                           int_max(rows, int_min(rows + rows / 4, dev->gl.max_texture_size))))
        return false;

    poses->jobs.count = poses->palette_rows.count = 0;
    for (int i = 0, first = 0; i < set->deformed.count; i++) {
        int index = set->deformed.items[i];
        caster *item = &set->all.items[index];
        const mesh *source = find_mesh(meshes, item->look.mesh);
        if ((lost || item->first_posed != first) &&
            !queue_pose(&dev->host, poses, source, &frame->casters[index], first))
            return false;
        item->first_posed = first;
        first += source->vertex_count;
    }
    return !poses->jobs.count || run_pose_jobs(dev, poses);
}

void gn_poser_free(device *dev, poser *poses) {
    gn_texture_free(&dev->gl, &poses->posed);
    gn_texture_free(&dev->gl, &poses->palette);
    gn_release(&dev->host, poses->palette_rows.items);
    gn_release(&dev->host, poses->jobs.items);
}
