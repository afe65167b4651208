//! A camera path as text, as `docs/formats.md` describes it.

use std::path::Path;

use anyhow::{Context, Result};
use glam::DVec3;
use serde::Deserialize;

use super::path::{CameraPath, PathKey};
use super::sight::Sight;
use crate::check::{Checked, Diagnostic, Quantity, check_each, within};
use crate::files::Document;
use crate::store::{self, Output};

const VERSION: u32 = 1;
const FIRST_LINE: &str = "// Carom camera path";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PathFile {
    #[serde(rename = "version")]
    _version: u32,
    keys: Vec<Key>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Key {
    time: f32,
    eye: (f64, f64, f64),
    look_at: (f64, f64, f64),
    fov: Option<f32>,
}

impl CameraPath {
    pub const OUTPUT: Output =
        Output { noun: "camera path", endings: &["path"], signatures: &[FIRST_LINE.as_bytes()] };

    pub fn load(path: &Path) -> Result<Self> {
        let read = || {
            let file = store::open(path)?.context("there is no such file")?;
            Document::new(&store::read_bytes(file, Document::MAX_MEGABYTES)?)?
                .read(VERSION, checked)
        };
        read().with_context(|| format!("cannot load the camera path {}", path.display()))
    }

    pub fn save(&self, path: &Path) -> Result<()> {
        let point = |it: DVec3| format!("({:?}, {:?}, {:?})", it.x, it.y, it.z);
        let line = |&PathKey { time, sight: Sight { eye, look_at, fov } }: &PathKey| {
            let (eye, look_at) = (point(eye), point(look_at));
            format!("    (time: {time:?}, eye: {eye}, look_at: {look_at}, fov: {fov:?}),\n")
        };
        let keys = String::from_iter(self.keys.iter().map(line));
        let text = format!("{FIRST_LINE}\n(version: {VERSION}, keys: [\n{keys}])\n");
        Self::OUTPUT.write(path, text.as_bytes())
    }
}

fn checked(file: PathFile) -> Checked<CameraPath> {
    let mut keys: Vec<PathKey> = Vec::new();
    check_each("keys", "key", &file.keys, CameraPath::MAX_KEYS, |key| {
        keys.push(key.after(keys.last())?);
        Ok(())
    })?;
    if keys.is_empty() {
        return Err(Diagnostic::new("a path needs at least one key").at("keys").into());
    }
    Ok(CameraPath { keys })
}

impl Key {
    fn after(&self, before: Option<&PathKey>) -> Checked<PathKey> {
        let fov = self.fov.unwrap_or(before.map_or(Sight::USUAL_FOV, |it| it.sight.fov));
        let sight = Sight { eye: self.eye.into(), look_at: self.look_at.into(), fov };
        within("time", self.time, 0.0..=CameraPath::MAX_SECONDS)?;
        within("fov", fov, Sight::FOVS)?;
        for (field, point) in [("eye", sight.eye), ("look_at", sight.look_at)] {
            for part in point.to_array() {
                within(Quantity::of("a coordinate of ", field), part, Sight::COORDINATES)?;
            }
        }
        if before.is_some_and(|before| before.time >= self.time) {
            return Err(Diagnostic::new("it is no later than the key before").at("time").into());
        }
        if sight.eye == sight.look_at {
            return Err(Diagnostic::new("eye and look_at are the same point").at("look_at").into());
        }
        Ok(PathKey { time: self.time, sight })
    }
}
