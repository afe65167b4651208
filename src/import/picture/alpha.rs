//! What a material does with the alpha of its colours.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Alpha {
    #[default]
    Ignored,
    /// Texels are cut out whose alpha is under the number that has these bits.
    Cut(u32),
    Blended,
}

impl Alpha {
    pub fn cut_at(cutoff: f32) -> Self {
        Self::Cut(cutoff.to_bits())
    }

    pub fn cutoff(self) -> Option<f32> {
        if let Self::Cut(bits) = self { Some(f32::from_bits(bits)) } else { None }
    }
}
