//! Reads textures and cube maps, as Direct3D defines it.

use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::Arc;

use carom::raster::{CubeMap, Filter, Image, Map, Texture, Wrap};
use glam::{DVec2, DVec3, DVec4, Vec4Swizzles};

/// Keeps the mipmaps of all that it has read.
pub struct Samplers {
    filter: Filter,
    textures: RefCell<HashMap<(*const Texture, u8), Vec<Image>>>,
    cubes: RefCell<HashMap<*const CubeMap, Vec<[Image; 6]>>>,
}

impl Samplers {
    pub fn new(filter: Filter) -> Self {
        Self { filter, textures: RefCell::default(), cubes: RefCell::default() }
    }

    /// `steps` are the changes in `uv` from one pixel to the next, each way. The filter is no better
    /// than `best`.
    pub fn texture(
        &self,
        (texture, map): (&Arc<Texture>, Map),
        best: Filter,
        uv: DVec2,
        steps: [DVec2; 2],
    ) -> DVec4 {
        let mut textures = self.textures.borrow_mut();
        let key = (Arc::as_ptr(texture), map as u8);
        let mipmaps = textures.entry(key).or_insert_with(|| texture.mipmaps_of(map));
        let [across, down] = steps.map(|step| (step * sides(&mipmaps[0])).length());
        let level = |width: f64| width.log2().clamp(0.0, (mipmaps.len() - 1) as f64);
        let (wrap, length) = (texture.sampler().wrap, across.max(down));
        let nearest = &mipmaps[level(length).round() as usize];
        let smooth = |image: &Image, uv: DVec2| bilinear(image, wrap, uv * sides(image) - 0.5);
        let trilinear =
            |width, uv| between_levels(level(width), |level| smooth(&mipmaps[level], uv));
        match self.filter.min(best).min(texture.sampler().filter) {
            Filter::Nearest => fetch(nearest, wrap, uv * sides(nearest)),
            Filter::Bilinear => smooth(nearest, uv),
            Filter::Trilinear => trilinear(length, uv),
            _ => {
                let width = length / (length / across.min(down).max(1.0)).clamp(1.0, 4.0);
                let outer = (1.0 - width / length) / 2.0;
                let (inner, step) =
                    (outer.min(width / length / 2.0), steps[usize::from(across < down)]);
                let probes =
                    [-outer, -inner, inner, outer].map(|it| trilinear(width, uv + step * it));
                probes.into_iter().sum::<DVec4>() / 4.0
            }
        }
    }

    /// `level` chooses a mipmap from the largest one's side and the number of the last.
    pub fn cube(&self, map: &Arc<CubeMap>, ray: DVec3, level: impl Fn(f64, f64) -> f64) -> DVec3 {
        let mut cubes = self.cubes.borrow_mut();
        let mipmaps = cubes.entry(Arc::as_ptr(map)).or_insert_with(|| map.mipmaps());
        let DVec3 { x, y, z } = ray / ray.abs().max_element();
        let (face, right, down) = match () {
            () if x == 1.0 => (0, -z, -y),
            () if x == -1.0 => (1, z, -y),
            () if y == 1.0 => (2, x, z),
            () if y == -1.0 => (3, x, -z),
            () if z == 1.0 => (4, x, -y),
            () => (5, -x, -y),
        };
        let last = (mipmaps.len() - 1) as f64;
        let read = |level: usize| {
            let image = &mipmaps[level][face];
            let position = (DVec2::new(right, down) + 1.0) / 2.0 * (sides(image) - 1.0);
            bilinear(image, [Wrap::Clamp; 2], position)
        };
        between_levels(level(sides(&mipmaps[0][0]).x, last).clamp(0.0, last), read).xyz()
    }
}

fn between_levels(level: f64, read: impl Fn(usize) -> DVec4) -> DVec4 {
    read(level.floor() as usize).lerp(read(level.ceil() as usize), level.fract())
}

fn sides(image: &Image) -> DVec2 {
    DVec2::new(image.width() as f64, image.height() as f64)
}

fn fetch(image: &Image, wrap: [Wrap; 2], position: DVec2) -> DVec4 {
    let [x, y] = [0, 1].map(|axis| {
        let (at, side) = (position[axis].floor() as i64, sides(image)[axis] as i64);
        match wrap[axis] {
            Wrap::Clamp => at.clamp(0, side - 1),
            Wrap::Mirror if at.div_euclid(side) % 2 != 0 => side - 1 - at.rem_euclid(side),
            _ => at.rem_euclid(side),
        }
    });
    let [alpha, red, green, blue] = image.pixel(x as usize, y as usize).to_be_bytes();
    DVec4::from([red, green, blue, alpha].map(f64::from)) / 255.0
}

/// Whole numbers are texel centres.
fn bilinear(image: &Image, wrap: [Wrap; 2], position: DVec2) -> DVec4 {
    let (share, texel) = (position - position.floor(), |at| fetch(image, wrap, at));
    let row = |start: DVec2| texel(start).lerp(texel(start + DVec2::X), share.x);
    row(position).lerp(row(position + DVec2::Y), share.y)
}
