use super::Image;

/// A mipmapped picture that repeats in both directions.
#[derive(Debug)]
pub struct Texture {
    pub image: Image,
}

impl Texture {
    /// Builds the mipmaps of `image`, whose top left is texture coordinate (0, 0).
    pub fn new(image: &Image) -> Self {
        Self { image: image.clone() }
    }
}
