//! `carom status`: what is saved, and where.

use std::io::{self, Write};
use std::path::Path;

use anyhow::Result;
use glam::Vec3;
use serde::Serialize;

use super::Global;
use crate::app::{Files, SettingsFile};
use crate::arena::{Game, Score};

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
        writeln!(out, "Save file:   {}", self.save_file)?;
        writeln!(out, "Scores file: {}", self.scores_file)?;
        writeln!(out, "Settings:    {}", self.settings_file)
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
