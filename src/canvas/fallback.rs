//! Letters that the embedded fonts lack, such as Chinese ones, from the system's fonts.

use std::collections::BTreeMap;
use std::sync::{LazyLock, Mutex, PoisonError};

use ab_glyph::{Font, FontRef, Outline};
use fontdb::Database;

/// Read only once such a letter is met.
static SYSTEM: LazyLock<Database> = LazyLock::new(|| {
    let mut database = Database::new();
    database.load_system_fonts();
    database
});
static LETTERS: Mutex<Letters> = Mutex::new(Letters { found: BTreeMap::new(), faces: Vec::new() });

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

struct Letters {
    found: BTreeMap<char, Option<Letter>>,
    /// Those that have served. They are tried first, so that a word keeps to one face.
    faces: Vec<fontdb::ID>,
}

pub fn find(character: char) -> Option<Letter> {
    if character.is_control() {
        return None;
    }
    let Letters { found, faces } = &mut *LETTERS.lock().unwrap_or_else(PoisonError::into_inner);
    let search = || {
        let mut all = faces.iter().copied().chain(SYSTEM.faces().map(|face| face.id));
        let (face, letter) = all.find_map(|face| Some((face, read(face, character)?)))?;
        if !faces.contains(&face) {
            faces.push(face);
        }
        Some(letter)
    };
    found.entry(character).or_insert_with(search).clone()
}

fn read(face: fontdb::ID, character: char) -> Option<Letter> {
    SYSTEM.with_face_data(face, |data, index| {
        let font = FontRef::try_from_slice_and_index(data, index).ok()?;
        (font.glyph_id(character).0 != 0).then(|| Letter::of(&font, character))
    })?
}

pub fn units_per_em(font: &FontRef) -> f32 {
    font.units_per_em().unwrap_or(2048.0)
}
