//! The game's tunes, and recordings that levels bring.

use std::io::Cursor;

use carom::internals::sound::{Mixer, Music, Recording, SAMPLE_RATE, Soundtrack, Tune};
use glam::Vec2;
use hound::{SampleFormat, WavSpec, WavWriter};

const SECOND: usize = SAMPLE_RATE as usize;
const HUM: &[u8] = include_bytes!("../data/levels/v2/sounds/hum.ogg");

fn loudness(frames: &[Vec2]) -> f32 {
    (frames.iter().map(|it| it.length_squared()).sum::<f32>() / (2 * frames.len()) as f32).sqrt()
}

fn greatest_step(frames: &[Vec2]) -> f32 {
    frames.windows(2).map(|pair| (pair[1] - pair[0]).abs().max_element()).fold(0.0, f32::max)
}

/// 441 Hz at half of full scale, cut off at a crest.
fn wav(sample_rate: u32, channels: u16, bits: u16, seconds: f32) -> Vec<u8> {
    let sample_format = if bits == 32 { SampleFormat::Float } else { SampleFormat::Int };
    let spec = WavSpec { channels, sample_rate, bits_per_sample: bits, sample_format };
    let mut bytes = Cursor::new(Vec::new());
    let mut writer = WavWriter::new(&mut bytes, spec).unwrap();
    for index in 0..(seconds * sample_rate as f32) as u32 * u32::from(channels) {
        let time = (index / u32::from(channels)) as f32 / sample_rate as f32;
        let sample = 0.5 * (441.0 * std::f32::consts::TAU * time).sin();
        match bits {
            32 => writer.write_sample(sample).unwrap(),
            _ => writer.write_sample((sample * (1 << (bits - 1)) as f32) as i32).unwrap(),
        }
    }
    writer.finalize().unwrap();
    bytes.into_inner()
}

#[test]
fn every_tune_is_heard_throughout_leaves_room_for_effects_and_repeats() {
    for tune in Tune::ALL {
        let frames: Vec<_> = Music::Tune(tune).stream().take(tune.frames() + 4 * SECOND).collect();
        let levels = frames.chunks_exact(SECOND).map(loudness);
        assert!(levels.clone().all(|it| (0.01..0.2).contains(&it)), "{}", tune.name);
        assert!(frames.iter().all(|frame| frame.abs().max_element() < 0.8), "{}", tune.name);
        let [first, again] =
            [0, tune.frames()].map(|start| &frames[start + 3 * SECOND..][..SECOND]);
        let difference: Vec<_> = first.iter().zip(again).map(|(a, b)| a - b).collect();
        assert!(loudness(&difference) < 0.5 * loudness(first), "{}", tune.name);
    }
}

#[test]
fn a_wav_keeps_its_pitch_and_loudness_whatever_its_form() {
    for (rate, channels, bits) in [(8000, 1, 8), (44_100, 2, 16), (96_000, 6, 24), (48_000, 1, 32)]
    {
        let clip = Recording::clip(wav(rate, channels, bits, 1.0)).unwrap();
        let cycles = clip.windows(2).filter(|pair| pair[0] < 0.1 && pair[1] >= 0.1).count();
        let peak = clip.iter().copied().fold(0.0, f32::max);
        assert!(cycles == 441 && (peak - 0.5).abs() < 0.02, "{rate} Hz: {cycles}, {peak}");
    }
}

#[test]
fn the_centre_of_a_surround_recording_is_heard_on_both_sides() {
    let spec = WavSpec {
        channels: 6,
        sample_rate: 8000,
        bits_per_sample: 32,
        sample_format: SampleFormat::Float,
    };
    let mut wav = Cursor::new(Vec::new());
    let mut writer = WavWriter::new(&mut wav, spec).unwrap();
    let frames = [0.0, 0.0, 0.5, 0.0, 0.0, 0.0].repeat(4000);
    frames.into_iter().for_each(|sample: f32| writer.write_sample(sample).unwrap());
    writer.finalize().unwrap();
    // oggenc made it from a WAV file of 5.1 channels, with a tone in the centre alone.
    for bytes in [wav.into_inner(), include_bytes!("../data/centre.ogg").into()] {
        let stream = Music::Recording(Recording::music(bytes).unwrap()).stream();
        let peaks = stream.take(SECOND).fold(Vec2::ZERO, Vec2::max);
        assert!(peaks.x > 0.05 && (peaks.y / peaks.x - 1.0).abs() < 0.05, "{peaks}");
    }
}

