//! How a scene is drawn.

use super::Backend;

/// The choices that hold for a whole frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// The instructions that it is drawn with.
    pub backend: Backend,
    /// The best filter that is used for any texture.
    pub filter: Filter,
    /// Lights every pixel, where by default flat surfaces are lit on a grid.
    pub exact: bool,
    /// What is shown.
    pub view: View,
}

builders!(Options {
    with_backend(backend: Backend),
    with_filter(filter: Filter),
    with_exact(exact: bool),
    with_view(view: View),
});

/// How textures are sampled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Filter {
    /// The nearest texel of the nearest mipmap.
    Nearest,
    /// Four texels of the nearest mipmap.
    Bilinear,
    /// Four texels of each of the two nearest mipmaps.
    #[default]
    Trilinear,
    /// Up to four trilinear samples along each pixel's longer side, which keeps floors sharp at
    /// grazing angles. Billboards and sprites are read as with `Trilinear`.
    Anisotropic,
}

/// The picture itself, or a look at how it was made.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum View {
    /// The picture.
    #[default]
    Shaded,
    /// The edges of the nearest triangles.
    Wireframe,
    /// Lighter for nearer surfaces.
    Depth,
    /// How many triangles cover each pixel.
    Overdraw,
    /// The mipmap that each pixel reads.
    MipLevel,
    /// The time that each tile took.
    TileCost,
}

impl View {
    /// Whether surfaces are textured and lit as usual.
    pub(super) fn shows_materials(self) -> bool {
        matches!(self, Self::Shaded | Self::TileCost)
    }
}
