//! The viewer of models and materials. Like the game, it runs without a window.

mod controls;
mod exhibit;

use std::time::{Duration, Instant};

use glam::Vec2;

use super::{Key, Showing};
use crate::canvas::Typesetter;
use crate::levels::Quality;
use crate::raster::{Frame, Options, Renderer};
use crate::view::{Caption, FrameTimes, Playing, Rig, Showcase};
pub use exhibit::Exhibit;

/// How often files are looked at.
const WATCH_INTERVAL: Duration = Duration::from_millis(200);
/// A held key moves the eye by no more than this many seconds' worth in one frame.
const LONGEST_STEP: f32 = 0.05;

/// Each frame: [`handle`](Self::handle), [`update`](Self::update), and [`draw`](Self::draw) if needed.
#[derive(Debug)]
pub struct Viewer {
    pub showcase: Showcase,
    exhibit: Exhibit,
    quality: Quality,
    renderer: Renderer,
    typesetter: Typesetter,
    /// Why the model, and the material, could not be loaded. The last good one stays on show.
    errors: [Option<String>; 2],
    held: Vec<Key>,
    pointer: Option<Vec2>,
    size: [usize; 2],
    /// Into what is playing.
    seconds: f32,
    since_watching: Duration,
    is_paused: bool,
    shows_help: bool,
    is_stale: bool,
    is_quitting: bool,
}

impl Viewer {
    /// `showcase` holds the exhibit's model. A faulty material is shown as an error until it is mended.
    pub fn new(exhibit: Exhibit, showcase: Showcase, quality: Quality, options: Options) -> Self {
        let mut viewer = Self {
            showcase,
            exhibit,
            quality,
            renderer: Renderer::new(options),
            typesetter: Typesetter::default(),
            errors: [None, None],
            held: Vec::new(),
            pointer: None,
            size: [1, 1],
            seconds: 0.0,
            since_watching: Duration::ZERO,
            is_paused: false,
            shows_help: true,
            is_stale: true,
            is_quitting: false,
        };
        viewer.reload_material();
        viewer
    }

    pub fn update(&mut self, elapsed: Duration) {
        self.obey_held_keys(elapsed.as_secs_f32().min(LONGEST_STEP));
        let length = self.showcase.seconds();
        if length > 0.0 && !self.is_paused {
            self.seconds = (self.seconds + elapsed.as_secs_f32()) % length;
            self.is_stale = true;
        }
        self.since_watching += elapsed;
        if self.since_watching >= WATCH_INTERVAL {
            self.since_watching = Duration::ZERO;
            let [model_has_changed, material_has_changed] = self.exhibit.changes();
            if model_has_changed {
                let loaded = self.exhibit.load_model().map(|it| self.showcase.replace_model(it));
                self.note(0, loaded);
            }
            if material_has_changed {
                self.reload_material();
            }
        }
    }

    pub fn needs_drawing(&self) -> bool {
        self.is_stale
    }

    pub fn is_quitting(&self) -> bool {
        self.is_quitting
    }

    pub fn errors(&self) -> impl Iterator<Item = &str> {
        self.errors.iter().flatten().map(String::as_str)
    }

    pub fn showing(&self) -> Showing {
        Showing { game: "viewer", screen: "viewer", quality: self.quality, percent: 100 }
    }

    pub fn draw(&mut self, frame: &mut Frame) -> FrameTimes {
        let started = Instant::now();
        let shown = self.showcase.scene(self.seconds);
        let scene = started.elapsed();
        let raster = self.renderer.draw(shown, frame);
        let (triangles, drawing) = (self.showcase.model().triangle_count(), started.elapsed());
        let caption = Caption {
            title: self.exhibit.title(),
            detail: format!("{triangles} triangles, {:.1} ms", drawing.as_secs_f32() * 1000.0),
            keys: if self.shows_help { self.keys() } else { vec![("H", "Help".into())] },
            errors: self.errors().map(String::from).collect(),
        };
        caption.draw(&mut self.typesetter, frame);
        self.is_stale = false;
        FrameTimes { scene, raster, hud: started.elapsed() - drawing, ..FrameTimes::default() }
    }

    fn reload_material(&mut self) {
        let loaded = self.exhibit.load_material(self.quality).map(|it| self.showcase.material = it);
        self.note(1, loaded);
    }

    fn note(&mut self, which: usize, loaded: anyhow::Result<()>) {
        self.errors[which] = loaded.err().map(|error| format!("{error:#}"));
        self.is_stale = true;
    }

    /// The keys that would do anything, and what they have chosen.
    fn keys(&self) -> Vec<(&'static str, String)> {
        let Showcase { playing, viewpoint, rig, has_shadows, .. } = self.showcase;
        let (clips, viewpoints) =
            (self.showcase.model().clips(), self.showcase.model().viewpoints());
        let clip = match playing {
            Playing::Clip(index) => {
                format!("Clip {} of {}: {}", index + 1, clips.len(), clips[index].name)
            }
            Playing::All => "All clips".into(),
            Playing::Nothing => "No clip".into(),
        };
        let camera = viewpoint.map_or("Use the model's camera".into(), |index| {
            format!("Camera {} of {}  {}", index + 1, viewpoints.len(), viewpoints[index].name)
        });
        let keys = [
            (true, "Drag, arrows", "Turn".into()),
            (true, "Right drag", "Move".into()),
            (true, "Wheel, Page up, down", "Zoom".into()),
            (true, "F", "Frame it all".into()),
            (!clips.is_empty(), "N, P", clip),
            (!clips.is_empty(), "Space", if self.is_paused { "Play" } else { "Pause" }.into()),
            (!viewpoints.is_empty(), "C", camera),
            (self.exhibit.has_material(), "Q", format!("Quality: {:?}", self.quality)),
            (true, "L", format!("Light: {}", rig.name())),
            (rig != Rig::Sun, "S", format!("Shadows: {}", if has_shadows { "on" } else { "off" })),
            (true, "W", "Wireframe".into()),
            (true, "H", "Hide this".into()),
            (true, "Esc", "Quit".into()),
        ];
        keys.into_iter()
            .filter_map(|(is_useful, key, does)| is_useful.then_some((key, does)))
            .collect()
    }
}
