//! Folds a recording's channels into left and right.

use std::f32::consts::FRAC_1_SQRT_2;

use glam::Vec2;

// What each kind of speaker adds to the left and to the right, as in ITU-R BS.775.
const LEFT: Vec2 = Vec2::X;
const RIGHT: Vec2 = Vec2::Y;
const CENTRE: Vec2 = Vec2::splat(FRAC_1_SQRT_2);
const REAR_LEFT: Vec2 = Vec2::new(FRAC_1_SQRT_2, 0.0);
const REAR_RIGHT: Vec2 = Vec2::new(0.0, FRAC_1_SQRT_2);
const REAR_CENTRE: Vec2 = Vec2::splat(0.5);
const SUBWOOFER: Vec2 = Vec2::ZERO;

/// The speakers of the bits of a WAV file's channel mask, lowest first.
#[rustfmt::skip] // In their groups.
const WAV_SPEAKERS: [Vec2; 18] = [
    LEFT, RIGHT, CENTRE, SUBWOOFER, REAR_LEFT, REAR_RIGHT,
    LEFT, RIGHT, REAR_CENTRE, REAR_LEFT, REAR_RIGHT,
    REAR_CENTRE, LEFT, CENTRE, RIGHT, REAR_LEFT, REAR_CENTRE, REAR_RIGHT,
];
/// The usual masks of 1 to 8 channels.
const WAV_MASKS: [u32; 8] = [0x4, 0x3, 0x7, 0x33, 0x37, 0x3f, 0x70f, 0x63f];

/// The gains of a WAV file's 1 to 8 `channels`. A `mask` that names too few of them is ignored.
pub fn wav(channels: usize, mask: u32) -> Vec<Vec2> {
    let named = |mask: u32| {
        let speakers = WAV_SPEAKERS.iter().enumerate().filter(|(bit, _)| mask >> bit & 1 == 1);
        Vec::from_iter(speakers.map(|(_, &gains)| gains).take(channels))
    };
    // Mono and stereo files often have masks that make no sense.
    let stated = Some(named(mask)).filter(|it| channels > 2 && it.len() == channels);
    without_clipping(stated.unwrap_or_else(|| named(WAV_MASKS[channels - 1])))
}

/// The gains of 1 to 8 `channels`, in the order of section 4.3.9 of the Vorbis I specification.
pub fn vorbis(channels: usize) -> Vec<Vec2> {
    let behind: &[Vec2] = match channels {
        3 => &[],
        5 => &[REAR_LEFT, REAR_RIGHT],
        6 => &[REAR_LEFT, REAR_RIGHT, SUBWOOFER],
        7 => &[REAR_LEFT, REAR_RIGHT, REAR_CENTRE, SUBWOOFER],
        8 => &[REAR_LEFT, REAR_RIGHT, REAR_LEFT, REAR_RIGHT, SUBWOOFER],
        _ => return wav(channels, 0),
    };
    without_clipping([&[LEFT, CENTRE, RIGHT], behind].concat())
}

/// All the channels at full scale come to full scale.
fn without_clipping(gains: Vec<Vec2>) -> Vec<Vec2> {
    let loudest = gains.iter().sum::<Vec2>().max_element();
    gains.into_iter().map(|it| it / loudest).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A letter for the side on which each channel is heard.
    fn sides(gains: Vec<Vec2>) -> String {
        assert!((gains.iter().sum::<Vec2>().max_element() - 1.0).abs() < 1e-6);
        let side = |it: &Vec2| ['-', 'L', 'R', 'C'][it.cmpgt(Vec2::ZERO).bitmask() as usize];
        gains.iter().map(side).collect()
    }

    #[test]
    fn each_channel_is_heard_on_its_own_side() {
        let all = |of: fn(usize) -> _| Vec::from_iter((1..=8).map(of).map(sides)).join(" ");
        assert_eq!(all(vorbis), "C LR LCR LRLR LCRLR LCRLR- LCRLRC- LCRLRLR-");
        assert_eq!(all(|count| wav(count, 0)), "C LR LRC LRLR LRCLR LRC-LR LRC-CLR LRC-LRLR");
        let masked = [(3, 0xb), (4, 0x107), (3, 0x3), (3, u32::MAX), (1, 0x1), (2, 0xc)];
        let heard = masked.map(|(count, mask)| sides(wav(count, mask)));
        assert_eq!(heard, ["LR-", "LRCC", "LRC", "LRC", "C", "LR"]);
    }
}
