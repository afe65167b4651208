//! Letters that the embedded fonts lack, such as Chinese ones, from other fonts.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};

use ab_glyph::{Font, FontRef, Outline};
use fontdb::Database;

static FALLBACK: LazyLock<Mutex<Fallback>> = LazyLock::new(Mutex::default);

/// A letter's shape, in its font's units. The font may be tens of megabytes, and is not kept.
#[derive(Clone, Debug)]
pub struct Letter {
    pub outline: Option<Outline>,
    pub advance: f32,
    pub units_per_em: f32,
}

impl Letter {
    pub fn of(font: &FontRef, character: char) -> Self {
        let id = font.glyph_id(character);
        let (outline, advance) = (font.outline(id), font.h_advance_unscaled(id));
        Self { outline, advance, units_per_em: units_per_em(font) }
    }
}

#[derive(Default)]
struct Fallback {
    fonts: Database,
    /// The system's fonts are wanted, and are listed once a letter is missing.
    awaits_system: bool,
    /// Shared, because text is measured in every frame and must not copy outlines.
    found: BTreeMap<char, Option<Arc<Letter>>>,
    /// The faces that have served. They are tried first, so that a word keeps to one face.
    served: Vec<fontdb::ID>,
}

/// Lets the system's fonts supply letters. Until then, text looks the same on every machine.
pub fn use_system_fonts() {
    lock().awaits_system = true;
}

/// Lets one font file supply letters that have not been looked for yet.
#[cfg(feature = "internals")]
pub fn add_font(file: Vec<u8>) {
    lock().fonts.load_font_data(file);
}

pub fn find(character: char) -> Option<Arc<Letter>> {
    if character.is_control() {
        return None;
    }
    let Fallback { fonts, awaits_system, found, served } = &mut *lock();
    let search = || {
        if std::mem::take(awaits_system) {
            fonts.load_system_fonts();
        }
        let mut all = served.iter().copied().chain(fonts.faces().map(|face| face.id));
        let (face, letter) = all.find_map(|face| Some((face, read(fonts, face, character)?)))?;
        if !served.contains(&face) {
            served.push(face);
        }
        Some(Arc::new(letter))
    };
    found.entry(character).or_insert_with(search).clone()
}

fn lock() -> MutexGuard<'static, Fallback> {
    FALLBACK.lock().unwrap_or_else(PoisonError::into_inner)
}

fn read(fonts: &Database, face: fontdb::ID, character: char) -> Option<Letter> {
    fonts.with_face_data(face, |data, index| {
        let font = FontRef::try_from_slice_and_index(data, index).ok()?;
        (font.glyph_id(character).0 != 0).then(|| Letter::of(&font, character))
    })?
}

pub fn units_per_em(font: &FontRef) -> f32 {
    font.units_per_em().unwrap_or(2048.0)
}
