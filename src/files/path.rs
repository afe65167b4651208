//! Paths as lists of names, the same on every system.

use std::path::Path;

use anyhow::{Result, ensure};
use unicode_normalization::UnicodeNormalization;

/// Extensions that people take for one another.
const FAMILIES: [&[&str]; 4] = [
    &["ron", "txt", "rtf"],
    &["png", "jpg", "jpeg", "bmp", "tga", "webp"],
    &["gltf", "glb", "obj", "fbx"],
    &["wav", "ogg", "mp3", "flac"],
];

/// The names in one folder, each sorted.
#[derive(Debug, Default)]
pub struct Listing {
    pub files: Vec<String>,
    pub folders: Vec<String>,
}

/// Where `path` leads from `start`, unless that is above the top.
pub fn follow(start: &[String], path: &str) -> Result<Vec<String>> {
    let outside = || format!("the path \"{path}\" leads outside its folder");
    // A colon starts a drive, a URL or one of Windows's hidden streams.
    ensure!(!path.starts_with(['/', '\\']) && !path.contains(':'), outside());
    let mut parts = start.to_vec();
    for name in names(path) {
        match name {
            ".." => ensure!(parts.pop().is_some(), outside()),
            _ => parts.push(name.into()),
        }
    }
    Ok(parts)
}

/// Where `path` leads from `start`, wherever that is.
pub fn follow_anywhere(start: &[String], path: &str) -> Vec<String> {
    let mut parts = if path.starts_with('/') { vec!["/".into()] } else { start.to_vec() };
    // Windows takes `C:` alone for that drive's working folder.
    let rooted = |name: &str| if name.ends_with(':') { format!("{name}/") } else { name.into() };
    parts.extend(names(path).map(rooted));
    parts
}

/// Whether two names differ at most in case, and in whether accents are characters of their own, as
/// macOS has them.
pub fn alike(one: &str, other: &str) -> bool {
    fold(one).eq(fold(other))
}

/// The same for all names that are [`alike`].
pub fn folded(name: &str) -> String {
    fold(name).collect()
}

fn fold(name: &str) -> impl Iterator<Item = char> {
    name.nfd().flat_map(char::to_lowercase)
}

/// The one of `names` that someone who wrote `wanted` may have meant: the same but for a slip, or
/// with another ending, as where Windows hides the true one.
pub fn meant<'a>(wanted: &str, names: &'a [String]) -> Option<&'a String> {
    let wanted = folded(wanted.trim());
    let (stem, extension) = wanted.rsplit_once('.').filter(|_| wanted.len() < 256)?;
    let family = FAMILIES.into_iter().find(|it| it.contains(&extension)).unwrap_or_default();
    let score = |name: &'a String| {
        let other = folded(name);
        let likeness = match other.strip_prefix(&wanted) {
            Some(_) => 1.0,
            None => strsim::normalized_damerau_levenshtein(&wanted, &other),
        };
        let is_namesake =
            other.rsplit_once('.').is_some_and(|it| it.0 == stem && family.contains(&it.1));
        (likeness >= 0.85 || is_namesake).then_some((likeness, name))
    };
    let scored = names.iter().take(1000).filter_map(score);
    scored.max_by(|one, other| one.0.total_cmp(&other.0)).map(|(_, name)| name)
}

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|it| it.eq_ignore_ascii_case(extension))
}

/// A key to sort names by, in which case is ignored and numbers count by their values.
#[cfg(feature = "game")]
pub fn natural_order(name: &str) -> String {
    let runs = name.as_bytes().chunk_by(|one, next| one.is_ascii_digit() == next.is_ascii_digit());
    let padded = |run: &[u8]| match (String::from_utf8_lossy(run), run[0].is_ascii_digit()) {
        (digits, true) => format!("{digits:0>20}"),
        (words, false) => words.to_lowercase(),
    };
    runs.map(padded).collect()
}

fn names(path: &str) -> impl Iterator<Item = &str> {
    path.split(['/', '\\']).filter(|name| !matches!(*name, "" | "."))
}
