//! How far a picture is from an even ramp near each texel, so that it can be read at few places.

use crate::raster::Image;

/// The most texels that the samples of one estimate may lie from its middle, each way.
pub const BEND_REACH: usize = 2;

/// For each texel of a picture that repeats, row by row: a bound in levels on the second differences
/// of every colour, summed over both axes and across them, within [`BEND_REACH`] of any point of it.
/// A sixth of the first differences is added, for perspective and for what the picture multiplies.
pub fn bends(image: &Image) -> Vec<u8> {
    let (width, height) = (image.width(), image.height());
    let mut bends = Vec::with_capacity(width * height);
    for y in 0..height {
        let [above, row, below] =
            [height - 1, 0, 1].map(|step| &image.pixels()[(y + step) % height * width..][..width]);
        bends.extend((0..width).map(|x| {
            let (left, right) = (x.wrapping_sub(1) & (width - 1), (x + 1) & (width - 1));
            let around = [row[x], row[left], row[right], above[x], below[x], below[right]];
            let of_channel = |shift: u32| bend(around.map(|texel| (texel >> shift & 0xFF) as i32));
            of_channel(0).max(of_channel(8)).max(of_channel(16)).min(255) as u8
        }));
    }
    // A point may lie half a texel from the centre, and a filter reaches the next texel.
    for _ in 0..BEND_REACH + 1 {
        bends.chunks_mut(width).for_each(|row| widen(row, 1));
        widen(&mut bends, width);
    }
    bends
}

fn bend([middle, left, right, above, below, beyond]: [i32; 6]) -> i32 {
    let curves = (left + right - 2 * middle).abs() + (above + below - 2 * middle).abs();
    let twist = (middle + beyond - right - below).abs();
    curves + twist + ((right - middle).abs() + (below - middle).abs() + 5) / 6
}

/// Gives each value the greatest of its own and those `step` before and after it, round the ends.
fn widen(values: &mut [u8], step: usize) {
    let mut shifted = values.to_vec();
    shifted.rotate_left(step);
    let later = shifted.clone();
    shifted.rotate_right(2 * step % values.len());
    for ((value, earlier), later) in values.iter_mut().zip(shifted).zip(later) {
        *value = (*value).max(earlier).max(later);
    }
}
