//! The viewer of models and materials. Like the game, it runs without a window.

mod controls;
mod exhibit;
mod flight;
mod help;
mod recorder;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use glam::Vec2;

use super::{InputSettings, Key, PointerMode, Showing};
use crate::canvas::Typesetter;
use crate::files::printable;
use crate::levels::Quality;
use crate::raster::{Frame, Options, Renderer};
use crate::view::{CameraPath, Caption, FrameTimes, Showcase};
pub use exhibit::Exhibit;
use flight::Flight;
use recorder::Recorder;

/// How often files are looked at.
const WATCH_INTERVAL: Duration = Duration::from_millis(200);
/// A held key moves the eye by no more than this many seconds' worth in one frame.
const LONGEST_STEP: f32 = 0.05;
/// How long news stays on screen.
const NEWS_TIME: Duration = Duration::from_secs(6);

/// A line for the terminal.
#[derive(Debug, PartialEq, Eq)]
pub enum Message {
    /// Options that show the same again.
    Result(String),
    Warning(String),
}

/// Each frame: [`handle`](Self::handle), [`update`](Self::update), and [`draw`](Self::draw) if needed.
#[derive(Debug)]
pub struct Viewer {
    pub showcase: Showcase,
    /// The controls of flight.
    pub input: InputSettings,
    /// Where a recorded path is saved, instead of under a new name.
    pub path_file: Option<PathBuf>,
    exhibit: Exhibit,
    quality: Quality,
    renderer: Renderer,
    typesetter: Typesetter,
    /// Why the model, and the material, could not be loaded. The last good one stays on show.
    errors: [Option<String>; 2],
    flight: Option<Flight>,
    /// That of the last flight.
    speed_factor: f32,
    recorder: Option<Recorder>,
    /// The one that was given, or recorded since.
    latest_path: Option<Arc<CameraPath>>,
    has_lost_a_path: bool,
    messages: Vec<Message>,
    /// With the time that it has left on screen.
    news: Option<(String, Duration)>,
    held: Vec<Key>,
    /// The next letter is that of a fresh press of a key that does not fly.
    expects_letter: bool,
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
            latest_path: showcase.path.clone(),
            showcase,
            input: InputSettings::default(),
            path_file: None,
            exhibit,
            quality,
            renderer: Renderer::new(options),
            typesetter: Typesetter::default(),
            errors: [None, None],
            flight: None,
            speed_factor: 1.0,
            recorder: None,
            has_lost_a_path: false,
            messages: Vec::new(),
            news: None,
            held: Vec::new(),
            expects_letter: false,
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
        if let Some(flight) = &mut self.flight {
            self.is_stale |= flight.advance(elapsed.as_secs_f32(), &mut self.showcase, &self.input);
        }
        let length = self.showcase.run_seconds();
        if length > 0.0 && !self.is_paused {
            self.seconds = (self.seconds + elapsed.as_secs_f32()) % length;
            self.is_stale = true;
        }
        self.record(elapsed);
        self.news.iter_mut().for_each(|(_, left)| *left = left.saturating_sub(elapsed));
        self.is_stale |= self.news.take_if(|(_, left)| left.is_zero()).is_some();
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

    /// How the pointer aims, if it does. In the game's touch mode it stays free, and drags.
    pub fn aiming(&self) -> Option<PointerMode> {
        Some(self.input.pointer).filter(|&mode| self.flight.is_some() && mode != PointerMode::Touch)
    }

    pub fn take_messages(&mut self) -> impl Iterator<Item = Message> {
        self.messages.drain(..)
    }

    /// Whether the latest recording could not be saved.
    pub fn has_lost_a_path(&self) -> bool {
        self.has_lost_a_path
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
            detail: format!(
                "{triangles} triangles, {:.1} ms",
                (drawing - scene).as_secs_f32() * 1000.0
            ),
            keys: self.keys(),
            news: match &self.recorder {
                Some(recorder) => Some(format!("Recording: {} s", recorder.elapsed.as_secs())),
                None => self.news.as_ref().map(|(news, _)| news.clone()),
            },
            errors: self.errors().map(String::from).collect(),
        };
        caption.draw(&mut self.typesetter, frame);
        self.is_stale = false;
        FrameTimes { scene, raster, hud: started.elapsed() - drawing, ..FrameTimes::default() }
    }

    fn record(&mut self, elapsed: Duration) {
        let Some(recorder) = &mut self.recorder else { return };
        let shown = recorder.elapsed.as_secs();
        recorder.follow(elapsed, self.showcase.sight_at(self.seconds));
        self.is_stale |= recorder.elapsed.as_secs() != shown;
        if recorder.path.is_full() {
            self.tell(Message::Warning("the camera path is full, so recording has stopped".into()));
            self.stop_recording();
        }
    }

    fn stop_recording(&mut self) {
        let Some(mut recorder) = self.recorder.take() else { return };
        recorder.add_key(self.showcase.sight_at(self.seconds));
        let saved = recorder.save(self.path_file.as_deref());
        self.has_lost_a_path = saved.is_err();
        self.tell(match saved {
            Ok(file) => Message::Result(format!("--path {}", printable(file.display()))),
            Err(error) => Message::Warning(printable(format_args!("{error:#}"))),
        });
        self.latest_path = Some(recorder.path.into());
    }

    /// Says it on screen and in the terminal.
    fn tell(&mut self, message: Message) {
        let (Message::Result(line) | Message::Warning(line)) = &message;
        (self.news, self.is_stale) = (Some((line.clone(), NEWS_TIME)), true);
        self.messages.push(message);
    }

    fn reload_material(&mut self) {
        let loaded = self.exhibit.load_material(self.quality).map(|it| self.showcase.material = it);
        self.note(1, loaded);
    }

    fn note(&mut self, which: usize, loaded: anyhow::Result<()>) {
        self.errors[which] = loaded.err().map(|error| format!("{error:#}"));
        self.is_stale = true;
    }
}
