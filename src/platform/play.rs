//! The game's main loop.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

use super::audio::Speakers;
use super::gamepads::Gamepads;
use super::pacer::Pacer;
use super::processor::ProcessorClocks;
use super::{FrameLog, Window};
use crate::app::{App, Input, Volumes, WindowRequest};
use crate::files::report;
use crate::view::FrameTimes;

/// How long a stopped game may take to notice a signal or the window's close button.
const IDLE_WAKE: Duration = Duration::from_millis(100);
/// A controller cannot end the window's sleep.
const IDLE_WAKE_WITH_PAD: Duration = Duration::from_millis(25);
/// A moving mouse wakes a stopped game at most this often a second.
const IDLE_FPS: u32 = 120;

static TOLD_TO_END: AtomicBool = AtomicBool::new(false);

/// Runs `app` until the window is closed or the process is told to end, and then saves.
pub fn play(mut app: App, mut window: Window, mut log: FrameLog, mute: bool) -> Result<()> {
    ctrlc::set_handler(|| TOLD_TO_END.store(true, Ordering::Relaxed))
        .context("cannot listen for signals")?;
    window.close_before_shutdown();
    app.set_up_saver(lower_priority);
    let result = run_frames(&mut app, &mut window, &mut log, mute);
    let kept = app.finish();
    report_notices(&mut app);
    result.context("the window has failed")?;
    ensure!(kept, "the game could not be saved");
    Ok(())
}

/// Lowers this thread's priority. An autosave is some frames' worth of work, and would otherwise
/// take a core from the drawing for that long.
fn lower_priority() {
    // SAFETY: no memory is involved. On Linux, and only there, it affects just the calling thread.
    #[cfg(target_os = "linux")]
    unsafe {
        libc::nice(10)
    };
}

fn run_frames(app: &mut App, window: &mut Window, log: &mut FrameLog, mute: bool) -> Result<()> {
    let mut speakers = (!mute).then(Speakers::start);
    let mut gamepads = Gamepads::start();
    let mut inputs = Vec::with_capacity(1024);
    let mut pacer = Pacer::new(Instant::now());
    let mut processor = ProcessorClocks::new();
    loop {
        let interval = log.start_frame();
        processor.start_frame();
        let (was_playing, was_animating) = (app.is_playing(), app.is_animating());
        window.poll(&mut inputs)?;
        gamepads.poll(&mut inputs);
        if TOLD_TO_END.load(Ordering::Relaxed) {
            inputs.push(Input::Quit);
        }
        inputs.drain(..).for_each(|input| app.handle(input));
        if app.shell.is_quitting {
            return Ok(());
        }
        // The time spent waiting on a panel is not playing time.
        let just_started = app.is_playing() && !was_playing;
        app.update(if just_started { Duration::ZERO } else { interval });
        let request = app.window_request();
        arrange_window(app, window, request);
        pass_on_sound(app, speakers.as_mut(), request.volumes);
        report_notices(app);
        let ticks = log.elapsed();

        let (width, height) = window.size();
        if app.needs_drawing() && width * height > 0 {
            let times = FrameTimes { interval, ticks, ..window.show(|frame| app.draw(frame))? };
            let usage = processor.end_frame();
            log.write(app.showing(), (width, height), times);
            if was_animating {
                app.log_frame(times, usage);
            }
            thread::sleep(pacer.delay(request.max_fps, Instant::now()));
        } else {
            thread::sleep(pacer.delay(IDLE_FPS, Instant::now()));
            window.idle(if gamepads.any_connected() { IDLE_WAKE_WITH_PAD } else { IDLE_WAKE })?;
        }
    }
}

fn arrange_window(app: &mut App, window: &mut Window, request: WindowRequest) {
    window.set_aiming(request.aiming.then_some(request.pointer));
    window.set_typing(request.typing);
    if !window.set_fullscreen(request.fullscreen) {
        app.shell
            .notify("the game cannot ask for fullscreen here; use the desktop's shortcut".into());
    }
}

fn pass_on_sound(app: &mut App, mut speakers: Option<&mut Speakers>, volumes: Volumes) {
    if let Some(speakers) = &mut speakers {
        speakers.update().into_iter().for_each(|notice| app.shell.notify(notice));
        let music_gain = app.music_gain();
        speakers.follow(app.soundtrack(), music_gain);
        speakers.set_engine(app.engine());
    }
    for order in app.take_audio() {
        speakers.as_ref().inspect(|speakers| speakers.apply(order, volumes));
    }
}

fn report_notices(app: &mut App) {
    app.take_notices().for_each(|notice| report("warning", notice));
    // A terminal that has gone is no reason to stop the game.
    app.take_printed().for_each(|lines| _ = writeln!(io::stdout(), "{lines}"));
}
