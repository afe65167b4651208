//! Files that are in no folder on disk: in memory, or in a zip.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::io::Read;

use anyhow::Result;

#[cfg(feature = "game")]
use super::archive::Zipped;
use super::path::{self, Listing};

#[derive(Debug)]
pub enum Contents {
    Bytes(Vec<u8>),
    #[cfg(feature = "game")]
    Zipped(Zipped),
}

#[derive(Debug)]
pub struct Bundle {
    /// What messages show as its folder.
    pub name: String,
    files: BTreeMap<String, Contents>,
    /// The true paths, by their folded ones.
    spellings: HashMap<String, String>,
}

impl Bundle {
    /// A file whose path leads outside is left out.
    pub fn new(name: String, files: impl Iterator<Item = (String, Contents)>) -> Self {
        let tidy = |(at, file): (String, _)| Some((path::follow(&[], &at).ok()?.join("/"), file));
        let files: BTreeMap<String, _> = files.filter_map(tidy).collect();
        // Of paths that are alike, the first stands.
        let spellings = files.keys().rev().map(|it| (path::folded(it), it.clone())).collect();
        Self { name, files, spellings }
    }

    /// `parts` as the bundle spells them, if they lead to a file.
    pub fn find(&self, parts: &[String]) -> Option<Vec<String>> {
        let wanted = parts.join("/");
        let exact = self.files.contains_key(&wanted).then_some(&wanted);
        let known = exact.or_else(|| self.spellings.get(&path::folded(&wanted)))?;
        Some(known.split('/').map(String::from).collect())
    }

    /// `parts` come from [`Self::find`], as they do for [`Self::read_with`].
    pub fn size(&self, parts: &[String]) -> u64 {
        match &self.files[&parts.join("/")] {
            Contents::Bytes(bytes) => bytes.len() as u64,
            #[cfg(feature = "game")]
            Contents::Zipped(zipped) => zipped.size,
        }
    }

    pub fn read_with<T>(
        &self,
        parts: &[String],
        read: impl FnOnce(&mut dyn Read) -> Result<T>,
    ) -> Result<T> {
        match &self.files[&parts.join("/")] {
            Contents::Bytes(bytes) => read(&mut bytes.as_slice()),
            #[cfg(feature = "game")]
            Contents::Zipped(zipped) => zipped.read_with(read),
        }
    }

    pub fn list(&self, parts: &[String]) -> Listing {
        let (mut files, mut folders) = (Vec::new(), BTreeSet::new());
        for file in self.files.keys() {
            let mut names = file.split('/');
            if parts.iter().all(|part| names.next().is_some_and(|it| path::alike(it, part))) {
                match (names.next(), names.next()) {
                    (Some(name), None) => files.push(name.into()),
                    (name, _) => folders.extend(name.map(String::from)),
                }
            }
        }
        Listing { files, folders: folders.into_iter().collect() }
    }
}
