//! Paints the pictures of level lists, one at a time on a thread of its own, and keeps them on disk.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread::{self, JoinHandle};

use rayon::ThreadPoolBuilder;

use crate::import::picture;
use crate::levels::LoadedLevel;
use crate::raster::Image;
use crate::store;
use crate::view::{Thumbnail, paint_thumbnail};

const MAX_MEGABYTES: u64 = 1;

#[derive(Debug)]
pub struct Thumbnails {
    folder: PathBuf,
    painting: Option<JoinHandle<()>>,
}

impl Thumbnails {
    pub(super) fn new(folder: PathBuf) -> Self {
        Self { folder, painting: None }
    }

    /// Starts on the first of those on show that has no picture yet, unless it is busy. So the work
    /// ends soon after the player has left the list.
    pub fn paint<'a>(&mut self, mut shown: impl Iterator<Item = &'a Arc<Thumbnail>>) {
        let Some(thumbnail) = shown.find(|it| self.painting.is_none() && !it.is_settled()) else {
            return;
        };
        let (thumbnail, folder) = (thumbnail.clone(), self.folder.clone());
        let work = move || {
            let settle = || thumbnail.settle(|level| fetch(level, &folder));
            // The game's own threads are for its frames.
            match ThreadPoolBuilder::new().num_threads(1).build() {
                Ok(pool) => pool.install(settle),
                Err(_) => settle(),
            }
        };
        self.painting = thread::Builder::new().name("thumbnail".into()).spawn(work).ok();
    }

    /// Whether one has been finished since this was last asked.
    pub fn has_news(&mut self) -> bool {
        self.painting.take_if(|thread| thread.is_finished()).is_some()
    }
}

/// The picture that is in `folder`, or else a new one. A file that cannot be read or written is
/// no loss, so nothing is said of it.
fn fetch(loaded: &LoadedLevel, folder: &Path) -> Image {
    let checksum = |text: ron::Result<String>| crc32fast::hash(text.unwrap_or_default().as_bytes());
    let LoadedLevel { level, looks } = loaded;
    let prefix = format!("{:08x}-", checksum(ron::to_string(&(&looks.name, &looks.origin))));
    let contents = checksum(ron::to_string(&(level, looks, env!("CARGO_PKG_VERSION"))));
    let path = folder.join(format!("{prefix}{contents:08x}.png"));
    if let Some(image) = read(&path) {
        return image;
    }
    let image = paint_thumbnail(loaded);
    // Those of the level's earlier versions. Levels with no name cannot be told apart.
    let entries = folder.read_dir().into_iter().flatten().flatten();
    for old in entries.filter(|it| it.file_name().to_string_lossy().starts_with(&prefix)) {
        if !looks.name.is_empty() {
            fs::remove_file(old.path()).ok();
        }
    }
    if let Ok(bytes) = picture::encode(&image, &path) {
        store::replace(&path, &bytes).ok();
    }
    image
}

fn read(path: &Path) -> Option<Image> {
    let bytes = store::read_bytes(store::open(path).ok()??, MAX_MEGABYTES).ok()?;
    let image = picture::decode(&bytes, Thumbnail::SIZE[0]).ok()?;
    ([image.width(), image.height()] == Thumbnail::SIZE).then_some(image)
}
