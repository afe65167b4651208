//! Our two pixel fonts, for the retro look.
//!
//! Each is drawn in a text file, in strips: a line of characters, and under it their pixels, from
//! the top of a capital to the foot of a descender.

use std::collections::HashMap;
use std::sync::LazyLock;

use unicode_normalization::char::decompose_canonical;

pub(super) static SMALL: LazyLock<PixelFont> =
    LazyLock::new(|| PixelFont::new(include_str!("small.txt"), 8, 5, 1));
pub(super) static LARGE: LazyLock<PixelFont> =
    LazyLock::new(|| PixelFont::new(include_str!("large.txt"), 10, 7, 2));

/// The rows above a capital, which hold its accent.
const HEADROOM: usize = 3;
const ROWS: usize = HEADROOM + 9;
/// Combining marks that stand over a letter, in two rows whose lowest bit is the leftmost pixel.
const ACCENTS: [(char, [u16; 2]); 8] = [
    ('\u{300}', [0b001, 0b010]),
    ('\u{301}', [0b100, 0b010]),
    ('\u{302}', [0b010, 0b101]),
    ('\u{303}', [0b110, 0b011]),
    ('\u{304}', [0b000, 0b111]),
    ('\u{308}', [0b000, 0b101]),
    ('\u{30a}', [0b111, 0b101]),
    ('\u{30c}', [0b101, 0b010]),
];

#[derive(Debug)]
pub(super) struct PixelFont {
    /// The size, in pixels to the em, at which one of its pixels is one of the frame's.
    pub em: usize,
    pub cap_height: usize,
    glyphs: HashMap<char, PixelGlyph>,
}

/// Rows from the top of the headroom down, whose lowest bit is the leftmost pixel.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct PixelGlyph {
    pub width: usize,
    rows: [u16; ROWS],
}

impl PixelFont {
    fn new(drawing: &str, em: usize, cap_height: usize, space: usize) -> Self {
        let mut glyphs = HashMap::from([(' ', PixelGlyph { width: space, rows: [0; ROWS] })]);
        let mut lines = drawing.lines();
        while let Some(characters) = lines.next() {
            for (row, line) in lines.by_ref().take_while(|line| !line.is_empty()).enumerate() {
                let characters = characters.chars().filter(|&it| it != ' ');
                for (character, pixels) in characters.zip(line.split(' ')) {
                    let glyph = glyphs.entry(character).or_default();
                    let bits =
                        pixels.bytes().rev().fold(0, |all, it| all << 1 | u16::from(it == b'#'));
                    (glyph.width, glyph.rows[HEADROOM + row]) = (pixels.len(), bits);
                }
            }
        }
        Self { em, cap_height, glyphs }
    }

    /// The rows of a glyph that lie above the baseline.
    pub fn ascent(&self) -> usize {
        HEADROOM + self.cap_height
    }

    /// `None` for a character that it neither has nor can put together from a letter and an accent.
    pub fn glyph(&self, character: char) -> Option<PixelGlyph> {
        self.glyphs.get(&character).copied().or_else(|| self.accented(character))
    }

    fn accented(&self, character: char) -> Option<PixelGlyph> {
        let (mut parts, mut count) = (['\0'; 2], 0);
        decompose_canonical(character, |part| {
            parts[count.min(1)] = part;
            count += 1;
        });
        let (_, accent) = ACCENTS.iter().find(|accent| count == 2 && accent.0 == parts[1])?;
        let letter = self.glyphs.get(&if parts[0] == 'i' { 'ı' } else { parts[0] })?;
        let width = letter.width.max(3);
        let mut rows = letter.rows.map(|row| row << ((width - letter.width) / 2));
        let top = rows.iter().position(|&row| row != 0)? - HEADROOM;
        rows[top..top + 2].copy_from_slice(&accent.map(|row| row << ((width - 2) / 2)));
        Some(PixelGlyph { width, rows })
    }
}

impl PixelGlyph {
    /// Thickens each stroke to the right, but closes no gap.
    pub fn emboldened(self) -> Self {
        let rows = self.rows.map(|row| row | (row << 1 & !(row >> 1)));
        Self { width: self.width + 1, rows }
    }

    /// Its coverage, row by row, `scale` times as large. Enlarged, its slopes are smoothed, and it
    /// darkens toward its foot, as the lettering of the time did.
    pub fn coverage(self, scale: usize) -> impl Iterator<Item = u8> {
        let pixels =
            (0..ROWS * scale).flat_map(move |y| (0..self.width * scale).map(move |x| (x, y)));
        pixels.map(move |(x, y)| match self.covers(x, y, scale) {
            false => 0,
            true if scale == 1 => u8::MAX,
            true => u8::MAX - 26 * (y / scale).saturating_sub(HEADROOM + 3).min(3) as u8,
        })
    }

    fn covers(self, x: usize, y: usize, scale: usize) -> bool {
        let (column, row) = ((x / scale) as isize, (y / scale) as isize);
        let has = |right: isize, down: isize| {
            let bits = self.rows.get((row + down) as usize).copied().unwrap_or(0);
            (0..16).contains(&(column + right)) && bits >> (column + right) & 1 == 1
        };
        // From the middle of the font's pixel, in halves of the frame's.
        let [right, down] = [x, y].map(|at| (2 * (at % scale) + 1) as isize - scale as isize);
        let is_in_corner = right.abs() + down.abs() >= scale as isize && scale > 1;
        let (right, down) = (right.signum(), down.signum());
        has(0, 0) || (is_in_corner && has(right, 0) && has(0, down) && !has(right, down))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_fonts_have_all_of_ascii_with_no_two_letters_alike_and_digits_of_one_width() {
        for font in [&*SMALL, &*LARGE] {
            assert!((' '..='~').all(|it| font.glyph(it).is_some()));
            assert!(('0'..='9').all(|it| font.glyphs[&it].width == font.glyphs[&'0'].width));
            let letters = ('a'..='z').chain('0'..='9').chain("éèêëïñå".chars());
            let mut shapes = Vec::from_iter(letters.map(|it| font.glyph(it).unwrap().rows));
            shapes.sort_unstable();
            assert!(shapes.windows(2).all(|pair| pair[0] != pair[1]));
        }
    }
}
