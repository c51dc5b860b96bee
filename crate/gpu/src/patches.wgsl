// Writes patches into a surface's texture: a workgroup for each patch, and a thread for each of its texels.

struct Square {
    place: u32,
    texels: array<u32, 16>,
}

@group(0) @binding(0) var<storage, read> patches: array<Square>;
@group(0) @binding(1) var surface: texture_storage_2d<rgba8unorm, write>;

@compute @workgroup_size(4, 4)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) texel: vec3u) {
    let place = patches[group.x].place;
    let color = unpack4x8unorm(patches[group.x].texels[texel.y * 4u + texel.x]);
    for (var copy = 0u; copy <= place >> 24u; copy++) {
        let at = vec2u((place & 0xfffu) + copy, (place >> 12u) & 0xfffu) * 4u + texel.xy;
        // A store outside a texture may land anywhere in it.
        if all(at < textureDimensions(surface)) {
            textureStore(surface, at, color);
        }
    }
}