#[test]
fn ogg_files_that_are_joined_each_keep_their_rate_and_channels() {
    let centre: &[u8] = include_bytes!("../data/centre.ogg");
    let clip = |bytes: &[u8]| Recording::clip(bytes.into()).unwrap().to_vec();
    let power = |clip: &[f32]| clip.iter().map(|sample| sample * sample).sum::<f32>();
    for [first, second] in [[HUM, centre], [centre, HUM]] {
        let (joined, apart) =
            (clip(&[first, second].concat()), [clip(first), clip(second)].concat());
        // The decoder can drop one packet of a later file.
        let lost = apart.len().abs_diff(joined.len());
        assert!(lost < SECOND / 20, "{lost} of {}", apart.len());
        assert!((power(&joined) / power(&apart) - 1.0).abs() < 0.1);
    }
}

#[test]
fn recorded_music_repeats_without_a_click() {
    for bytes in [wav(44_100, 2, 16, 0.25), HUM.into()] {
        let stream = Music::Recording(Recording::music(bytes).unwrap()).stream();
        let frames: Vec<_> = stream.take(5 * SECOND).collect();
        assert!(loudness(&frames[4 * SECOND..]) > 0.05 && greatest_step(&frames) < 0.1);
    }
}

#[test]
fn a_damaged_or_overlong_sound_is_refused_or_cut_short() {
    for whole in [wav(8000, 1, 16, 0.3), HUM.into()] {
        let length = Recording::clip(whole.clone()).unwrap().len();
        for cut in (0..whole.len() - 9).step_by(97) {
            assert!(Recording::clip(whole[..cut].into()).map_or(0, |clip| clip.len()) < length);
        }
    }
    let refusal = Recording::clip(wav(4000, 1, 8, 11.0)).unwrap_err();
    assert_eq!(refusal.to_string(), "it lasts more than 10 s");
}

#[test]
fn music_fades_in_with_its_gain_and_out_with_its_level() {
    let (mut mixer, remote) = Mixer::new();
    let mut listen = || {
        let frame = |_| Vec2::new(mixer.next().unwrap(), mixer.next().unwrap());
        loudness(&Vec::from_iter((0..SECOND).map(frame))[SECOND / 2..])
    };
    let silence = Soundtrack::default();
    let tuneful = Soundtrack { music: Some(Music::Tune(&Tune::ALL[0])), ..Soundtrack::default() };
    remote.change_soundtrack(&silence, &tuneful);
    assert_eq!(listen(), 0.0);
    remote.set_music_gain(1.0);
    assert!(listen() > 0.01);
    remote.change_soundtrack(&tuneful, &silence);
    assert_eq!(listen(), 0.0);
}

/// [`HUM`], with its header of this `kind` changed after the word "vorbis".
fn hum_with(kind: u8, start: &[u8]) -> Vec<u8> {
    let mut reader = ogg::PacketReader::new(std::io::Cursor::new(HUM));
    let mut writer = ogg::PacketWriter::new(Vec::new());
    while let Some(mut packet) = reader.read_packet().unwrap() {
        if packet.data[0] == kind {
            packet.data.splice(7..7 + start.len(), start.iter().copied());
        }
        let (time, end) = (packet.absgp_page(), ogg::PacketWriteEndInfo::EndPage);
        writer.write_packet(packet.data.into(), 1, end, time).unwrap();
    }
    writer.into_inner()
}

#[test]
fn an_ogg_whose_headers_claim_absurd_sizes_is_refused() {
    Recording::check(hum_with(3, &[])).unwrap();
    for (kind, start, cause) in [
        (3, &b"\xff\xff\xff\xff"[..], "comments"),
        (3, b"\0\0\0\0\xff\xff\xff\xff", "comments"),
        (5, b"\0BCV\x01\0\xff\xff\xff", "too large"),
        // 2¹⁷ ordered entries of 17 bits, each with 65,535 values.
        (5, b"\0BCV\xff\xff\0\0\x02\x21\0\x80\x02", "too large"),
    ] {
        for file in [hum_with(kind, start), [HUM, &hum_with(kind, start)].concat()] {
            let message = Recording::music(file).unwrap_err().to_string();
            assert!(message.contains(cause), "{message}");
        }
    }
}
