use super::{Frame, Options, Scene, Stats, pack_color};

/// Draws scenes on the current rayon pool. It keeps its buffers, and nothing else, between frames.
#[derive(Debug, Default)]
pub struct Renderer {
    pub options: Options,
}

impl Renderer {
    pub fn new(options: Options) -> Self {
        Self { options }
    }

    /// Sets every pixel of `frame`.
    pub fn draw(&mut self, scene: &Scene, frame: &mut Frame) -> Stats {
        frame.pixels_mut().fill(pack_color(scene.background, 1.0));
        Stats::default()
    }
}
