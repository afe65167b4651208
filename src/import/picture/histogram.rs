//! Keeps a cut-out as dense when it is shrunk. Averaged alphas would fall under its cutoff.

use crate::raster::{Coverage, Image};

/// How many of a picture's pixels have each alpha, and each green, which is a grey mask's opacity.
#[derive(Clone)]
pub struct Histogram(Box<[[u32; 256]; 2]>);

impl Default for Histogram {
    fn default() -> Self {
        Self(Box::new([[0; 256]; 2]))
    }
}

impl Histogram {
    pub fn count(&mut self, pixels: &[u32]) {
        for pixel in pixels {
            let [alpha, _, green, _] = pixel.to_be_bytes().map(usize::from);
            self.0[0][alpha] += 1;
            self.0[1][green] += 1;
        }
    }

    /// Whether most of the pixels that show are half clear.
    pub fn is_graded(&self) -> bool {
        let [partly, solid] =
            [16..240, 240..256].map(|alphas| self.0[0][alphas].iter().sum::<u32>());
        partly > solid.saturating_mul(2)
    }

    /// That of the picture whose alpha is this one's green.
    pub fn of_green(&self) -> Self {
        Self(Box::new([self.0[1]; 2]))
    }

    /// `image` with its alpha scaled, so that as much of it passes `cutoff` as of the counted
    /// pixels. `None` if all of those pass, or none.
    pub fn restored(&self, image: &Image, cutoff: f32) -> Option<Image> {
        let from = |alpha: usize| self.0[0].iter().skip(alpha).sum::<u32>() as f32;
        let share = from((cutoff * 255.0).ceil() as usize) / from(0);
        Some(Coverage::new(cutoff, share)?.restored(image))
    }
}
