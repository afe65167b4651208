//! A plain, slow renderer: one ray for each pixel and triangle, in world space and `f64`.
//!
//! It shares no code and no shortcut with the rasterizer, does not snap vertices to subpixels, and
//! finds shadows by rays. Where the answer rests on rounding or on a shadow map's texels, it says
//! that the pixel is in doubt.

mod eye;
mod geometry;
mod metallic;
mod sampling;
mod shading;
mod shadows;

use carom::raster::{Blend, Depth, Filter, Scene};
use glam::{DVec2, DVec3, DVec4, Vec4Swizzles};

use eye::{Eye, Seen};
use geometry::Role;
use shading::Shader;
use shadows::Casters;

/// A pixel is in doubt if its centre is within this many pixels of an edge, which snapping may move.
const EDGE_DOUBT: f64 = 1.0 / 128.0;
/// It is also in doubt if two surfaces are within this share of their distance of each other.
const DEPTH_DOUBT: f64 = 3e-4;
/// Or if its alpha is this near to a cut-off.
const ALPHA_DOUBT: f64 = 0.03;

pub struct Picture {
    /// Red, green and blue from 0 to 255, not rounded; `None` where the pixel is in doubt.
    pub pixels: Vec<Option<DVec3>>,
    /// The pixels that show something.
    pub covered: usize,
}

#[derive(Clone, Copy)]
struct Pixel<'a> {
    /// The nearest solid triangle, and how far ahead it is.
    solid: Option<&'a Seen<'a>>,
    depth: f64,
    is_sure: bool,
    color: DVec3,
}

pub fn render(scene: &Scene, width: usize, height: usize, filter: Filter) -> Picture {
    let eye = &Eye::new(&scene.camera, DVec2::new(width as f64, height as f64));
    let triangles = geometry::triangles(scene, eye);
    let lamps: Vec<_> = scene.lights.iter().map(shadows::eye_of).collect();
    let casters = lamps.iter().map(|lamp| Some(Casters::new(lamp.as_ref()?, &triangles)));
    let shader = &Shader::new(scene, eye, casters.collect(), filter);
    let seen: Vec<_> = triangles.iter().map(|triangle| Seen::new(triangle, eye)).collect();
    let is_drawn = |seen: &&Seen| seen.triangle.is_drawn_from(eye.position);
    let (solids, layers): (Vec<_>, Vec<_>) =
        seen.iter().partition(|seen| seen.triangle.role == Role::Solid);
    let index = |centre: DVec2| centre.y as usize * width + centre.x as usize;

    let empty = Pixel { solid: None, depth: eye.far, is_sure: true, color: DVec3::ZERO };
    let mut pixels = vec![empty; width * height];
    for seen in solids.into_iter().filter(is_drawn) {
        for centre in seen.pixels_near() {
            let pixel = &mut pixels[index(centre)];
            if let Some(depth) = pixel.meet(seen, centre, shader) {
                (pixel.solid, pixel.depth) = (Some(seen), depth);
            }
        }
    }
    for centre in eye.centres(DVec2::ZERO, eye.size) {
        let pixel = &mut pixels[index(centre)];
        match pixel.solid {
            Some(seen) => pixel.paint(Blend::Opaque, shader.shade(seen, centre)),
            None => pixel.color = shader.background(centre),
        }
    }
    let mut is_covered: Vec<_> = pixels.iter().map(|pixel| pixel.solid.is_some()).collect();
    let is_sorted =
        |it: &Seen| it.triangle.role == Role::Layer && it.triangle.material.depth == Depth::Sorted;
    for run in layers.chunk_by(|one, other| is_sorted(one) && is_sorted(other)) {
        let mut samples = Vec::new();
        for seen in run.iter().copied().filter(is_drawn) {
            for centre in seen.pixels_near() {
                let depth = pixels[index(centre)].meet(seen, centre, shader);
                samples.extend(depth.map(|depth| (depth - eye.setback, seen, centre)));
            }
        }
        samples.sort_by(|one, other| {
            index(one.2).cmp(&index(other.2)).then(other.0.total_cmp(&one.0))
        });
        for [farther, nearer] in samples.array_windows() {
            let is_tied = farther.2 == nearer.2 && farther.0 < nearer.0 * (1.0 + DEPTH_DOUBT);
            pixels[index(nearer.2)].is_sure &= !is_tied;
        }
        for (_, seen, centre) in samples {
            pixels[index(centre)].paint(seen.triangle.material.blend, shader.shade(seen, centre));
            is_covered[index(centre)] = true;
        }
    }
    Picture {
        pixels: pixels.iter().map(|pixel| pixel.is_sure.then_some(pixel.color * 255.0)).collect(),
        covered: is_covered.into_iter().filter(|&is_covered| is_covered).count(),
    }
}

impl Pixel<'_> {
    /// The depth of a triangle here, unless it certainly does not show.
    fn meet(&mut self, seen: &Seen, centre: DVec2, shader: &Shader) -> Option<f64> {
        let margin = seen.margin(centre);
        if margin.is_nan() || margin < -EDGE_DOUBT {
            return None;
        }
        let (triangle, eye, depth) = (seen.triangle, seen.eye, seen.depth(centre));
        let ignores_depth = triangle.material.depth == Depth::Ignored;
        let lies_on_solid = triangle.role == Role::Coat
            && self.solid.is_some_and(|solid| solid.triangle.positions == triangle.positions);
        let limit = if ignores_depth || lies_on_solid { f64::INFINITY } else { self.depth };
        let (ahead, near, limit) =
            (depth - eye.setback, eye.near - eye.setback, limit - eye.setback);
        if !(ahead > near * 0.99 && ahead < limit * (1.0 + DEPTH_DOUBT)) {
            return None;
        }
        let spare = triangle
            .material
            .cutoff
            .map_or(1.0, |cutoff| shader.alpha(seen, centre) - f64::from(cutoff));
        self.is_sure &= spare < -ALPHA_DOUBT
            || spare > ALPHA_DOUBT
                && margin > EDGE_DOUBT
                && ahead > near * 1.01
                && ahead < limit * (1.0 - DEPTH_DOUBT)
                && depth < eye.far;
        (spare >= 0.0).then_some(depth)
    }

    fn paint(&mut self, blend: Blend, color: Option<DVec4>) {
        self.is_sure &= color.is_some();
        let color = color.unwrap_or_default().clamp(DVec4::ZERO, DVec4::ONE);
        self.color = match blend {
            Blend::Alpha => self.color.lerp(color.xyz(), color.w),
            Blend::Add => (self.color + color.xyz() * color.w).min(DVec3::ONE),
            Blend::Multiply => self.color * DVec3::ONE.lerp(color.xyz(), color.w),
            _ => color.xyz(),
        };
    }
}

/// Something that is given at a triangle's corners, at a point with these weights.
fn mix<T: std::ops::Mul<f64, Output = T> + std::ops::Add<Output = T>>(
    [a, b, c]: [T; 3],
    weights: DVec3,
) -> T {
    a * weights.x + b * weights.y + c * weights.z
}
