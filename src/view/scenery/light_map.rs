//! Puts a level's painted shade on the faces that it is of.

use std::sync::Arc;

use glam::Vec2;

use super::mesh_builder::{Point, grid};
use super::shade::Chart;
use super::solids::Face;
use crate::raster::{Blend, Instance, Material, Texture, Vertex};

/// The same material, with `map` on every pass but those that multiply what is shaded already.
pub fn lit_by(material: &Material, map: &Arc<Texture>) -> Arc<Material> {
    let mut material = material.clone().with_light_map(Some(map.clone()));
    for pass in material.passes.iter_mut().filter(|pass| pass.blend != Blend::Multiply) {
        pass.light_map = Some(map.clone());
    }
    Arc::new(material)
}

/// Shades one of the room's sides, which is a quad. Land that goes on beyond the room's face is cut
/// off and returned. It keeps the corners that it shares, so that no crack opens between them.
pub fn shade_side(side: &mut Instance, chart: Chart, map: &Arc<Texture>) -> Option<Instance> {
    let outer: [Vertex; 4] = *side.mesh.vertices().as_array()?;
    let [first, right, below, _] = outer;
    let (across, down) = (right.position - first.position, below.position - first.position);
    let whole = Face { corner: first.position, across, down, is_half: false };
    let inner = outer.map(|corner| {
        let shares = chart.face.shares_of(corner.position);
        let position = chart.face.at(shares.clamp(Vec2::ZERO, Vec2::ONE));
        let along = whole.shares_of(position);
        let uv = first.uv + (right.uv - first.uv) * along.x + (below.uv - first.uv) * along.y;
        let is_beyond = (shares - 0.5).abs().max_element() > 0.501;
        if is_beyond { Vertex { position, uv, ..corner } } else { corner }
    });
    let point = |Vertex { position, normal, uv }| Point::new(position, normal, uv);
    // The corners in turn round the quad.
    let ring = |row: u32, column: u32| {
        point([outer, inner][row as usize][[0, 1, 3, 2][column as usize % 4]])
    };
    let land = (inner != outer).then(|| side.clone().with_mesh(grid(2, 5, ring).mesh().into()));
    let quad = grid(2, 2, |row, column| point(inner[(2 * row + column) as usize]));
    side.mesh = chart.apply(quad).mesh().into();
    side.material = lit_by(&side.material, map);
    land
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::raster::Image;

    #[test]
    fn a_pass_that_multiplies_is_not_shaded_a_second_time() {
        let passes = [Blend::Alpha, Blend::Multiply].map(|it| Material::default().with_blend(it));
        let map = Arc::new(Texture::new(&Image::new(1, 1)));
        let lit = lit_by(&Material::default().with_passes(passes.into()), &map);
        let is_shaded = [&*lit, &lit.passes[0], &lit.passes[1]].map(|it| it.light_map.is_some());
        assert_eq!(is_shaded, [true, true, false]);
    }
}
