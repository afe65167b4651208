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
    /// From 0.7 of white on, colours roll off toward white with no change of hue. A little of the
    /// sheen that all surfaces have is taken off, so that black stays black. It follows Khronos's
    /// PBR Neutral curve, but takes off half as much, since that darkens interiors.
    RollOff,
}

/// The most that is taken off each channel.
const SHEEN: f32 = 0.02;
/// Where the curve starts to bend.
const KNEE: f32 = 0.7;
/// How quickly colours beyond white lose their saturation.
const BLEACHING: f32 = 0.15;

#[inline(always)]
pub(super) fn roll_off<S: Simd>(light: Vectors<S>) -> Vectors<S> {
    let least = light.x.min(light.y).min(light.z).clamp(0.0, 2.0 * SHEEN);
    let sheen = (least * (-0.25 / SHEEN)).mul_add(least, least);
    let color = light - Vectors::new(sheen, sheen, sheen);
    let (peak, room) = (color.x.max(color.y).max(color.z).clamp(KNEE, 1e9), 1.0 - KNEE);
    let shown = -(Floats::splat(room * room) / (peak + (room - KNEE))) + 1.0;
    let kept = ((peak - shown) * BLEACHING + 1.0).recip();
    let white = (-shown).mul_add(kept, shown);
    color.mul_add(shown / peak * kept, Vectors::new(white, white, white))
}
