//! `carom status`: what is saved, and where.

use std::io::{self, Write};
use std::path::Path;

use anyhow::Result;
use glam::Vec3;
use serde::Serialize;

use super::Global;
use crate::app::{BestTime, Bookmark, Files, Place, Records, SettingsFile};
use crate::arena::{Game, Score, TICK};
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
    campaign: CampaignStatus,
    endless: EndlessStatus,
    race: RaceStatus,
    levels_dir: String,
}

#[derive(Serialize)]
struct RaceStatus {
    /// The seed of the course that Continue leads to.
    saved_course: Option<u64>,
    best_times: Vec<BestTime>,
}

#[derive(Serialize)]
struct CampaignStatus {
    saved_game: Option<Progress>,
    /// The name of the level that Continue leads to.
    next_level: Option<String>,
    levels: Vec<LevelStatus>,
}

#[derive(Serialize)]
struct LevelStatus {
    name: String,
    par: Option<f32>,
    best_time: Option<f32>,
    medal: Option<Medal>,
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
        let files = Files::new(folder);
        let mut notices = Vec::new();
        let game = files.game.peek(&mut notices).and_then(|saved| saved.game);
        let high_score = files.scores.peek(&mut notices).and_then(|scores| scores.best());
        let records = files.records.peek(&mut notices).unwrap_or_default();
        let saved = files.race.peek(&mut notices).and_then(|saved| saved.venue());
        let best_times = files.race_times.peek(&mut notices).unwrap_or_default().courses;
        let [campaign, endless, _] =
            files.bookmarks.map(|it| it.peek(&mut notices).unwrap_or_default());
        for notice in notices {
            eprintln!("warning: {notice}");
        }
        Self {
            saved_game: game.as_ref().map(Progress::of),
            high_score,
            data_dir: folder.display().to_string(),
            save_file: files.game.path().display().to_string(),
            scores_file: files.scores.path().display().to_string(),
            settings_file: SettingsFile::new(folder).path().display().to_string(),
            campaign: CampaignStatus::of(campaign, &records),
            endless: EndlessStatus::of(endless, &records),
            race: RaceStatus { saved_course: saved.map(|venue| venue.0), best_times },
            levels_dir: files.levels.display().to_string(),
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
        writeln!(out, "Saved game:  {}", game.as_deref().unwrap_or("none"))?;
        writeln!(out, "High score:  {}", best.as_deref().unwrap_or("none"))?;
        writeln!(out, "Campaign:    {}", self.campaign.describe())?;
        writeln!(out, "Endless:     {}", self.endless.describe())?;
        writeln!(out, "Beam race:   {}", self.race.describe())?;
        writeln!(out, "Your levels: {}", self.levels_dir)?;
        writeln!(out, "Save file:   {}", self.save_file)?;
        writeln!(out, "Scores file: {}", self.scores_file)?;
        writeln!(out, "Settings:    {}", self.settings_file)
    }
}

impl CampaignStatus {
    fn of(Bookmark { place, play }: Bookmark, records: &Records) -> Self {
        let pack = Pack::built_in();
        let next_level = place.and_then(|place| match place {
            Place::Campaign { level } => Some(level),
            _ => None,
        });
        let level = 1 + next_level.as_ref().and_then(|id| pack.index_of(id)).unwrap_or(0);
        let levels = (0..pack.levels.len()).map(|index| {
            let (name, stage) = (pack.id(index), pack.outline(index).ok());
            let best =
                stage.as_ref().and_then(|it| records.levels.get(&Records::key(&name, &it.level)));
            let (par, ticks) = (stage.and_then(|it| it.looks.par), best.map(|best| best.ticks));
            let best_time = ticks.map(|ticks| ticks as f32 * TICK);
            let medal = par.zip(ticks).and_then(|(par, ticks)| par.medal(ticks));
            LevelStatus { name, par: par.map(|par| par.gold), best_time, medal }
        });
        let saved_game = play.map(|play| Progress { level, ..Progress::of(&play.game) });
        Self { saved_game, next_level, levels: levels.collect() }
    }

    fn describe(&self) -> String {
        let won = self.levels.iter().filter(|level| level.best_time.is_some()).count();
        let gold = self.levels.iter().filter(|level| level.medal == Some(Medal::Gold)).count();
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
    fn of(Bookmark { place, play }: Bookmark, records: &Records) -> Self {
        let cleared = place.and_then(|place| match place {
            Place::Endless { cleared, .. } => Some(cleared),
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
