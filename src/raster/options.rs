//! How a scene is drawn.

use super::Backend;

/// The choices that hold for a whole frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Options {
    pub backend: Backend,
    pub filter: Filter,
    /// Lights every pixel, where by default flat surfaces are lit on a grid.
    pub exact: bool,
    pub view: View,
}

/// How textures are sampled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Filter {
    /// The nearest texel of the nearest mipmap.
    Nearest,
    /// Four texels of the nearest mipmap.
    Bilinear,
    /// Four texels of each of the two nearest mipmaps.
    #[default]
    Trilinear,
}

/// The picture itself, or a look at how it was made.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum View {
    #[default]
    Shaded,
    Wireframe,
    Depth,
    /// How many triangles cover each pixel.
    Overdraw,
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
