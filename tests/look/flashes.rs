//! No frame of any level flashes, or is blown out to white.
//!
//! A flash is as WCAG 2 defines it: relative luminance changes by 0.1 or more, and the darker side
//! is below 0.8. The broadcasters' rule, ITU-R BT.1702, allows three a second over a quarter of the
//! screen. We allow none.

use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use super::range::{FIRE, Range};
use super::shooting::WEAPONS;
use carom::internals::arena::{self, TICK};
use carom::internals::levels::{LevelSequence, LoadedLevel, Quality, Selection};
use carom::internals::race::{self, Difficulty, PLAYER, Plan, Race, Rules};
use carom::internals::replay::{GameState, Simulation};
use carom::internals::view::{Moment, View};
use carom::raster::{Image, Post, PostProcessor, Renderer, Scene};

const SIZE: [usize; 2] = [96, 54];
const FRAMES_A_SECOND: f32 = 30.0;
const FLASH: f32 = 0.1;
const DARKER_SIDE: f32 = 0.8;
/// Shares of the screen: the most that may flash, and the most that may be white.
const MAX_FLASHING: f32 = 0.25;
const MAX_WHITE: f32 = 0.05;
/// The most that may change as often as a weapon fires. Its own recoil moves 4%.
const MAX_STROBING: f32 = 0.1;
/// A pixel is white if no channel is below this.
const WHITE: u8 = 248;

fn relative_luminance(pixel: u32) -> f32 {
    static LINEAR: LazyLock<[f32; 256]> = LazyLock::new(|| {
        std::array::from_fn(|value| match value as f32 / 255.0 {
            dark @ ..=0.04045 => dark / 12.92,
            light => ((light + 0.055) / 1.055).powf(2.4),
        })
    });
    let [_, red, green, blue] = pixel.to_be_bytes().map(|it| LINEAR[usize::from(it)]);
    0.2126 * red + 0.7152 * green + 0.0722 * blue
}

/// Whether each pixel has flashed bright since `before`.
fn flashes(before: &Image, after: &Image) -> impl Iterator<Item = bool> {
    let pairs = before.pixels().iter().zip(after.pixels());
    let pairs = pairs.map(|(&old, &new)| [old, new].map(relative_luminance));
    pairs.map(|[old, new]| new - old >= FLASH && old < DARKER_SIDE)
}

/// The share of the picture that has, less the share that has gone dark: a bright thing that only
/// moves leaves as much dark as it lights.
fn flashing(before: &Image, after: &Image) -> f32 {
    let count = |from, to| flashes(from, to).filter(|&it| it).count() as f32;
    (count(before, after) - count(after, before)) / after.pixels().len() as f32
}

/// The share of the picture that flashes more than three times in the next second of fire.
fn strobing(range: &mut Range) -> f32 {
    // Bloom is never narrower than 8 pixels, which would be too much of a tiny picture.
    const SIZE: [usize; 2] = [320, 180];
    let mut before = range.picture(SIZE);
    // For each pixel, its flashes, and whether it has only just brightened.
    let mut counts = vec![(0, false); SIZE[0] * SIZE[1]];
    for _ in 0..FRAMES_A_SECOND as u32 {
        range.act(1.0 / FRAMES_A_SECOND, FIRE);
        let image = range.picture(SIZE);
        for (count, rises) in counts.iter_mut().zip(flashes(&before, &image)) {
            *count = (count.0 + u8::from(rises && !count.1), rises);
        }
        before = image;
    }
    counts.iter().filter(|count| count.0 > 3).count() as f32 / counts.len() as f32
}

fn white(image: &Image) -> f32 {
    let is_white = |pixel: &&u32| pixel.to_le_bytes()[..3].iter().all(|&it| it >= WHITE);
    image.pixels().iter().filter(is_white).count() as f32 / image.pixels().len() as f32
}

/// Looks at each frame of one run, at one quality.
struct Watcher {
    view: View,
    renderer: Renderer,
    processor: PostProcessor,
    before: Option<(Scene, Image)>,
}

impl Watcher {
    fn new(quality: Quality) -> Self {
        let mut view = View::default();
        (view.quality, view.rows) = (quality, SIZE[1]);
        let (renderer, processor) = Default::default();
        Self { view, renderer, processor, before: None }
    }

    fn draw(&mut self, scene: &Scene, post: &Post) -> Image {
        let mut image = Image::new(SIZE[0], SIZE[1]);
        self.renderer.draw(scene, &mut image.frame());
        self.processor.apply(post, &mut image.frame());
        image
    }

    /// What is wrong with the frame of `state`.
    fn look_at(&mut self, state: GameState) -> Option<String> {
        let (post, scene) = (self.view.post(state), self.view.scene(Moment::latest(state)).clone());
        let image = self.draw(&scene, &post);
        let mut flashed = 0.0;
        if let Some((mut old_scene, old_image)) = self.before.take()
            && flashing(&old_image, &image) > MAX_FLASHING
        {
            // The bot turns at once, and to turn from a wall to the sky is no flash.
            old_scene.camera = scene.camera.with_position(old_scene.camera.position);
            flashed = flashing(&self.draw(&old_scene, &post), &image);
        }
        let blown_out = white(&image);
        self.before = Some((scene, image));
        (flashed > MAX_FLASHING || blown_out > MAX_WHITE)
            .then(|| format!("{:.0}% flashes, {:.0}% is white", 100.0 * flashed, 100.0 * blown_out))
    }
}

