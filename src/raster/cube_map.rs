//! Pictures of every direction.

use glam::{Vec2, Vec3};

use super::texture::{mix, widen};
use super::{Image, pack_color, parallel};

const MAX_SIDE: usize = 2048;

/// For each face, the direction of its centre, and those to its right and downward.
pub(super) const FACES: [[Vec3; 3]; 6] = [
    [Vec3::X, Vec3::NEG_Z, Vec3::NEG_Y],
    [Vec3::NEG_X, Vec3::Z, Vec3::NEG_Y],
    [Vec3::Y, Vec3::X, Vec3::Z],
    [Vec3::NEG_Y, Vec3::X, Vec3::NEG_Z],
    [Vec3::Z, Vec3::X, Vec3::NEG_Y],
    [Vec3::NEG_Z, Vec3::NEG_X, Vec3::NEG_Y],
];

/// A mipmapped picture of every direction, for skies and reflections.
///
/// The outermost texels of each face lie on the cube's edges, so it has no seams at any blur.
#[derive(Debug)]
pub struct CubeMap {
    /// Every mipmap's faces, row by row, laid out as a texture's words, and one spare word.
    pub(super) words: Vec<u64>,
    /// Where each mipmap starts.
    pub(super) first_words: [i32; 16],
    /// The texels along a side of each.
    pub(super) sides: [i32; 16],
    pub(super) last_level: f32,
}

/// One mipmap: six faces, one below the other.
struct Level {
    side: usize,
    texels: Vec<u32>,
}

impl CubeMap {
    /// A map whose colour in each unit direction is `paint(direction)`. `side` is rounded up to a
    /// power of two from 2 to 2048, and the map takes 64 times its square in bytes.
    pub fn from_fn(side: usize, paint: impl Fn(Vec3) -> Vec3 + Sync) -> Self {
        Self::new(side, &|direction| pack_color(paint(direction), 1.0))
    }

    /// A map from six pictures in Direct3D's order and layout: +x, -x, +y, -y, +z and -z, each as it
    /// is seen from inside. An empty picture is black.
    pub fn from_faces(faces: &[Image; 6]) -> Self {
        let side = faces.iter().map(|face| face.width().max(face.height())).max();
        Self::new(side.unwrap_or(0), &|direction| {
            let (face, place) = locate(direction);
            let face = &faces[face];
            let size = [face.width(), face.height()];
            if face.pixels().is_empty() { 0 } else { bilinear(face.pixels(), size, place) }
        })
    }

    /// The mipmaps, largest first, each as six faces in the order of [`from_faces`](Self::from_faces).
    pub fn mipmaps(&self) -> Vec<[Image; 6]> {
        let mipmap = |level: usize| {
            let side = self.sides[level] as usize;
            let words = &self.words[self.first_words[level] as usize..];
            std::array::from_fn(|face| {
                let texel = |x, y| super::texture::narrow(words[(face * side + y) * side + x]);
                Image::from_fn(side, side, texel)
            })
        };
        (0..=self.last_level as usize).map(mipmap).collect()
    }

    fn new(side: usize, paint: &(dyn Fn(Vec3) -> u32 + Sync)) -> Self {
        let largest = Level::new(side.clamp(2, MAX_SIDE).next_power_of_two(), paint);
        let levels = std::iter::successors(Some(largest), |it| (it.side > 2).then(|| it.halve()));
        Self::from_levels(levels.map(|level| (level.side, level.texels)))
    }

    /// From up to 16 mipmaps, each as its side and its six faces.
    pub(super) fn from_levels(levels: impl Iterator<Item = (usize, Vec<u32>)>) -> Self {
        let mut map =
            Self { words: Vec::new(), first_words: [0; 16], sides: [0; 16], last_level: 0.0 };
        for (index, (side, texels)) in levels.enumerate() {
            if index == 0 {
                map.words.reserve(8 * side * side);
            }
            (map.first_words[index], map.sides[index]) = (map.words.len() as i32, side as i32);
            map.last_level = index as f32;
            let below = texels.iter().cycle().skip(side);
            let word = |(&upper, &lower)| widen(upper) | widen(lower) << 8;
            map.words.extend(texels.iter().zip(below).map(word));
        }
        map.words.push(0);
        map
    }
}

impl Level {
    fn new(side: usize, paint: &(dyn Fn(Vec3) -> u32 + Sync)) -> Self {
        let texel = |index| paint(direction(side, index));
        Self { side, texels: parallel::tabulate(6 * side * side, 256, texel) }
    }

    /// Each texel is the mean of four samples round its direction, whichever face it is on.
    fn halve(&self) -> Self {
        let reach = 1.5 / self.side as f32;
        Self::new(self.side / 2, &|direction| {
            let (across, down) = direction.any_orthonormal_pair();
            let [a, b, c, d] = [across, -across, down, -down].map(|offset| {
                let (face, place) = locate(direction + offset * reach);
                bilinear(&self.texels[face * self.side * self.side..], [self.side; 2], place)
            });
            mix(mix(a, b, 128), mix(c, d, 128), 128)
        })
    }
}

/// The unit direction of a texel, counted through all faces.
pub(super) fn direction(side: usize, index: usize) -> Vec3 {
    let [centre, right, down] = FACES[index / (side * side)];
    let [x, y] =
        [index % side, index / side % side].map(|at| (2 * at) as f32 / (side - 1) as f32 - 1.0);
    (centre + right * x + down * y).normalize()
}

/// The face that a direction meets, and where, from 0 to 1 each way.
pub(super) fn locate(direction: Vec3) -> (usize, Vec2) {
    let axis = direction.abs().max_position();
    let face = 2 * axis + usize::from(direction[axis] < 0.0);
    let [centre, right, down] = FACES[face].map(|axis| axis.dot(direction));
    (face, Vec2::new(right, down) / centre * 0.5 + 0.5)
}

/// The texels on either side of a `place`, which is 0 at the first and 1 at the last, and the share
/// of the second.
pub(super) fn neighbours(place: f32, side: usize) -> (usize, usize, f32) {
    let position = place * (side - 1) as f32;
    let first = (position as usize).min(side - 1);
    (first, (first + 1).min(side - 1), position - first as f32)
}

fn bilinear(texels: &[u32], [width, height]: [usize; 2], place: Vec2) -> u32 {
    let ((left, right, across), (top, bottom, down)) =
        (neighbours(place.x, width), neighbours(place.y, height));
    let [across, down] = [across, down].map(|share| (share * 256.0) as u64);
    let row = |y: usize| mix(texels[y * width + left], texels[y * width + right], across);
    mix(row(top), row(bottom), down)
}
