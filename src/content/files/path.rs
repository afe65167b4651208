//! Paths as lists of names, the same on every system.

use anyhow::{Result, ensure};
use unicode_normalization::UnicodeNormalization;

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
pub fn roam(start: &[String], path: &str) -> Vec<String> {
    let mut parts = if path.starts_with('/') { vec!["/".into()] } else { start.to_vec() };
    // Windows takes `C:` alone for that drive's working folder.
    let rooted = |name: &str| if name.ends_with(':') { format!("{name}/") } else { name.into() };
    parts.extend(names(path).map(rooted));
    parts
}

/// Whether two names differ at most in case, and in whether accents are characters of their own, as
/// macOS has them.
pub fn alike(one: &str, other: &str) -> bool {
    one.nfd().flat_map(char::to_lowercase).eq(other.nfd().flat_map(char::to_lowercase))
}

fn names(path: &str) -> impl Iterator<Item = &str> {
    path.split(['/', '\\']).filter(|name| !matches!(*name, "" | "."))
}
