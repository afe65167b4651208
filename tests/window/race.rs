//! The beam race in a real window.

use carom::internals::race::PLAYER;
use carom::internals::replay::{GameState, Playback, Replay};

use crate::desk::{Desk, eventually};

#[test]
#[ignore = "needs Xvfb, openbox and xdotool"]
fn keys_and_the_mouse_fly_a_ship_and_the_recording_replays() {
    let (desk, folder) = (Desk::new(), tempfile::tempdir().unwrap());
    let path = folder.path().join("race.replay");
    let mut command = desk.carom("--mute --level race:4 --quality low --record");
    let (mut game, _) = desk.open(command.arg(&path));
    desk.go_on();
    let saved_after = |ticks| {
        let replay = || Replay::load(&path).ok().filter(|replay| replay.ticks() > ticks);
        eventually("the recording", replay)
    };
    desk.xdotool("keydown w");
    saved_after(0);
    saved_after(1000);
    desk.xdotool("key d mousemove_relative 200 0 sleep 1 keyup w");
    game.signal(libc::SIGTERM);
    assert!(game.exit_status().success(), "{}", desk.stderr());

    let mut player = Playback::new(saved_after(1000));
    let Ok(GameState::Race { race, .. }) = player.finish() else { panic!("it does not play") };
    let body = race.state.bodies[PLAYER];
    assert!(body.beam == 3 && body.place.roll > 0.5 && body.speed > 10.0, "{body:?}");
}
