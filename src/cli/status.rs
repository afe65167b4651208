//! `carom status`: what is saved, and where.

use std::io::{self, Write};
use std::path::Path;

use anyhow::Result;
use glam::Vec3;
use serde::Serialize;

use super::Global;
use crate::app::{
    BestTime, Bookmark, DataFolder, LevelList, Records, SeriesPosition, SettingsFile,
};
use crate::arena::{Game, Score, TICK};
use crate::files::{printable, report};
use crate::levels::{Medal, Pack, Venue};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Status {
    saved_game: Option<Progress>,
    high_score: Option<Score>,
    data_dir: String,
    save_file: String,
    scores_file: String,
    settings_file: String,
    campaign: PackStatus,
    trials: PackStatus,
    endless: EndlessStatus,
    race: RaceStatus,
    levels_dir: String,
    runs_dir: String,
    ghosts_dir: String,
}

#[derive(Serialize)]
struct RaceStatus {
    /// The seed of the course that Continue leads to.
    saved_course: Option<u64>,
    best_times: Vec<BestTime>,
}

#[derive(Serialize)]
struct PackStatus {
    saved_game: Option<Progress>,
    /// The name of the level that Continue leads to.
    next_level: Option<String>,
    levels: Vec<LevelStatus>,
    /// The sum of the best times of the levels that are won.
    total_time: f32,
    best_full_run: Option<f32>,
}

#[derive(Serialize)]
struct LevelStatus {
    name: String,
    set: Option<String>,
    par: Option<f32>,
    par_shots: Option<u32>,
    author_time: Option<f32>,
    best_time: Option<f32>,
    fewest_shots: Option<u32>,
    /// Its file.
    best_run: Option<String>,
    medal: Option<Medal>,
    /// The time and the medal are from an earlier version of the level.
    outdated: bool,
}

#[derive(Serialize)]
struct EndlessStatus {
    saved_game: Option<Progress>,
    /// In the game that Continue leads to.
    cleared: Option<u32>,
    most_cleared: u32,
}

#[derive(Serialize)]
struct Progress {
    level: usize,
    hits: u32,
    shots: u32,
    time_left: f32,
    position: Vec3,
    yaw: f32,
    pitch: f32,
}

pub fn run(args: &Args, global: &Global) -> Result<()> {
    let status = Status::read(&global.data_dir()?);
    let mut out = io::stdout().lock();
    if args.json { super::write_json(&mut out, &status) } else { Ok(status.describe(&mut out)?) }
}

impl Status {
    fn read(folder: &Path) -> Self {
        let files = DataFolder::new(folder);
        let mut notices = Vec::new();
        let game = files.game.peek(&mut notices).and_then(|saved| saved.game);
        let high_score = files.scores.peek(&mut notices).and_then(|scores| scores.best());
        let records = files.records.peek(&mut notices).unwrap_or_default();
        let saved = files.race.peek(&mut notices).and_then(|saved| saved.venue());
        let best_times = files.race_times.peek(&mut notices).unwrap_or_default().courses;
        let [campaign, endless, _, trials] =
            files.bookmarks.each_ref().map(|it| it.peek(&mut notices).unwrap_or_default());
        notices.iter().for_each(|notice| report("warning", notice));
        Self {
            saved_game: game.as_ref().map(Progress::of),
            high_score,
            data_dir: folder.display().to_string(),
            save_file: files.game.path().display().to_string(),
            scores_file: files.scores.path().display().to_string(),
            settings_file: SettingsFile::new(folder).path().display().to_string(),
            campaign: PackStatus::of(Pack::built_in(), campaign, &records, &files),
            trials: PackStatus::of(Pack::trials(), trials, &records, &files),
            endless: EndlessStatus::of(endless, &records),
            race: RaceStatus { saved_course: saved.map(|venue| venue.0), best_times },
            levels_dir: files.levels.display().to_string(),
            runs_dir: files.runs.display().to_string(),
            ghosts_dir: files.ghosts.display().to_string(),
        }
    }

