//! The ways in for users of the library.

use std::path::Path;
use std::sync::Arc;
use std::{fmt, io};

use super::{Cache, LoadOptions, Model};
use crate::files::{Files, printable};

/// Why a model was not loaded. It is shown as one line that names the file and the cause.
#[derive(Clone)]
pub struct Error {
    message: String,
    io_kind: Option<io::ErrorKind>,
}

/// Loads the model at `path`, as OBJ if its name ends in `.obj`, and otherwise as glTF or GLB. The
/// files that it names must be in its folder or below; see [`LoadOptions::load_within`].
pub fn load(path: impl AsRef<Path>) -> Result<Arc<Model>, Error> {
    LoadOptions::default().load(path)
}

/// Loads a GLB or glTF that is in memory and names no other file.
pub fn load_bytes(bytes: impl Into<Vec<u8>>) -> Result<Arc<Model>, Error> {
    LoadOptions::default().load_bytes(bytes)
}

impl LoadOptions {
    /// As [`load`], with these options.
    pub fn load(&self, path: impl AsRef<Path>) -> Result<Arc<Model>, Error> {
        let path = path.as_ref();
        // The caller chose this link, so it may lead anywhere.
        let target = path.is_symlink().then(|| path.canonicalize().ok()).flatten();
        let path = target.as_deref().unwrap_or(path);
        self.load_within(path.parent().unwrap_or(path), path.file_name().unwrap_or_default())
    }

    /// Loads the model at `path` in `folder`. It may name any file in that folder or below, such as
    /// `../textures/wood.png`, but no path or link leads out of it.
    pub fn load_within(
        &self,
        folder: impl AsRef<Path>,
        path: impl AsRef<Path>,
    ) -> Result<Arc<Model>, Error> {
        let (folder, path) = (folder.as_ref(), path.as_ref());
        let loaded =
            Cache::default().model_with(&Files::folder(folder), &path.to_string_lossy(), self);
        loaded.map_err(|error| Error {
            message: printable(format_args!("{error:#}")),
            io_kind: folder
                .join(path)
                .metadata()
                .err()
                .or(error.downcast().ok())
                .map(|it| it.kind()),
        })
    }

    /// As [`load_bytes`], with these options.
    pub fn load_bytes(&self, bytes: impl Into<Vec<u8>>) -> Result<Arc<Model>, Error> {
        let files = Files::in_memory("memory", [("model".into(), bytes.into())]);
        let loaded = Cache::default().model_with(&files, "model", self);
        loaded
            .map_err(|error| Error { message: printable(format_args!("{error:#}")), io_kind: None })
    }
}

impl Error {
    /// What the system said, if the model's own file is missing or a file could not be read. It is
    /// `None` for a fault in the model.
    pub fn io_kind(&self) -> Option<io::ErrorKind> {
        self.io_kind
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.message)
    }
}

/// The same line, since this is what `main` prints of an error that it returns.
impl fmt::Debug for Error {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.message)
    }
}

impl std::error::Error for Error {}
