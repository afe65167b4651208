//! The bots play every mode through the app, round after round, and its memory must not grow.
//!
//! `CAROM_SOAK_MINUTES` is the least game time, and `CAROM_SOAK_SEED` chooses levels and qualities.

mod pilot;

use std::collections::BTreeMap;
use std::path::Path;
use std::process::Command;
use std::sync::atomic::Ordering::Relaxed;
use std::{env, fs};

use carom::internals::app::{App, Bookmark, DataFolder, Input, Key, QualityChoice, SeriesPosition};
use carom::internals::app::{Screen, Series};
use carom::internals::physics::{Dice, TICK, ticks_in};
use carom::raster::Image;

use crate::allocations::IN_USE;
use crate::peek::Peek;
use crate::support::{ONE_TICK, at_title, choose, tap};
use pilot::Pilot;

const USUAL_MINUTES: u64 = 3;
/// The rounds in which buffers, caches and saved games come into being, and the least that follow.
const WARM_UP_ROUNDS: usize = 1;
const LEAST_ROUNDS: usize = 2;
/// A round is about this many spells of play, which last for this many seconds at least and at most.
const SPELLS: u64 = 8;
const SPELL_SECONDS: [u64; 2] = [12, 150];
const TICKS_A_FRAME: u32 = 250;
/// Saved games and the latest replays are kept in memory, and differ from round to round.
const SLACK: usize = 1 << 20;
const IS_ALONE: &str = "CAROM_SOAK_ALONE";

fn parameter(name: &str, usual: u64) -> u64 {
    env::var(name).map_or(usual, |text| text.parse().expect(name))
}

#[test]
#[ignore = "takes ten seconds"]
fn the_bots_play_every_mode_in_flat_memory() {
    if env::var_os(IS_ALONE).is_some() {
        return soak(
            parameter("CAROM_SOAK_MINUTES", USUAL_MINUTES),
            parameter("CAROM_SOAK_SEED", 1),
        );
    }
    // The heap is the whole process's, so no other test may run in it.
    let mut alone = Command::new(env::current_exe().unwrap());
    alone.args(["soak::", "--ignored", "--nocapture"]).env(IS_ALONE, "");
    let output = alone.output().unwrap();
    let report = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success() && report.contains("flat"), "{report}");
    print!("{report}");
}

fn soak(minutes: u64, seed: u64) {
    let folder = tempfile::tempdir().unwrap();
    furnish(folder.path(), seed);
    let least_rounds = WARM_UP_ROUNDS + LEAST_ROUNDS;
    let spell =
        (60 * minutes / (SPELLS * least_rounds as u64)).clamp(SPELL_SECONDS[0], SPELL_SECONDS[1]);
    let mut tour = Tour {
        app: at_title(folder.path()),
        dice: Dice::new(seed, 0),
        image: Image::new(96, 72),
        spell: ticks_in(spell as f32),
        ticks: BTreeMap::new(),
    };
    let mut heaps = Vec::new();
    while heaps.len() < least_rounds || tour.minutes() < minutes as f32 {
        tour.round(heaps.len());
        heaps.push(tour.heap());
        let megabytes = heaps[heaps.len() - 1] as f32 / 1e6;
        eprintln!("after {:4.1} minutes: {megabytes:.3} MB in use", tour.minutes());
    }
    assert!(tour.app.finish());
    assert_eq!(tour.app.take_notices().next(), None);
    eprintln!("ticks: {:?}", tour.ticks);
    for game in
        ["demo", "classic", "campaign", "trials", "endless", "yours", "level", "race", "replay"]
    {
        assert!(tour.ticks.get(game) > Some(&100), "{game} was not played");
    }

    // A leak raises the least of the later rounds too, which a long saved game does not.
    let (earlier, later) = heaps[WARM_UP_ROUNDS..].split_at((heaps.len() - WARM_UP_ROUNDS) / 2);
    let [earlier, later] = [earlier, later].map(|heaps| *heaps.iter().min().unwrap());
    assert!(later < earlier + SLACK, "memory has grown from {earlier} bytes to {later}");
    eprintln!("memory is flat");
}

/// A pack of the player's own, a friend's ghost, and a game of Endless, which would otherwise be seeded by the clock.
fn furnish(folder: &Path, seed: u64) {
    let files = DataFolder::new(folder);
    fs::create_dir(&files.levels).unwrap();
    fs::copy("tests/data/levels/v2.zip", files.levels.join("v2.zip")).unwrap();
    fs::create_dir(&files.ghosts).unwrap();
    fs::copy("tests/data/replays/v1/siege.replay", files.ghosts.join("friend.replay")).unwrap();
    let bookmark = Bookmark {
        place: Some(SeriesPosition::Endless { seed, cleared: 0 }),
        ..Bookmark::default()
    };
    files.bookmarks[Series::Endless as usize].write(&bookmark, &mut Vec::new()).unwrap();
}

struct Tour {
    app: App,
    dice: Dice,
    image: Image,
    /// The most ticks for which one game is played.
    spell: u32,
    /// Those that have passed in each kind of game.
    ticks: BTreeMap<&'static str, u32>,
}

impl Tour {
    fn minutes(&self) -> f32 {
        self.ticks.values().sum::<u32>() as f32 * TICK / 60.0
    }

