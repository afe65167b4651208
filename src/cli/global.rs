//! The options that every command takes.

use std::path::PathBuf;
use std::sync::Once;

use anyhow::{Context, Result};
use directories::ProjectDirs;

use super::parse::misuse;
use crate::raster::Backend;

const MAX_THREADS: i64 = 256;

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Options for every command")]
pub struct Global {
    /// Keep saved games in this folder instead of the user's data folder
    #[arg(long, global = true, value_name = "DIR")]
    pub data_dir: Option<PathBuf>,

    /// Draw with this many threads; `bench` takes a list [default: one for each core]
    #[arg(long, global = true, value_name = "N", value_delimiter = ',')]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=MAX_THREADS))]
    pub threads: Vec<u16>,

    /// Draw with these vector instructions; `bench` takes a list
    #[arg(long, global = true, value_name = "SET", value_delimiter = ',', default_value = "auto")]
    #[arg(value_parser = ["auto", "avx2", "ssse3", "neon", "portable"])]
    pub simd: Vec<String>,
}

impl Global {
    /// The folder of the saved game and the scores. It may not exist yet.
    pub fn data_dir(&self) -> Result<PathBuf> {
        let users = || Some(ProjectDirs::from("", "", "Carom")?.data_dir().to_owned());
        (self.data_dir.clone().or_else(users))
            .context("there is no home folder to keep saves in; name a folder with --data-dir")
    }

    /// Every back end that was asked for; at least one.
    pub fn backends(&self) -> Result<Vec<Backend>> {
        let find = |name: &String| match name.as_str() {
            "auto" => Ok(Backend::default()),
            _ => Backend::named(name).with_context(|| {
                let names: Vec<_> = Backend::available().into_iter().map(Backend::name).collect();
                format!("this processor cannot run {name}; it can run {}", names.join(", "))
            }),
        };
        self.simd.iter().map(find).collect()
    }

    /// Starts rayon's threads and returns the back end, for a command that draws in only one way.
    /// It must come before any picture is loaded, and may be called again.
    pub fn prepare_drawing(&self) -> Result<Backend> {
        static THREADS: Once = Once::new();
        if self.threads.len() > 1 || self.simd.len() > 1 {
            return Err(misuse("only `carom bench` takes a list for --threads or --simd"));
        }
        // Zero leaves the choice to rayon.
        let threads = self.threads.first().map_or(0, |&threads| usize::from(threads));
        let mut started = Ok(());
        THREADS.call_once(|| {
            started = rayon::ThreadPoolBuilder::new().num_threads(threads).build_global()
        });
        started.context("cannot start the drawing threads")?;
        Ok(self.backends()?[0])
    }
}
