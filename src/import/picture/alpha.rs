//! What a material does with the alpha of its colours.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Alpha {
    #[default]
    Ignored,
    /// Texels are cut out whose alpha is under the number that has these bits.
    Cut(u32),
    Blended,
    /// The material is blended, but its colours are to be taken as opaque.
    Opaque,
}

impl Alpha {
    /// For a material that multiplies alpha by `opacity`, and then compares it with `cutoff`.
    pub fn cut_at(cutoff: f32, opacity: f32) -> Self {
        Self::Cut((cutoff / opacity.clamp(f32::MIN_POSITIVE, 1.0)).min(1.0).to_bits())
    }

    /// Whether a texel shows as much as its alpha says.
    pub fn is_opacity(self) -> bool {
        matches!(self, Self::Cut(_) | Self::Blended)
    }

    pub fn cutoff(self) -> Option<f32> {
        if let Self::Cut(bits) = self { Some(f32::from_bits(bits)) } else { None }
    }
}
