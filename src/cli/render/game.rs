//! Frames of a game that a script plays, or that was recorded.

use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::args::Args;
use super::frames::FrameWriter;
use super::timeline::Motion;
use crate::app;
use crate::arena::TICK;
use crate::canvas::Typesetter;
use crate::cli::parse::misuse;
use crate::files::report;
use crate::replay::{GameState, Playback, Replay, Simulation};
use crate::view::{Hud, Moment, View};

pub fn draw_script(args: &Args, writer: &mut FrameWriter) -> Result<()> {
    let mut run = args.script.start()?;
    let mut view = new_view(args, run.state(), writer)?;
    let is_input = |file: &Path| run.pack.iter().any(|pack| pack.watched().has_sought(file));
    for seconds in writer.start(Motion::Endless, is_input)?.times() {
        while run.tick(ticks(seconds)).is_some() {
            view.witness(run.state());
        }
        draw(args, &mut view, run.state(), args.panel.then_some(&run.simulation), writer)?;
    }
    Ok(())
}

pub fn draw_replay(args: &Args, file: &Path, writer: &mut FrameWriter) -> Result<()> {
    let replay = Replay::load(file)?;
    replay.stand_in_notice().into_iter().for_each(|notice| report("warning", notice));
    let motion = Motion::Once(replay.ticks() as f32 * TICK);
    let timeline = writer.start(motion, |file| replay.has_sought(file))?;
    let mut playback = Playback::new(replay);
    let mut view = new_view(args, playback.state(), writer)?;
    for seconds in timeline.times() {
        while playback.position() < ticks(seconds) && playback.step() {
            view.witness(playback.state());
        }
        playback.divergence().map_or(Ok(()), Err).with_context(|| file.display().to_string())?;
        draw(args, &mut view, playback.state(), None, writer)?;
    }
    Ok(())
}

fn ticks(seconds: f32) -> u32 {
    (seconds / TICK).round() as u32
}

fn new_view(args: &Args, state: GameState, writer: &mut FrameWriter) -> Result<View> {
    let is_race = matches!(state, GameState::Race { .. });
    let advice = "--viewpoint needs --level race:SEED, or the replay of a race";
    ensure!(is_race || args.viewpoint.is_none(), misuse(advice));
    ensure!(args.no_hud || !args.has_alpha(), misuse("--background none needs --no-hud in a game"));
    let mut view = View::default();
    (view.texture_set, view.viewpoint) = (args.textures, args.viewpoint.unwrap_or_default());
    (view.quality, view.rows) = (args.quality, writer.rows());
    view.aspect = Some(writer.aspect());
    Ok(view)
}

/// `stopped` is the game whose panel is shown.
fn draw(
    args: &Args,
    view: &mut View,
    state: GameState,
    stopped: Option<&Simulation>,
    writer: &mut FrameWriter,
) -> Result<()> {
    let moment = Moment { showroom: stopped.map(|_| 0.0), ..Moment::latest(state) };
    let post = view.post(state);
    writer.set_scene(view.scene(moment), post);
    writer.set_held(view.held(state));
    writer.fit_palette(state);

    let page = stopped.cloned().and_then(app::panel);
    let hint = view.hud(moment).hint().map(|hint| app::spell_out(&hint));
    let own = view.hud(moment).with_hint(hint.as_deref());
    let hud = Hud {
        crosshair: own.crosshair && stopped.is_none(),
        page: page.as_ref(),
        zoom: writer.zoom(),
        ..own
    };
    let typesetter = &mut Typesetter::default();
    writer.write(|frame| {
        if !args.no_hud {
            hud.draw(typesetter, frame);
        }
    })
}