/// Stands for an arena of Endless, which `--level` cannot name.
const ENDLESS: &str = "(Endless)";

fn start(level: &str) -> Simulation {
    if level == ENDLESS {
        let levels = LevelSequence::single(LoadedLevel::endless(7, 8));
        return Simulation::of_game(levels.new_game(), levels);
    }
    match Selection::named(Path::new(level)).unwrap() {
        Selection::Levels(levels, _) => Simulation::of_game(levels.new_game(), levels),
        Selection::Race(venue) => {
            Simulation::of_race(Race::new(Plan::new(Rules::standard(), venue.0, 0).into()))
        }
    }
}

fn is_over(state: GameState) -> bool {
    match state {
        GameState::Arena { game, .. } => game.outcome().is_some(),
        GameState::Race { race, .. } => race.is_over(),
    }
}

/// The frames of the bot's run that are at fault, each as the options with which `render` draws it.
fn faults_of(level: &str) -> Vec<String> {
    let (mut simulation, mut bot) = (start(level), arena::Bot::default());
    let (mut watchers, mut faults) = ([Quality::Low, Quality::High].map(Watcher::new), Vec::new());
    let mut frames = 0;
    while !is_over(simulation.state()) {
        simulation.tick(|state| match state {
            GameState::Arena { game, .. } => bot.command(&game.arena).into(),
            GameState::Race { race, .. } => {
                let mut commands = race::Bot::from(Difficulty::default()).commands(race);
                commands[PLAYER] = race::Bot::from(Difficulty::Hard).command(race, PLAYER);
                commands.into()
            }
        });
        let state = simulation.state();
        watchers.iter_mut().for_each(|watcher| watcher.view.witness(state));
        let time = state.ticks() as f32 * TICK;
        if time * FRAMES_A_SECOND >= frames as f32 {
            frames += 1;
            for watcher in &mut watchers {
                let quality = watcher.view.quality.name();
                faults.extend(watcher.look_at(state).map(|fault| {
                    format!("--level {level} --bot --time {time:.3} --quality {quality}: {fault}")
                }));
            }
        }
    }
    assert!(frames > 10, "{level} was over at once");
    faults
}

fn assert_calm(levels: impl IntoIterator<Item = String>) {
    // Frames this small are not worth sharing out.
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let faults_of = |level: String| pool.install(|| faults_of(&level));
    let faults = Vec::from_iter(levels.into_iter().flat_map(faults_of));
    assert!(faults.is_empty(), "{} frames:\n{}", faults.len(), faults.join("\n"));
}

/// The names of the levels in each pack of `assets/levels/`, whose files are `NN-name.ron`.
fn named_levels() -> Vec<String> {
    let packs = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("assets/levels")).unwrap();
    let files = packs.flat_map(|pack| fs::read_dir(pack.unwrap().path()).unwrap());
    let mut files = Vec::from_iter(files.map(|file| file.unwrap().path()));
    files.sort();
    let name = |file: &Path| {
        Some(file.file_name()?.to_str()?.strip_suffix(".ron")?.split_once('-')?.1.to_owned())
    };
    files.iter().filter_map(|file| name(file)).collect()
}

#[test]
fn a_teleport_a_light_switch_and_a_fight_on_snow_neither_flash_nor_blow_out() {
    assert_calm(["lights-out", "cold-welcome"].map(String::from));
}

#[test]
fn no_weapon_strobes_when_it_is_fired_at_a_wall_close_by() {
    let cases = WEAPONS.into_iter().flat_map(|weapon| [-4.9, -3.5, 0.0].map(|z| (weapon, z)));
    for (weapon, z) in cases {
        let fields = format!(
            r#"inventory: [Weapon({weapon:?})], health: 1000,
            solids: [(shape: Box(size: (12, 6, 1)), at: (0, 3, {z}), material: "plain")]"#
        );
        let mut range = Range::new(&fields, Quality::High);
        range.act(0.5, FIRE);
        let area = strobing(&mut range);
        assert!(area < MAX_STROBING, "{weapon}, wall at {z}: {area}");
    }
}

#[test]
#[ignore = "draws every frame of every level twice"]
fn no_frame_of_any_level_flashes_or_is_blown_out() {
    let (classic, named) = (1..=LevelSequence::CLASSIC_LEVELS, named_levels());
    assert!(named.len() >= 36, "{named:?}");
    let others = ["random:7", ENDLESS, "race:1", "race:2", "race:3", "race:4"].map(String::from);
    assert_calm(classic.map(|number| number.to_string()).chain(named).chain(others));
}