    /// From the title to the title.
    fn round(&mut self, number: usize) {
        // The first round has the largest buffers.
        let qualities = [QualityChoice::High, QualityChoice::Low, QualityChoice::Original];
        let quality = if number == 0 { qualities[0] } else { self.dice.pick(&qualities) };
        self.app.override_settings(|settings| settings.picture.quality = quality);

        self.go(&["Classic game", "?Start anew"]).play();
        self.go(&["Practice", "Level 1"]).play_for(u32::MAX);
        self.go(&["Scores", "?Watch the last game", "?Watch the last level"]).watch();
        let level = format!("{} ", 1 + self.dice.below(12));
        self.go(&["Campaign", &level, "?Start this one"]).play();
        self.go(&["Campaign", "Full run", "?Start this one"]).play();
        self.race_a_ghost();
        self.go(&["Endless", "?Continue", "?Start"]).play();
        let level = format!("{} ", 1 + self.dice.below(2));
        self.go(&["Your levels", "Café carom", &level, "?Start this one"]).play();
        self.go(&["Beam race", "?Continue", "?The cup"]).play();
        self.go(&["Beam race", "?Watch the last race"]).watch();
        self.go(&["Credits", "Back", "Settings"]);
        for _ in 0..6 {
            tap(&mut self.app, Key::Tab);
            self.draw();
        }
        self.leave();
        (0..TICKS_A_FRAME).for_each(|_| self.tick());
    }

    /// Plays a trial, watches a run from the page of ghosts, and races a friend's file over and over.
    fn race_a_ghost(&mut self) {
        self.go(&["Trials"]);
        for _ in 0..self.dice.below(4) {
            tap(&mut self.app, Key::PageDown);
        }
        tap(&mut self.app, Key::Enter);
        self.go(&["?Start this one"]).play();
        self.go(&["Campaign", "1 ", "?Start this one", "Ghosts", "Watch"]).watch();
        self.go(&["Campaign", "Ghosts", "friend"]);
        for _ in 0..10 {
            let key = if self.app.screen() == Screen::Briefing { Key::Enter } else { Key::R };
            tap(&mut self.app, key);
            (0..TICKS_A_FRAME).for_each(|_| self.tick());
        }
        self.leave();
    }

    /// The bytes that are in use, always with the same level on show.
    fn heap(&mut self) -> usize {
        self.app.override_settings(|settings| settings.picture.quality = QualityChoice::Original);
        self.go(&["Practice", "Level 1"]);
        let bytes = IN_USE.load(Relaxed) + bytes_in_huge_pages();
        self.leave();
        bytes
    }

    /// Chooses these cells in turn. One with `?` is chosen only if a menu offers it.
    fn go(&mut self, cells: &[&str]) -> &mut Self {
        for cell in cells {
            let (page, text) = (self.app.page().unwrap(), cell.trim_start_matches('?'));
            let mut offered = page.rows.iter().flat_map(|row| &row.cells);
            let is_on_offer = offered.any(|it| it.text.starts_with(text))
                && !matches!(self.app.screen(), Screen::Briefing | Screen::Paused);
            if is_on_offer || text == *cell {
                choose(&mut self.app, text);
                self.draw();
            }
        }
        self
    }

    fn play(&mut self) {
        self.play_for(self.spell);
    }

    /// Or to the game's end. It goes on through the levels of the classic game and of Endless.
    fn play_for(&mut self, mut left: u32) {
        while left > 0 {
            if self.app.screen() == Screen::Over {
                if self.app.showing().game != "endless" {
                    break;
                }
                self.go(&["?Next level", "?Start anew"]);
            }
            tap(&mut self.app, Key::Enter);
            assert!(self.app.is_playing());
            let mut pilot = Pilot::default();
            while left > 0 && self.app.is_playing() {
                pilot.steer(&mut self.app);
                self.tick();
                left -= 1;
            }
            pilot.let_go(&mut self.app);
            self.draw();
        }
        self.leave();
    }

    /// Watches for a part of a spell, with skips either way.
    fn watch(&mut self) {
        for _ in 0..self.spell / (5 * TICKS_A_FRAME) {
            if self.app.screen() == Screen::Watching {
                (0..TICKS_A_FRAME).for_each(|_| self.tick());
                tap(&mut self.app, self.dice.pick(&[Key::Left, Key::Right, Key::PageDown]));
            }
        }
        self.leave();
    }

    fn leave(&mut self) {
        for has_focus in [false, true] {
            self.app.handle(Input::Focus(has_focus));
        }
        while self.app.screen() != Screen::Title {
            match self.app.screen() {
                Screen::Paused | Screen::Over => _ = self.go(&["Title"]),
                _ => tap(&mut self.app, Key::Escape),
            }
        }
    }

    fn tick(&mut self) {
        let ticks = self.ticks.entry(self.app.showing().game).or_default();
        *ticks += u32::from(self.app.is_animating());
        let is_due = self.app.is_animating() && ticks.is_multiple_of(TICKS_A_FRAME);
        self.app.update(ONE_TICK);
        self.app.take_audio().for_each(drop);
        if is_due {
            self.app.soundtrack();
            self.draw();
        }
    }

    /// The pages over the title's game are drawn only at Original, since painting its room is slow.
    fn draw(&mut self) {
        let is_wanted = self.app.showing().game != "demo"
            || self.app.settings().picture.quality == QualityChoice::Original;
        while is_wanted && self.app.needs_drawing() {
            self.app.draw(&mut self.image.frame());
        }
    }
}

/// Linux keeps large textures there, where the allocator does not count them.
fn bytes_in_huge_pages() -> usize {
    let (mut kilobytes, mut total) = (0, 0);
    for line in std::fs::read_to_string("/proc/self/smaps").unwrap_or_default().lines() {
        match Vec::from_iter(line.split_whitespace())[..] {
            ["Size:", size, _] => kilobytes = size.parse().unwrap(),
            ["VmFlags:", ref flags @ ..] if flags.contains(&"hg") => total += kilobytes,
            _ => {}
        }
    }
    total * 1024
}
