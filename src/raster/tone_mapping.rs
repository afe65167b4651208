//! Brings linear light that is beyond white into the range of a screen.

use super::simd::{Floats, Simd, Vectors};

/// What becomes of bright light on [glTF's material](super::Lighting::MetallicRoughness). Other
/// materials, and so unlit ones, keep their colours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ToneMapping {
    /// Each channel is cut off at white.
    #[default]
    None,
    /// Khronos's PBR Neutral curve. In even white light a surface shows its base colour, and from 0.8
    /// of white on, colours roll off toward white with no change of hue.
    Neutral,
}

/// What even white light adds to every channel, by the gloss of all that is not metal.
const GLOSS: f32 = 0.04;
/// Where the curve starts to bend, once that is taken off.
const KNEE: f32 = 0.8 - GLOSS;
/// How quickly colours beyond white lose their saturation.
const BLEACHING: f32 = 0.15;

#[inline(always)]
pub(super) fn neutral<S: Simd>(light: Vectors<S>) -> Vectors<S> {
    let least = light.x.min(light.y).min(light.z).clamp(0.0, 2.0 * GLOSS);
    let gloss = (least * (-0.25 / GLOSS)).mul_add(least, least);
    let color = light - Vectors::new(gloss, gloss, gloss);
    let (peak, room) = (color.x.max(color.y).max(color.z).clamp(KNEE, 1e9), 1.0 - KNEE);
    let shown = -(Floats::splat(room * room) / (peak + (room - KNEE))) + 1.0;
    let kept = ((peak - shown) * BLEACHING + 1.0).recip();
    let white = (-shown).mul_add(kept, shown);
    color.mul_add(shown / peak * kept, Vectors::new(white, white, white))
}
