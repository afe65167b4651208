//! The triangles of the models among a level's decor, which nothing touches in play.

use std::collections::HashMap;
use std::rc::Rc;

use glam::DVec3;

use crate::import::{Cache, Figure, model};
use crate::levels::{Look, Looks};
use crate::physics::{Mesh, Piece, Shape, Turn};

/// In all models together. Those that come later are pointed at by their stand-in boxes.
const MAX_TRIANGLES: usize = 200_000;

pub(super) struct ModelPieces<'a> {
    looks: &'a Looks,
    loaded: HashMap<&'a str, Option<Rc<[Piece]>>>,
    triangles: usize,
}

impl<'a> ModelPieces<'a> {
    pub fn new(looks: &'a Looks) -> Self {
        Self { looks, loaded: HashMap::new(), triangles: 0 }
    }

    /// Those of its model, unscaled. `None` if it has none, or one that cannot be had.
    pub fn of(&mut self, look: &'a Look) -> Option<Rc<[Piece]>> {
        let path = look.model.as_deref()?;
        if !self.loaded.contains_key(path) {
            let pieces = self.load(path);
            self.loaded.insert(path, pieces);
        }
        self.loaded[path].clone()
    }

    fn load(&mut self, path: &str) -> Option<Rc<[Piece]>> {
        let files = self.looks.files()?;
        let total = self.triangles + model::survey(files, path).ok()?.drawn_triangles;
        self.triangles = Some(total).filter(|&total| total <= MAX_TRIANGLES)?;
        let mut figure = Figure::new(Cache::default().model(files, path).ok()?);
        figure.set_origin(DVec3::ZERO);
        let vertices = Vec::from_iter(figure.triangles().flatten());
        let starts = (0..vertices.len() as u32).step_by(3);
        let triangles = starts.map(|first| [first, first + 1, first + 2]).collect();
        let mesh = Mesh { vertices, triangles };
        Some(Piece::of(Shape::Mesh { index: 0 }, Turn::default(), &[mesh]).into())
    }
}
