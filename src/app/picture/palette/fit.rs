//! Chooses the colours that best stand for those of some pictures.

use glam::Vec3;

use super::{nearest, packed, perceived};

/// The bits of each channel by which pixels are counted together.
const BITS: u32 = 5;
/// Each pixel also counts, for less, as it would look in more light and in less. That gives every
/// hue a ramp of shades, for lamps that are switched, for shadows and for what lies under a card.
const SHADES: [(f32, f32); 5] = [(1.0, 1.0), (0.3, 0.03), (0.65, 0.1), (1.4, 0.04), (2.4, 0.005)];
/// Rounds of Lloyd's algorithm. More make no difference that can be seen.
const ROUNDS: usize = 3;

/// For each small cube of colours, the sum of those that fell in it, and their number.
#[derive(Debug)]
pub(in crate::app::picture) struct Histogram(Vec<(Vec3, f32)>);

#[derive(Clone, Copy)]
struct Sample {
    color: Vec3,
    weight: f32,
    /// The square of its distance from the nearest colour that is chosen so far.
    error: f32,
}

impl Default for Histogram {
    fn default() -> Self {
        Self(vec![(Vec3::ZERO, 0.0); 1 << (3 * BITS)])
    }
}

impl Histogram {
    pub fn add(&mut self, pixels: &[u32]) {
        for (pixel, (light, weight)) in pixels.iter().flat_map(|it| SHADES.map(|shade| (it, shade)))
        {
            let channels =
                [16, 8, 0].map(|shift| (((pixel >> shift & 0xff) as f32 * light) as u32).min(255));
            let cube =
                channels.iter().fold(0, |cube, channel| cube << BITS | channel >> (8 - BITS));
            let rgb = channels.iter().fold(0, |rgb, channel| rgb << 8 | channel);
            let (sum, count) = &mut self.0[cube as usize];
            (*sum, *count) = (*sum + perceived(rgb) * weight, *count + weight);
        }
    }

    /// At most `count` colours to go with the `fixed` ones.
    pub fn best_colors(&self, fixed: &[u32], count: usize) -> Vec<u32> {
        let mut colors = Vec::from_iter(fixed.iter().copied().map(perceived));
        let cubes = self.0.iter().filter(|cube| cube.1 > 0.0);
        let mut samples = Vec::from_iter(cubes.map(|&(sum, count)| {
            let color = sum / count;
            // The root keeps a wide sky from taking the colours that small things need.
            Sample {
                color,
                weight: count.powf(0.7),
                error: nearest(colors.iter().copied(), color).1,
            }
        }));
        colors.extend(std::iter::from_fn(|| choose_worst_served(&mut samples)).take(count));
        (0..ROUNDS).for_each(|_| settle(&mut colors, fixed.len(), &samples));
        colors[fixed.len()..].iter().copied().map(packed).collect()
    }
}

fn choose_worst_served(samples: &mut [Sample]) -> Option<Vec3> {
    let harm = |sample: &Sample| sample.weight * sample.error;
    let chosen = samples.iter().max_by(|a, b| harm(a).total_cmp(&harm(b)))?.color;
    samples.iter_mut().for_each(|it| it.error = it.error.min(it.color.distance_squared(chosen)));
    Some(chosen)
}

/// Moves each colour but the first `fixed` to the middle of the samples that it stands for.
fn settle(colors: &mut [Vec3], fixed: usize, samples: &[Sample]) {
    let mut sums = vec![(Vec3::ZERO, 0.0); colors.len()];
    for Sample { color, weight, .. } in samples {
        let (sum, total) = &mut sums[nearest(colors.iter().copied(), *color).0];
        (*sum, *total) = (*sum + color * weight, *total + weight);
    }
    for (color, (sum, total)) in colors.iter_mut().zip(sums).skip(fixed) {
        if total > 0.0 {
            *color = sum / total;
        }
    }
}
