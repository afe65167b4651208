//! WAV files in the forms that recorders, editors and pipes give them.

use carom::internals::sound::{Recording, SAMPLE_RATE};

const COUNT: usize = 100;
const UNKNOWN: [u8; 4] = [0xff; 4];

/// Each fits in 8 bits, so every width holds it exactly.
fn level(index: usize) -> f32 {
    (index as f32 - 50.0) / 64.0
}

fn chunk(name: &[u8; 4], bytes: &[u8]) -> Vec<u8> {
    [name, &(bytes.len() as u32).to_le_bytes(), bytes].concat()
}

fn format(tag: u16, width: u16, bits: u16, rest: &[u16]) -> Vec<u8> {
    let fields = [&[tag, 1, SAMPLE_RATE as u16, 0, 0, 0, width, bits], rest].concat();
    chunk(b"fmt ", &Vec::from_iter(fields.into_iter().flat_map(u16::to_le_bytes)))
}

fn extensible(tag: u16, width: u16, valid_bits: u16) -> Vec<u8> {
    let rest = [22, valid_bits, 4, 0, tag, 0, 0, 0x10, 0x80, 0xaa00, 0x3800, 0x719b];
    format(0xfffe, width, 8 * width, &rest)
}

fn data(store: impl Fn(f32) -> Vec<u8>) -> Vec<u8> {
    chunk(b"data", &Vec::from_iter((0..COUNT).map(level).flat_map(store)))
}

/// Samples that fill `width` bytes.
fn integers(width: usize) -> Vec<u8> {
    data(|it| ((it * 2_f32.powi(31)) as i32).to_le_bytes()[4 - width..].into())
}

fn riff(chunks: &[&[u8]]) -> Vec<u8> {
    chunk(b"RIFF", &[b"WAVE", &chunks.concat()[..]].concat())
}

#[track_caller]
fn assert_decodes(file: Vec<u8>) {
    // Resampling stops one short of the end.
    assert_eq!(Recording::clip(file).unwrap()[..], Vec::from_iter((0..COUNT - 1).map(level)));
}

#[test]
fn samples_of_any_width_and_kind_keep_their_values() {
    let singles = data(|it| it.to_le_bytes().into());
    let doubles = data(|it| f64::from(it).to_le_bytes().into());
    let low_24 = data(|it| ((it * 2_f32.powi(23)) as i32).to_le_bytes().into());
    for (format, data) in [
        (format(1, 1, 8, &[]), data(|it| vec![(it * 128.0 + 128.0) as u8])),
        (format(1, 2, 12, &[]), integers(2)),
        (format(1, 3, 24, &[0]), integers(3)),
        (format(1, 4, 32, &[]), integers(4)),
        (format(1, 4, 24, &[]), low_24),
        (extensible(1, 3, 20), integers(3)),
        (extensible(1, 4, 24), integers(4)),
        (format(3, 4, 32, &[0]), singles.clone()),
        (extensible(3, 4, 32), singles),
        (format(3, 8, 64, &[]), doubles),
    ] {
        assert_decodes(riff(&[&format, &data]));
    }
}

#[test]
fn other_chunks_are_passed_over_with_or_without_their_padding() {
    let (format, data, odd) = (format(1, 2, 16, &[]), integers(2), chunk(b"iXML", b"<a/>\n"));
    assert_decodes(riff(&[&odd, &[0], &format, &odd, &[0], &data, &odd, &[0]]));
    assert_decodes(riff(&[&odd, &format, &odd, &data]));
    assert_decodes(riff(&[&data, &format]));
}

#[test]
fn a_file_with_no_lengths_is_read_to_its_end() {
    for length in [UNKNOWN, [0; 4], 0x7fff_f000_u32.to_le_bytes()] {
        let mut file = riff(&[&format(1, 2, 16, &[]), &integers(2)]);
        file[4..8].copy_from_slice(&length);
        assert_decodes(file.clone());
        file[40..44].copy_from_slice(&length);
        assert_decodes(file);
    }
}

#[test]
fn what_cannot_be_played_is_refused_with_the_cause() {
    for (file, cause) in [
        (riff(&[&format(2, 2, 4, &[]), &integers(2)]), "compressed"),
        (riff(&[&format(1, 0, 0, &[]), &integers(2)]), "0 bits"),
        (riff(&[&format(0xfffe, 2, 16, &[]), &integers(2)]), "cut short"),
        (riff(&[&integers(2)]), "no format chunk"),
        (
            riff(&[&format(1, 2, 16, &[]), &chunk(b"data", b""), &chunk(b"LIST", &[7; 64])]),
            "no sound",
        ),
    ] {
        let refusal = format!("{:#}", Recording::check(file).unwrap_err());
        assert!(refusal.contains(cause), "{refusal}");
    }
}
