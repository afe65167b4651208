//! Tells the kinds of RON file apart, which all have one extension.

use crate::files::Document;

pub(super) const MANIFEST: &str = "pack.ron";
const SETTINGS: &str = "settings.ron";
const LEVEL_FIELDS: [&str; 6] = ["time_limit", "start", "targets", "solids", "room", "name"];
const MATERIAL_FIELDS: [&str; 8] = [
    "texture",
    "diffuse",
    "techniques",
    "passes",
    "specular",
    "emissive",
    "lighting",
    "reflection",
];

/// What a RON file holds, going by its name and its fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    Level,
    Manifest,
    Weapons,
    Material,
    Settings,
}

impl FileKind {
    pub fn of(path: &str, document: &Document) -> Self {
        let guess = || match document.value_of("version") {
            Some("1") => Self::Material,
            // It is likely to be a broken one.
            _ => Self::Level,
        };
        Self::evident(path, document).unwrap_or_else(guess)
    }

    /// `None` if there is nothing to go by but the version.
    pub(super) fn evident(path: &str, document: &Document) -> Option<Self> {
        let name = path.rsplit(['/', '\\']).next().unwrap_or(path);
        let has = |fields: &[&str]| document.fields().any(|(field, _)| fields.contains(&field));
        match name {
            _ if name.eq_ignore_ascii_case(MANIFEST) => Some(Self::Manifest),
            _ if has(&LEVEL_FIELDS) => Some(Self::Level),
            _ if has(&["weapons"]) => Some(Self::Weapons),
            _ if has(&MATERIAL_FIELDS) => Some(Self::Material),
            _ if name.eq_ignore_ascii_case(SETTINGS) => Some(Self::Settings),
            _ => None,
        }
    }
}
