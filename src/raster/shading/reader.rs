//! Filters the texels that some spans have been aimed at, in all the maps that a texture holds.

use super::BLOCK;
use super::points::spans;
use super::sample::{Plane, Taps};
use crate::raster::simd::{Colors, Ints, Simd, kernel};
use crate::raster::{Filter, Texture};

/// A texture's colours and the other half of its wide texels; then its specular and emissive maps.
pub type Planes<S> = [[[Colors<S>; BLOCK]; 2]; 2];

/// Up to [`BLOCK`] spans.
#[derive(Clone, Copy)]
pub struct Reader<'a, S: Simd> {
    pub taps: &'a [Taps<S>; 2],
    pub len: usize,
    pub filter: Filter,
    /// The second mipmap's share of each pixel, in 32768ths, if any has one.
    pub blends: Option<&'a [Ints<S>; BLOCK]>,
}

impl<S: Simd> Reader<'_, S> {
    /// Reads its colours, and if `is_whole` all else that it holds.
    ///
    /// # Safety
    ///
    /// The first `len` spans must be aimed at `texture`.
    #[inline(always)]
    pub unsafe fn read(
        &self,
        texture: &Texture,
        is_whole: bool,
        [[colors, surfaces], extras]: &mut Planes<S>,
    ) {
        // SAFETY: the caller vouches for the aim, and an extra map has a texel for each of the
        // texture's, in strips as they are.
        unsafe {
            // Each arm compiles to loops with no choice in them.
            match Plane::colors(texture) {
                Plane::Paired(words) => kernel!(S, self.read_plane(Plane::Paired(words), colors)),
                Plane::Narrow(texels) => self.read_narrow(texels, colors),
                Plane::Wide(words) if is_whole => {
                    kernel!(S, self.read_wide(words, colors, surfaces))
                }
                Plane::Wide(words) => kernel!(S, self.read_plane(Plane::Wide(words), colors)),
            }
            for (extra, texels) in texture.extras.iter().zip(extras) {
                if is_whole && !extra.is_empty() {
                    self.read_narrow(extra, texels);
                }
            }
        }
    }

    /// # Safety
    ///
    /// As for [`read`](Self::read), of the texture that has these texels.
    unsafe fn read_narrow(&self, plane: &[u32], texels: &mut [Colors<S>; BLOCK]) {
        // SAFETY: the caller vouches for the aim.
        kernel!(S, unsafe { self.read_plane(Plane::Narrow(plane), texels) });
    }

    /// # Safety
    ///
    /// As for [`read`](Self::read), of the texture that has these texels.
    #[inline(always)]
    unsafe fn read_plane(&self, plane: Plane, texels: &mut [Colors<S>; BLOCK]) {
        let ([first, second], spans) = (self.taps, spans(self.len));
        // SAFETY: the caller vouches for the aim.
        unsafe {
            if self.filter == Filter::Nearest {
                for span in spans {
                    texels[span] = first.nearest(plane, span);
                }
                return;
            }
            for span in spans.clone() {
                texels[span] = first.bilinear(plane, span);
            }
            let Some(blends) = self.blends else { return };
            for span in spans {
                texels[span] =
                    texels[span].lerp(second.bilinear(plane, span), Colors::spread(blends[span]));
            }
        }
    }

    /// # Safety
    ///
    /// As for [`read`](Self::read), of the texture that has these texels.
    #[inline(always)]
    unsafe fn read_wide(
        &self,
        words: &[u64],
        colors: &mut [Colors<S>; BLOCK],
        surfaces: &mut [Colors<S>; BLOCK],
    ) {
        let ([first, second], spans) = (self.taps, spans(self.len));
        // SAFETY: the caller vouches for the aim.
        unsafe {
            if self.filter == Filter::Nearest {
                for span in spans {
                    [colors[span], surfaces[span]] = first.both_halves(words, span, false);
                }
                return;
            }
            for span in spans.clone() {
                [colors[span], surfaces[span]] = first.both_halves(words, span, true);
            }
            let Some(blends) = self.blends else { return };
            for span in spans {
                let ([color, surface], blend) =
                    (second.both_halves(words, span, true), Colors::spread(blends[span]));
                colors[span] = colors[span].lerp(color, blend);
                surfaces[span] = surfaces[span].lerp(surface, blend);
            }
        }
    }
}
