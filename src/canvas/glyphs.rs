//! Glyphs, rasterized once and kept.

use std::collections::HashMap;
use std::sync::Arc;

use ab_glyph::{Font, FontRef, GlyphId, OutlinedGlyph, PxScaleFactor, point};
use glam::IVec2;

use super::fallback::{self, Letter, units_per_em};
use super::pixel_font::{self, PixelFont, PixelGlyph};

/// Each glyph is kept at this many offsets within a pixel, so that small text is evenly spaced.
const PHASES: usize = 3;
/// Resizing the window asks for ever new sizes. Past this many bytes the cache starts afresh.
const BUDGET: usize = 4 << 20;

/// A weight of DejaVu Sans, or one of our pixel fonts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Face {
    Light,
    Regular,
    Bold,
    /// These three are for the sizes that [`Style::in_pixel_font`](super::Style::in_pixel_font) gives.
    PixelSmall,
    Pixel,
    PixelBold,
}

impl Face {
    pub(super) fn pixel_font(self) -> Option<&'static PixelFont> {
        match self {
            Self::Light | Self::Regular | Self::Bold => None,
            Self::PixelSmall => Some(&pixel_font::SMALL),
            Self::Pixel | Self::PixelBold => Some(&pixel_font::LARGE),
        }
    }

    fn pixel_glyph(self, character: char) -> Option<PixelGlyph> {
        let glyph = self.pixel_font()?.glyph(character)?;
        Some(if self == Self::PixelBold { glyph.emboldened() } else { glyph })
    }

    /// The index of the weight that draws it, or that supplies the letters which it lacks.
    fn weight(self) -> usize {
        match self {
            Self::Light => 0,
            Self::Regular | Self::PixelSmall | Self::Pixel => 1,
            Self::Bold | Self::PixelBold => 2,
        }
    }
}

/// A glyph's coverage, 0 to 255, row by row.
pub struct Bitmap<'a> {
    /// The top left corner, from the pen's whole pixel on the baseline.
    pub offset: IVec2,
    pub width: usize,
    pub coverage: &'a [u8],
}

#[derive(Clone, Copy, Debug, Default)]
struct Entry {
    offset: IVec2,
    width: usize,
    start: usize,
    end: usize,
}

#[derive(Debug)]
pub struct Glyphs {
    fonts: [FontRef<'static>; 3],
    /// By face, character and the bits of the size.
    entries: HashMap<(Face, char, u32), [Entry; PHASES]>,
    coverage: Vec<u8>,
}

impl Default for Glyphs {
    fn default() -> Self {
        use dejavu::sans::{bold, extra_light, regular};
        let fonts = [extra_light(), regular(), bold()]
            .map(|file| FontRef::try_from_slice(file).expect("the embedded fonts are valid"));
        Self { fonts, entries: HashMap::new(), coverage: Vec::new() }
    }
}

impl Glyphs {
    /// How far `character` moves the pen, in ems.
    pub fn advance(&self, face: Face, character: char) -> f32 {
        let Some(PixelFont { em, .. }) = face.pixel_font() else {
            return self.outline_advance(face, character);
        };
        let pixels = match face.pixel_glyph(character) {
            Some(glyph) => glyph.width as f32 + 1.0,
            None => (self.outline_advance(face, character) * *em as f32).ceil(),
        };
        pixels / *em as f32
    }

    fn outline_advance(&self, face: Face, character: char) -> f32 {
        let (font, id) = self.find(face, character);
        match fallback_letter(id, character) {
            Some(letter) => letter.advance / letter.units_per_em,
            None => font.h_advance_unscaled(id) / units_per_em(font),
        }
    }

    /// `character` at `size` pixels to the em, with the pen `fraction` of the way across a pixel.
    pub fn bitmap(&mut self, face: Face, character: char, size: f32, fraction: f32) -> Bitmap<'_> {
        let key = (face, character, size.to_bits());
        if !self.entries.contains_key(&key) {
            if self.coverage.len() > BUDGET {
                self.entries.clear();
                self.coverage.clear();
            }
            // Digits come as a set, so that a running clock never allocates.
            let set = if character.is_ascii_digit() { '0'..='9' } else { character..=character };
            for member in set {
                let phases = std::array::from_fn(|phase| self.rasterize(face, member, size, phase));
                self.entries.insert((face, member, key.2), phases);
            }
        }
        let entry = self.entries[&key][((fraction * PHASES as f32) as usize).min(PHASES - 1)];
        let coverage = &self.coverage[entry.start..entry.end];
        Bitmap { offset: entry.offset, width: entry.width, coverage }
    }

    /// The regular face stands in for the others, since it knows the most scripts.
    fn find(&self, face: Face, character: char) -> (&FontRef<'static>, GlyphId) {
        let look_up = |face: Face| {
            let font = &self.fonts[face.weight()];
            (font, font.glyph_id(character))
        };
        match look_up(face) {
            (_, GlyphId(0)) => look_up(Face::Regular),
            found => found,
        }
    }

    fn rasterize(&mut self, face: Face, character: char, size: f32, phase: usize) -> Entry {
        let Some(font) = face.pixel_font() else {
            return self.rasterize_outline(face, character, size, phase);
        };
        let Some(glyph) = face.pixel_glyph(character) else {
            // With only ink and no ink, a letter this small would lose whole strokes.
            let entry = self.rasterize_outline(face, character, size, 0);
            for coverage in &mut self.coverage[entry.start..entry.end] {
                *coverage = [0, 140, 255, 255, 255][usize::from(*coverage / 56)];
            }
            return entry;
        };
        let (scale, start) = ((size as usize / font.em).max(1), self.coverage.len());
        self.coverage.extend(glyph.coverage(scale));
        let offset = IVec2::new(0, -((font.ascent() * scale) as i32));
        Entry { offset, width: glyph.width * scale, start, end: self.coverage.len() }
    }

    fn rasterize_outline(&mut self, face: Face, character: char, size: f32, phase: usize) -> Entry {
        let (font, id) = self.find(face, character);
        let letter = fallback_letter(id, character)
            .map_or_else(|| Letter::of(font, character), Arc::unwrap_or_clone);
        let Some(outline) = letter.outline else { return Entry::default() };
        let glyph = id.with_scale_and_position(size, point(phase as f32 / PHASES as f32, 0.0));
        let scale = size / letter.units_per_em;
        let scale = PxScaleFactor { horizontal: scale, vertical: scale };
        let outline = OutlinedGlyph::new(glyph, outline, scale);
        let bounds = outline.px_bounds();
        let (width, start) = (bounds.width() as usize, self.coverage.len());
        let end = start + width * bounds.height() as usize;
        self.coverage.resize(end, 0);
        outline.draw(|x, y, coverage| {
            self.coverage[start + y as usize * width + x as usize] = (coverage * 255.0 + 0.5) as u8;
        });
        Entry { offset: IVec2::new(bounds.min.x as i32, bounds.min.y as i32), width, start, end }
    }
}

/// Another font's `character`, if `id` shows that the embedded fonts lack it.
fn fallback_letter(id: GlyphId, character: char) -> Option<Arc<Letter>> {
    (id == GlyphId(0)).then(|| fallback::find(character))?
}
