#include "draco.h"

#include <draco/compression/decode.h>

static draco::Mesh &decoded(draco_mesh mesh) {
    return *static_cast<draco::Mesh *>(mesh.decoded);
}

draco_mesh draco_decode(const uint8_t *data, size_t size) try {
    draco::DecoderBuffer buffer;
    buffer.Init(reinterpret_cast<const char *>(data), size);
    auto result = draco::Decoder().DecodeMeshFromBuffer(&buffer);
    if (!result.ok()) return {};
    draco::Mesh *mesh = std::move(result).value().release();
    return {mesh, mesh->num_points(), mesh->num_faces()};
} catch (const std::exception &) {
    return {}; // a corrupt count asked for more memory than there is
}

void draco_free(void *decoded) {
    delete static_cast<draco::Mesh *>(decoded);
}

void draco_read_indices(draco_mesh mesh, uint32_t *indices) {
    for (draco::FaceIndex face(0); face < mesh.triangle_count; ++face)
        for (const draco::PointIndex &corner : decoded(mesh).face(face))
            *indices++ = corner.value();
}

int draco_attribute_width(draco_mesh mesh, int id) {
    const auto *attribute = decoded(mesh).GetAttributeByUniqueId(static_cast<uint32_t>(id));
    return attribute ? attribute->num_components() : 0;
}

bool draco_read_attribute(draco_mesh mesh, int id, bool normalized, float *values) {
    draco::PointAttribute &attribute =
        *decoded(mesh).attribute(decoded(mesh).GetAttributeIdByUniqueId(static_cast<uint32_t>(id)));
    attribute.set_normalized(normalized);
    if (!attribute.is_mapping_identity() && attribute.indices_map_size() < mesh.vertex_count)
        return false;
    for (draco::PointIndex point(0); point < mesh.vertex_count; ++point) {
        draco::AttributeValueIndex value = attribute.mapped_index(point);
        if (value.value() >= attribute.size() || !attribute.ConvertValue(value, values))
            return false;
        values += attribute.num_components();
    }
    return true;
}
