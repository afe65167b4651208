use carom::internals::arena::{Event, Outcome};
use carom::internals::levels::LevelSequence;
use carom::internals::physics::Pose;
use carom::internals::sound::{Cue, Mixer, SAMPLE_RATE, Sound};
use carom::internals::view::arena::cue;
use glam::{Vec2, Vec3};

/// Left and right samples as x and y.
fn listen(mixer: &mut Mixer, seconds: f32) -> Vec<Vec2> {
    let frame = |_| Vec2::new(mixer.next().unwrap(), mixer.next().unwrap());
    (0..(seconds * SAMPLE_RATE as f32) as usize).map(frame).collect()
}

fn record(cues: impl IntoIterator<Item = Cue>) -> Vec<Vec2> {
    let (mut mixer, remote) = Mixer::new();
    cues.into_iter().for_each(|cue| remote.play(cue));
    listen(&mut mixer, 2.0)
}

fn peak(frames: &[Vec2]) -> Vec2 {
    frames.iter().fold(Vec2::ZERO, |most, frame| most.max(frame.abs()))
}

/// What a player at the origin, looking toward -z as at the start, hears of a bounce.
fn bounce(position: Vec3, impact: f32) -> Vec2 {
    let mut arena = LevelSequence::classic().new_game().arena;
    arena.player = Pose { yaw: std::f32::consts::PI, ..Pose::default() };
    peak(&record(cue(Event::Bounce { ball: 0, position, impact }, &arena)))
}

#[test]
fn every_sound_is_audible_and_starts_and_ends_without_a_click() {
    for sound in Sound::ALL {
        let frames = record([Cue::new(sound)]);
        let end = frames.iter().rposition(|&frame| frame != Vec2::ZERO).unwrap();
        assert!(peak(&frames).x > 0.2, "{sound:?}");
        assert!(end < frames.len() - 1000, "{sound:?} does not end");
        assert!(peak(&frames[..2]).x < 0.01 && peak(&frames[end - 100..]).x < 0.001, "{sound:?}");
        let mean = frames.iter().sum::<Vec2>().x / end as f32;
        assert!(mean.abs() < 0.005, "{sound:?} is off centre by {mean}");
    }
}

#[test]
fn a_sound_comes_from_its_side_at_the_same_power() {
    // Screen-right is world -x.
    let [right, left, ahead] =
        [Vec3::NEG_X, Vec3::X, Vec3::NEG_Z].map(|way| bounce(way * 3.0, 9.0));
    assert!(right.y > 4.0 * right.x && left.x > 4.0 * left.y, "{right} {left}");
    assert!((ahead.x - ahead.y).abs() < 1e-4);
    assert!((right.length() / ahead.length() - 1.0).abs() < 0.01);
}

#[test]
fn sounds_are_full_nearby_and_fade_with_distance() {
    let [inside, near, middle, far] = [0.0, 1.5, 5.0, 12.0].map(|z| bounce(Vec3::Z * z, 9.0).x);
    assert!((inside - near).abs() < 1e-6);
    assert!(middle < 0.8 * near && far < 0.7 * middle && far > 0.2 * near, "{near} {middle} {far}");
}

#[test]
fn volume_follows_the_speed_of_impact() {
    let loudest = bounce(Vec3::Z, 10.0).x;
    for (impact, share) in [(0.04, 0.0), (0.05, 0.204), (5.0, 0.6), (-5.0, 0.6), (15.0, 1.0)] {
        assert!((bounce(Vec3::Z, impact).x / loudest - share).abs() < 1e-3, "at {impact} m/s");
    }
}

#[test]
fn each_event_has_its_sound() {
    let (position, impact) = (Vec3::Z, 3.0);
    for (event, sound) in [
        (Event::Shot { ball: 9, position }, Sound::Shot),
        (Event::Bounce { ball: 9, position, impact }, Sound::Bounce),
        (Event::Hit { target: 98, position, impact }, Sound::Hit),
        (Event::LevelEnded(Outcome::Won), Sound::LevelWon),
        (Event::LevelEnded(Outcome::Lost), Sound::LevelLost),
    ] {
        assert_eq!(cue(event, &LevelSequence::classic().new_game().arena).unwrap().sound, sound);
    }
}

#[test]
fn the_limiter_turns_a_din_down_without_clipping_it_and_then_lets_go() {
    let (mut mixer, remote) = Mixer::new();
    let hit = Cue { pan: 0.5, ..Cue::new(Sound::Hit) };
    (0..200).for_each(|source| remote.play(Cue { source, ..hit }));
    let (din, one) = (listen(&mut mixer, 2.0), record([hit]));
    assert!((0.9..1.0).contains(&peak(&din).y));
    let at_the_ceiling = din.iter().filter(|frame| frame.y.abs() > 0.94).count();
    assert!(at_the_ceiling < 500, "{at_the_ceiling} samples are flattened");
    assert!(peak(&din).normalize().abs_diff_eq(peak(&one).normalize(), 1e-3), "the pan moved");

    remote.play(hit);
    assert!(peak(&listen(&mut mixer, 1.0)).abs_diff_eq(peak(&one), 1e-4));
}

#[test]
fn a_source_that_sounds_again_cuts_off_its_last_sound() {
    let soft = Cue { volume: 0.25, ..Cue::new(Sound::Hit) };
    let later = |cues: &[Cue]| peak(&record(cues.iter().copied())[1000..]).x;
    assert_eq!(later(&[soft, soft]), later(&[soft]));
    assert_eq!(later(&[soft, Cue { source: 1, ..soft }]), 2.0 * later(&[soft]));
}

#[test]
fn a_pause_fades_to_silence_within_ten_milliseconds() {
    let (mut mixer, remote) = Mixer::new();
    remote.play(Cue::new(Sound::LevelLost));
    let before = listen(&mut mixer, 0.56);
    remote.silence();
    let after = [&before[before.len() - 1..], &listen(&mut mixer, 0.01)].concat();
    assert!(peak(&after).x > 0.1);
    assert!(after.windows(2).all(|pair| (pair[1].x - pair[0].x).abs() < 0.04), "it clicks");
    assert_eq!(peak(&listen(&mut mixer, 1.0)), Vec2::ZERO);
}

#[test]
fn a_stalled_mixer_blocks_nobody_and_bad_cues_are_ignored() {
    let (mut mixer, remote) = Mixer::new();
    for _ in 0..100_000 {
        remote.play(Cue { pan: f32::NAN, ..Cue::new(Sound::Shot) });
    }
    drop(remote);
    assert!(listen(&mut mixer, 0.5).iter().all(|&frame| frame == Vec2::ZERO));
}
