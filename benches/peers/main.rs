//! Draws scenes or models with Carom and with its peers, in turns, and compares time and picture.
//!
//! `cargo bench --bench peers -- --help` lists the options.

mod egl;
mod euc_peer;
mod llvmpipe;
mod subject;

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use carom::internals::bench::{SceneName, Series, TimedRenderer, cpu_name, psnr};
use carom::internals::cli::{Size, Staging};
use carom::internals::import::picture::encode;
use carom::internals::levels::Quality;
use carom::raster::{Backend, Image, Options, Scene};
use clap::Parser;

use euc_peer::Euc;
use llvmpipe::{Llvmpipe, Mipmaps};
use subject::{Source, Subject};

/// The moments of a run at which pictures are compared.
const COMPARED: [f32; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];
const FRAMES_A_ROUND: usize = 5;
/// A pixel is an outlier if a channel is off by more than this many levels.
const FAR_OFF: u8 = 32;
/// The most that a model's picture may have, in percent.
const MAX_OUTLIERS: f64 = 0.1;

/// Carom against Mesa's llvmpipe and euc, on the same scenes.
#[derive(Parser)]
struct Args {
    /// The scenes, or glTF or OBJ files, to draw [default: all scenes but race, which has no twin]
    #[arg(value_name = "SCENE", value_parser = Source::parse)]
    sources: Vec<Source>,

    /// The frame's size, or a list such as 720p,1080p
    #[arg(long, value_name = "WxH", value_delimiter = ',', default_value = "1920x1080")]
    size: Vec<Size>,

    /// The threads of Carom and of llvmpipe
    #[arg(long, default_value_t = 2, value_parser = clap::value_parser!(u8).range(1..=32))]
    threads: u8,

    /// The turns that each renderer gets, of five frames each; 0 only compares the pictures
    #[arg(long, default_value_t = 12)]
    rounds: u8,

    /// Leave out euc, which is slow
    #[arg(long)]
    no_euc: bool,

    /// Save each renderer's middle frame in this folder
    #[arg(long, value_name = "DIR")]
    pictures: Option<PathBuf>,

    #[command(flatten)]
    staging: Staging,

    /// Cargo passes this.
    #[arg(long, hide = true)]
    bench: bool,
}

/// Something that draws scenes.
trait Peer {
    /// Returns once this frame is finished, or the one before if it runs a frame ahead.
    fn draw(&mut self, scene: &Scene);

    /// Returns once it is idle.
    fn finish(&mut self) {}

    /// The latest frame, from the top row down.
    fn pixels(&mut self) -> Vec<u32>;
}

struct Carom(TimedRenderer, Image);

impl Peer for Carom {
    fn draw(&mut self, scene: &Scene) {
        let Self(TimedRenderer { pool, renderer, .. }, image) = self;
        pool.install(|| renderer.draw(scene, &mut image.frame()));
    }

    fn pixels(&mut self) -> Vec<u32> {
        self.1.pixels().to_vec()
    }
}

struct Entrant<'a> {
    name: String,
    peer: Box<dyn Peer + 'a>,
    times: Vec<Duration>,
    worst_psnr: f64,
    /// In percent of the pixels.
    most_outliers: f64,
}

fn main() -> Result<()> {
    let args = Args::parse();
    // SAFETY: no other thread has started.
    unsafe { std::env::set_var("LP_NUM_THREADS", args.threads.to_string()) };
    let context = egl::Context::new()?;
    println!("{}; {}", cpu_name(), context.name);
    let sources = if args.sources.is_empty() { Source::twinned() } else { args.sources.clone() };
    let mut unlike = Vec::new();
    for &size in &args.size {
        for source in &sources {
            let title = format!("{} {size}", source.name());
            if !compete(&args, &context, source, size, &title).with_context(|| source.name())? {
                unlike.push(title);
            }
        }
    }
    println!(
        "\nratio: the median time of llvmpipe's quickest way over this one's.\n\
         PSNR, and pixels more than {FAR_OFF} levels off: against the first row, the worst of {} frames.",
        COMPARED.len()
    );
    ensure!(unlike.is_empty(), "pictures differ too much from llvmpipe's: {}", unlike.join(", "));
    Ok(())
}

/// Prints one table, and returns whether the pictures are alike.
fn compete(
    args: &Args,
    context: &egl::Context,
    source: &Source,
    size: Size,
    title: &str,
) -> Result<bool> {
    let mut subject = source.load(size, &args.staging)?;
    let mut entrants = entrants(args, context, source, subject.at(0.0), size)?;
    // This also warms up every renderer.
    compare_pictures(&mut subject, &mut entrants);
    if matches!(source, Source::Scene(SceneName::Lights)) {
        // llvmpipe compiles a shader for each new count of lights, which must not be timed.
        take_turns(&mut subject, &mut entrants[..llvmpipe::WAYS], args.rounds.into());
        entrants.iter_mut().for_each(|entrant| entrant.times.clear());
    }
    take_turns(&mut subject, &mut entrants, args.rounds.into());
    print(title, &entrants);
    if let Some(folder) = &args.pictures {
        save_pictures(folder, title, subject.at(0.5), size, &mut entrants)?;
    }
    let mut mipmapped = entrants.iter().filter(|entrant| !entrant.name.starts_with("euc"));
    Ok(mipmapped.all(|entrant| is_alike(source, entrant)))
}