    fn describe(&self, out: &mut impl Write) -> io::Result<()> {
        let game =
            self.saved_game.as_ref().map(|Progress { level, hits, shots, time_left, .. }| {
                format!("level {level}, hits {hits}, shots {shots}, {time_left:.1} s left")
            });
        let best = self.high_score.map(|Score { hits, shots, levels }| {
            format!("hits {hits}, shots {shots}, levels finished {levels}")
        });
        let lines = [
            ("Saved game:", game.as_deref().unwrap_or("none")),
            ("High score:", best.as_deref().unwrap_or("none")),
            ("Campaign:", &self.campaign.describe()),
            ("Trials:", &self.trials.describe()),
            ("Endless:", &self.endless.describe()),
            ("Beam race:", &self.race.describe()),
            ("Your levels:", &self.levels_dir),
            ("Best runs:", &self.runs_dir),
            ("Ghosts:", &self.ghosts_dir),
            ("Save file:", &self.save_file),
            ("Scores file:", &self.scores_file),
            ("Settings:", &self.settings_file),
        ];
        lines.iter().try_for_each(|(label, text)| writeln!(out, "{label:<13}{}", printable(text)))
    }
}

impl PackStatus {
    fn of(pack: Pack, saved: Bookmark, records: &Records, files: &DataFolder) -> Self {
        let Bookmark { place, play, .. } = saved;
        let LevelList { pack, labels, key } = LevelList::new(pack);
        let next_level = place.as_ref().and_then(SeriesPosition::level).map(String::from);
        let level = 1 + next_level.as_ref().and_then(|id| pack.index_of(id)).unwrap_or(0);
        let levels = labels.iter().enumerate().map(|(index, label)| {
            let best = records.best(&label.key, label.par);
            LevelStatus {
                name: pack.id(index),
                set: pack.set_of(index).map(|set| set.name.clone()),
                par_shots: label.par.and_then(|par| par.shots),
                par: label.par.map(|par| par.gold),
                best_time: best.map(|best| best.ticks as f32 * TICK),
                author_time: label.par.and_then(|par| par.author),
                fewest_shots: best.map(|best| best.shots),
                best_run: files.best_run(&label.key).map(|path| path.display().to_string()),
                medal: best.and_then(|best| best.medal),
                outdated: best.is_some_and(|best| best.is_outdated),
            }
        });
        let saved_game = play.map(|play| Progress { level, ..Progress::of(&play.game) });
        let levels: Vec<_> = levels.collect();
        let total_time = levels.iter().filter_map(|it| it.best_time).fold(0.0, |sum, it| sum + it);
        let best_full_run = records.full_run(&key).and_then(|it| Some(*it.last()? as f32 * TICK));
        Self { saved_game, next_level, levels, total_time, best_full_run }
    }

    fn describe(&self) -> String {
        let won = self.levels.iter().filter(|level| level.best_time.is_some()).count();
        let gold = self.levels.iter().filter(|level| level.medal >= Some(Medal::Gold)).count();
        let at = self.next_level.as_ref().map(|name| format!(", saved at {name}"));
        format!("{won} of {} won, {gold} with gold{}", self.levels.len(), at.unwrap_or_default())
    }
}

impl RaceStatus {
    fn describe(&self) -> String {
        let saved = self.saved_course.map(|seed| format!("; saved on {}", Venue(seed).name()));
        format!("courses finished: {}{}", self.best_times.len(), saved.unwrap_or_default())
    }
}

impl EndlessStatus {
    fn of(Bookmark { place, play, .. }: Bookmark, records: &Records) -> Self {
        let cleared = place.and_then(|place| match place {
            SeriesPosition::Endless { cleared, .. } => Some(cleared),
            _ => None,
        });
        let level = 1 + cleared.unwrap_or(0) as usize;
        let saved_game = play.map(|play| Progress { level, ..Progress::of(&play.game) });
        Self { saved_game, cleared, most_cleared: records.endless }
    }

    fn describe(&self) -> String {
        let at = self.cleared.map(|cleared| format!(", saved at arena {}", cleared + 1));
        format!("most cleared {}{}", self.most_cleared, at.unwrap_or_default())
    }
}

impl Progress {
    fn of(game: &Game) -> Self {
        let (score, player) = (game.score(), game.arena.player);
        Self {
            level: game.level_index() + 1,
            hits: score.hits,
            shots: score.shots,
            time_left: game.arena.time_left(),
            position: player.position,
            yaw: player.yaw,
            pitch: player.pitch,
        }
    }
}
