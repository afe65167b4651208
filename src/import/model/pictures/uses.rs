//! What a material asks of a model's pictures, and what it gets.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::import::model::treatment::{Treatment, larger};
use crate::import::picture::Alpha;
use crate::raster::{Map, Sampler, Texture};

/// The size at which each picture is kept, by its number. One that is left out has none.
pub type Sizes = BTreeMap<usize, [usize; 2]>;

/// One map that a material makes of one of the model's pictures.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Use {
    pub picture: usize,
    pub sampler: Sampler,
    pub treatment: Treatment,
    /// The set of coordinates at which it is read. Only maps of one set can share a texture.
    pub uv_set: u8,
    /// Only that of the colours counts.
    pub alpha: Alpha,
    /// Takes its place if the picture is mostly half clear. OBJ does not tell a veil from a cut-out.
    pub graded: Option<Alpha>,
}

impl Use {
    pub fn new(picture: usize, sampler: Sampler) -> Self {
        Self {
            picture,
            sampler,
            treatment: Treatment::None,
            uv_set: 0,
            alpha: Alpha::Ignored,
            graded: None,
        }
    }

    /// Its own picture, and any that its treatment needs.
    pub(super) fn pictures(&self) -> impl Iterator<Item = usize> + use<> {
        [self.picture].into_iter().chain(self.treatment.other())
    }

    pub(super) fn size(&self, sizes: &Sizes) -> Option<[usize; 2]> {
        let mut sizes = self.pictures().filter_map(|picture| sizes.get(&picture).copied());
        Some(larger(sizes.next()?, sizes.next()))
    }
}

/// A material's maps, in the order of [`Map`].
pub type Uses = [Option<Use>; Map::COUNT];

/// A material's textures, in the same order.
#[derive(Clone, Default)]
pub struct Textures {
    pub maps: [Option<Arc<Texture>>; Map::COUNT],
    /// Whether its colours have any alpha under 1, or a mask.
    pub has_alpha: bool,
    /// Whether [`Use::graded`] applied to them.
    pub is_graded: bool,
}

/// The pictures of `uses`, each as often as it is needed.
pub fn pictures_of(uses: &Uses) -> impl Iterator<Item = usize> {
    uses.iter().flatten().flat_map(Use::pictures)
}