fn is_alike(source: &Source, entrant: &Entrant) -> bool {
    use SceneName::{Classic, Dense, Lit, Overdraw};
    match source {
        Source::Scene(Classic | Lit | Dense | Overdraw) => entrant.worst_psnr >= 42.0,
        Source::Scene(_) => entrant.worst_psnr >= 38.0,
        Source::Model(_) => entrant.worst_psnr >= 40.0 && entrant.most_outliers < MAX_OUTLIERS,
    }
}

/// llvmpipe in each of its ways, and then the others.
fn entrants<'a>(
    args: &Args,
    context: &'a egl::Context,
    source: &Source,
    scene: &Scene,
    size: Size,
) -> Result<Vec<Entrant<'a>>> {
    let entrant = |name: &str, threads, peer| {
        let name = format!("{name}, {threads} thread{}", if threads == 1 { "" } else { "s" });
        Entrant { name, peer, times: Vec::new(), worst_psnr: f64::INFINITY, most_outliers: 0.0 }
    };
    let (threads, is_model) = (usize::from(args.threads), matches!(source, Source::Model(_)));
    let is_gltf = is_model || matches!(source, Source::Scene(SceneName::Atrium));
    let mipmaps = if is_gltf { Mipmaps::Carom } else { Mipmaps::OpenGl };
    let mut entrants = Vec::new();
    for way in Llvmpipe::new(&context.gl, scene, size, mipmaps)?.ways() {
        entrants.push(entrant(&way.name(), threads, Box::new(way)));
    }
    let mut ways =
        vec![(Options::default(), threads), (Options::default().with_exact(true), threads)];
    ways.extend(
        Backend::named("ssse3").map(|backend| (Options::default().with_backend(backend), 1)),
    );
    for (options, threads) in ways {
        let name = format!(
            "carom {}{}",
            options.backend.name(),
            if options.exact { " --exact" } else { "" }
        );
        let renderer = TimedRenderer::new(threads, options, Quality::Original)?;
        let carom = Carom(renderer, Image::new(size.width, size.height));
        entrants.push(entrant(&name, threads, Box::new(carom)));
    }
    if !args.no_euc && !is_model && Euc::can_draw(scene) {
        entrants.push(entrant("euc, no mipmaps", 1, Box::new(Euc::new(scene, size))));
    }
    Ok(entrants)
}

fn compare_pictures(subject: &mut Subject, entrants: &mut [Entrant]) {
    for progress in COMPARED {
        let mut first = None;
        for entrant in entrants.iter_mut() {
            entrant.peer.draw(subject.at(progress));
            let pixels = entrant.peer.pixels();
            let reference = first.get_or_insert_with(|| pixels.clone());
            entrant.worst_psnr = entrant.worst_psnr.min(psnr(reference, &pixels));
            entrant.most_outliers = entrant.most_outliers.max(outliers(reference, &pixels));
        }
    }
}

/// In percent.
fn outliers(one: &[u32], other: &[u32]) -> f64 {
    let is_off = |(a, b): &(&u32, &u32)| {
        (0..3).any(|channel| a.to_le_bytes()[channel].abs_diff(b.to_le_bytes()[channel]) > FAR_OFF)
    };
    100.0 * one.iter().zip(other).filter(is_off).count() as f64 / one.len() as f64
}

fn save_pictures(
    folder: &Path,
    title: &str,
    scene: &Scene,
    size: Size,
    entrants: &mut [Entrant],
) -> Result<()> {
    for entrant in entrants {
        entrant.peer.draw(scene);
        let pixels = entrant.peer.pixels();
        let image = Image::from_fn(size.width, size.height, |x, y| pixels[y * size.width + x]);
        let path = folder.join(format!("{title} {}.png", entrant.name));
        std::fs::write(&path, encode(&image, &path)?)?;
    }
    Ok(())
}

/// Each turn starts with a frame that is not timed, so that one who runs ahead is under way.
fn take_turns(subject: &mut Subject, entrants: &mut [Entrant], rounds: usize) {
    let progress = |frame: usize| (frame as f32 + 0.5) / (rounds * FRAMES_A_ROUND) as f32;
    for round in 0..rounds {
        for entrant in entrants.iter_mut() {
            entrant.peer.draw(subject.at(progress(round * FRAMES_A_ROUND)));
            for frame in round * FRAMES_A_ROUND..(round + 1) * FRAMES_A_ROUND {
                let scene = subject.at(progress(frame));
                let started = Instant::now();
                entrant.peer.draw(scene);
                entrant.times.push(started.elapsed());
            }
            entrant.peer.finish();
        }
    }
}

fn print(title: &str, entrants: &[Entrant]) {
    let median = |entrant: &Entrant| {
        (!entrant.times.is_empty()).then(|| Series::new(entrant.times.clone()).median())
    };
    let figure = |value: Option<f64>, decimals: usize| {
        value
            .filter(|value| value.is_finite())
            .map_or("-".into(), |value| format!("{value:.decimals$}"))
    };
    let llvmpipe = entrants[..llvmpipe::WAYS].iter().filter_map(median).reduce(f64::min);
    println!("\n{title:<46}{:>10}{:>8}{:>9}{:>8}", "median ms", "ratio", "PSNR dB", "% off");
    for entrant in entrants {
        let ratio = llvmpipe.zip(median(entrant)).map(|(llvmpipe, own)| llvmpipe / own);
        let (time, ratio, psnr) =
            (figure(median(entrant), 2), figure(ratio, 2), figure(Some(entrant.worst_psnr), 1));
        println!(
            "  {:<44}{time:>10}{ratio:>8}{psnr:>9}{:>8.3}",
            entrant.name, entrant.most_outliers
        );
    }
}
