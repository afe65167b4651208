//! Draws the benchmark scenes with Carom and with its peers, in turns, and compares time and picture.
//!
//! `cargo bench --bench peers -- --help` lists the options.

mod egl;
mod euc_peer;
mod llvmpipe;

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use carom::internals::bench::{
    Benchmark, Contender, DEFAULT_BALLS, SceneName, Series, cpu_name, psnr,
};
use carom::internals::cli::Size;
use carom::internals::content::write_png;
use carom::raster::{Backend, Image, Options, Scene};
use clap::{Parser, ValueEnum};

use euc_peer::Euc;
use llvmpipe::Llvmpipe;

/// The moments of a run at which pictures are compared.
const COMPARED: [f32; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];
const FRAMES_A_ROUND: usize = 5;

/// Carom against Mesa's llvmpipe and euc, on the same scenes.
#[derive(Parser)]
struct Args {
    /// The scenes to draw [default: all but race, which has no twin]
    #[arg(value_name = "SCENE", value_enum)]
    scenes: Vec<SceneName>,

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

    /// Cargo passes this.
    #[arg(long, hide = true)]
    bench: bool,
}

/// Something that draws scenes.
trait Peer {
    /// Returns once the frame is finished.
    fn draw(&mut self, scene: &Scene);

    /// The latest frame, from the top row down.
    fn pixels(&mut self) -> Vec<u32>;
}

struct Carom(Contender, Image);

impl Peer for Carom {
    fn draw(&mut self, scene: &Scene) {
        let Self(Contender { pool, renderer, .. }, image) = self;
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
}

fn main() -> Result<()> {
    let args = Args::parse();
    // SAFETY: no other thread has started.
    unsafe { std::env::set_var("LP_NUM_THREADS", args.threads.to_string()) };
    let context = egl::Context::new()?;
    println!("{}; {}", cpu_name(), context.name);
    let twinned = SceneName::value_variants().iter().filter(|&&name| name != SceneName::Race);
    let twinned: Vec<_> = twinned.copied().collect();
    let mut unlike = Vec::new();
    for &size in &args.size {
        for &name in if args.scenes.is_empty() { &twinned } else { &args.scenes } {
            let mut benchmark = Benchmark::new(name, [size.width, size.height], DEFAULT_BALLS);
            let mut entrants = entrants(&args, &context, benchmark.at(0.0), size)?;
            // This also warms up every renderer.
            compare_pictures(&mut benchmark, &mut entrants);
            if name == SceneName::Lights {
                // llvmpipe compiles a shader for each new count of lights, which must not be timed.
                take_turns(&mut benchmark, &mut entrants[..1], args.rounds.into());
                entrants[0].times.clear();
            }
            take_turns(&mut benchmark, &mut entrants, args.rounds.into());
            print(&format!("{name} {size}"), &entrants);
            if let Some(folder) = &args.pictures {
                save_pictures(folder, name, benchmark.at(0.5), size, &mut entrants)?;
            }
            let mut ours = entrants.iter().filter(|entrant| entrant.name.starts_with("carom"));
            if ours.any(|entrant| entrant.worst_psnr < least_psnr(name)) {
                unlike.push(format!("{name} {size} is under {} dB", least_psnr(name)));
            }
        }
    }
    println!(
        "\nratio: llvmpipe's median time over this one's. PSNR: against llvmpipe, the worst of {} frames.",
        COMPARED.len()
    );
    ensure!(unlike.is_empty(), "pictures differ from llvmpipe's: {}", unlike.join(", "));
    Ok(())
}

/// How close Carom's pictures must be to llvmpipe's, in decibels.
fn least_psnr(name: SceneName) -> f64 {
    match name {
        SceneName::Classic | SceneName::Lit | SceneName::Dense | SceneName::Overdraw => 42.0,
        _ => 38.0,
    }
}

/// llvmpipe, and then the others.
fn entrants<'a>(
    args: &Args,
    context: &'a egl::Context,
    scene: &Scene,
    size: Size,
) -> Result<Vec<Entrant<'a>>> {
    let entrant = |name: &str, threads, peer| {
        let name = format!("{name}, {threads} thread{}", if threads == 1 { "" } else { "s" });
        Entrant { name, peer, times: Vec::new(), worst_psnr: f64::INFINITY }
    };
    let threads = usize::from(args.threads);
    let mut entrants =
        vec![entrant("llvmpipe", threads, Box::new(Llvmpipe::new(&context.gl, scene, size)?))];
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
        let carom = Carom(Contender::new(threads, options)?, Image::new(size.width, size.height));
        entrants.push(entrant(&name, threads, Box::new(carom)));
    }
    if !args.no_euc && Euc::can_draw(scene) {
        entrants.push(entrant("euc, no mipmaps", 1, Box::new(Euc::new(scene, size))));
    }
    Ok(entrants)
}

fn compare_pictures(benchmark: &mut Benchmark, entrants: &mut [Entrant]) {
    for progress in COMPARED {
        let mut first = None;
        for entrant in entrants.iter_mut() {
            entrant.peer.draw(benchmark.at(progress));
            let pixels = entrant.peer.pixels();
            let reference = first.get_or_insert_with(|| pixels.clone());
            entrant.worst_psnr = entrant.worst_psnr.min(psnr(reference, &pixels));
        }
    }
}

fn save_pictures(
    folder: &Path,
    name: SceneName,
    scene: &Scene,
    size: Size,
    entrants: &mut [Entrant],
) -> Result<()> {
    for entrant in entrants {
        entrant.peer.draw(scene);
        let pixels = entrant.peer.pixels();
        let image = Image::from_fn(size.width, size.height, |x, y| pixels[y * size.width + x]);
        write_png(&image, &folder.join(format!("{name} {size} {}.png", entrant.name)))?;
    }
    Ok(())
}

fn take_turns(benchmark: &mut Benchmark, entrants: &mut [Entrant], rounds: usize) {
    for round in 0..rounds {
        for entrant in entrants.iter_mut() {
            for frame in round * FRAMES_A_ROUND..(round + 1) * FRAMES_A_ROUND {
                let scene = benchmark.at((frame as f32 + 0.5) / (rounds * FRAMES_A_ROUND) as f32);
                let started = Instant::now();
                entrant.peer.draw(scene);
                entrant.times.push(started.elapsed());
            }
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
    println!("\n{title:<34}{:>10}{:>8}{:>9}", "median ms", "ratio", "PSNR dB");
    for entrant in entrants {
        let ratio = median(&entrants[0]).zip(median(entrant)).map(|(llvmpipe, own)| llvmpipe / own);
        let (time, ratio, psnr) =
            (figure(median(entrant), 2), figure(ratio, 2), figure(Some(entrant.worst_psnr), 1));
        println!("  {:<32}{time:>10}{ratio:>8}{psnr:>9}", entrant.name);
    }
}
