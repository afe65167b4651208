//! `carom bench`: times the rasterizer.

use std::fs::File;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::builder::{ArgPredicate, PathBufValueParser, TypedValueParser};
use clap::{ValueEnum, value_parser};
use indicatif::{ProgressBar, ProgressStyle};

use super::bench_window::BenchWindow;
use super::staging::Staging;
use super::{Global, Size, write_json};
use crate::app::TextureFilter;
use crate::bench::{
    self, Baseline, Benchmark, DEFAULT_BALLS, Measurement, Plan, Report, SceneName, Screen,
    Subject, TimedRenderer, Timedemo, Turntable,
};
use crate::files::{self, printable};
use crate::import::model::is_model;
use crate::levels::Quality;
use crate::raster::{Image, Options};
use crate::replay::Replay;
use crate::store::Output;

const PLOT: Output = Output {
    noun: "plot",
    endings: &["svg"],
    signatures: &[br#"<svg width="1100" height="900" viewBox="#],
};
const SCENE_FRAMES: usize = 200;
const MAX_FRAMES: i64 = 100_000;
const MAX_BALLS: i64 = 100_000;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The scenes (see --list), models or replay files to time [default: all scenes]
    #[arg(value_name = "SCENE|FILE", value_parser = PathBufValueParser::new().try_map(Source::named))]
    sources: Vec<Source>,

    /// Name and describe the scenes, and time nothing
    #[arg(long)]
    list: bool,

    /// The frame's size, or a list such as 720p,1080p
    #[arg(long, value_name = "WxH", value_delimiter = ',', default_value = "1920x1080")]
    size: Vec<Size>,

    /// Time this many frames [default: 200 of a scene or a model, and 60 for each second of a replay]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=MAX_FRAMES))]
    frames: Option<u32>,

    /// Draw this many frames first
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = value_parser!(u32).range(0..=MAX_FRAMES))]
    warm_up: u32,

    /// Put this many balls in `dense`
    #[arg(long, value_name = "N", default_value_t = DEFAULT_BALLS as u32, value_parser = value_parser!(u32).range(0..=MAX_BALLS))]
    count: u32,

    /// How textures are sampled
    #[arg(long, value_enum, default_value_t)]
    filter: TextureFilter,

    /// The quality at which replays and --material are drawn, or a list such as original,low,high;
    /// with --material the default is high
    #[arg(long, value_enum, value_delimiter = ',', default_value = "original")]
    #[arg(default_value_if("material", ArgPredicate::IsPresent, "high"))]
    quality: Vec<Quality>,

    /// Light every pixel, with no grid
    #[arg(long)]
    exact: bool,

    /// Show each frame in a window, and time that too
    #[arg(long)]
    window: bool,

    /// Print the results as JSON
    #[arg(long)]
    json: bool,

    /// Print every frame's time as CSV
    #[arg(long, conflicts_with_all = ["json", "baseline"])]
    csv: bool,

    /// Also draw the frame times and the scaling by threads
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<PathBuf>,

    /// Compare with the --json output of an earlier run
    #[arg(long, value_name = "FILE.json")]
    baseline: Option<PathBuf>,

    #[command(flatten)]
    staging: Staging,
}

/// What is to be timed.
#[derive(Clone, Debug)]
enum Source {
    Scene(SceneName),
    Replay(PathBuf),
    Model(PathBuf),
}

/// The same, with each file's name in the report and its contents.
enum Loaded {
    Scene(SceneName),
    Replay(String, Box<Timedemo>),
    Model(String, Box<Turntable>),
}

impl Source {
    /// A bare word that names no file is taken for a mistyped scene.
    fn named(name: PathBuf) -> Result<Self, String> {
        if let Some(scene) = name.to_str().and_then(|name| SceneName::from_str(name, false).ok()) {
            return Ok(Self::Scene(scene));
        }
        if is_model(&name) {
            return Ok(Self::Model(name));
        }
        if name.is_file() || name.extension().is_some() || name.components().count() > 1 {
            return Ok(Self::Replay(name));
        }
        let scenes: Vec<_> = SceneName::value_variants().iter().map(ToString::to_string).collect();
        Err(format!("give a model, a replay file or one of {}", scenes.join(", ")))
    }

    fn load(&self, staging: &Staging) -> Result<Loaded> {
        match self {
            Self::Scene(scene) => Ok(Loaded::Scene(*scene)),
            Self::Model(path) => {
                let name = format!("{}{}", path.display(), staging.spelled());
                let mut exhibit = staging.exhibit(Some(path))?;
                let materials =
                    Quality::value_variants().iter().map(|&it| exhibit.load_material(it));
                let materials = materials.collect::<Result<_>>()?;
                let turntable = Turntable::new(staging.stage(&mut exhibit)?, materials);
                Ok(Loaded::Model(name, turntable.into()))
            }
            Self::Replay(path) => {
                let name = path.display().to_string();
                let timedemo = Timedemo::new(Replay::load(path)?).with_context(|| name.clone())?;
                Ok(Loaded::Replay(name, timedemo.into()))
            }
        }
    }
}

impl Loaded {
    /// Only the game's own scenes and material files have qualities.
    fn qualities<'a>(&self, args: &'a Args) -> &'a [Quality] {
        match self {
            Self::Replay(..) => &args.quality,
            Self::Model(..) if args.staging.material.is_some() => &args.quality,
            _ => &[Quality::Original],
        }
    }

    fn plan(&self, args: &Args) -> Plan {
        let frames = args.frames.map(|frames| frames as usize).unwrap_or(match self {
            Self::Scene(_) | Self::Model(..) => SCENE_FRAMES,
            Self::Replay(_, timedemo) => timedemo.frames(),
        });
        Plan { warm_up: args.warm_up as usize, frames }
    }
}

pub fn run(args: &Args, global: &Global) -> Result<()> {
    if args.list {
        return list();
    }
    // Whatever can be refused is refused before the long wait.
    let backends = global.backends()?;
    let baseline = args.baseline.as_deref().map(Baseline::read).transpose()?;
    let sources = load(args)?;
    if let Some(path) = &args.plot {
        PLOT.check(path)?;
        let opened = File::options().append(true).create(true).open(path);
        opened.with_context(|| PLOT.cannot_write(path))?;
    }

    // Zero leaves the choice to rayon.
    let threads = if global.threads.is_empty() { &[0] } else { &global.threads[..] };
    let options = Options::default().with_filter(args.filter.into()).with_exact(args.exact);
    let mut setups = Vec::new();
    for backend in backends {
        setups.extend(threads.iter().map(|&count| (count.into(), options.with_backend(backend))));
    }
    let mut results = measure(args, sources, &setups)?;
    if let Some(baseline) = baseline {
        compare(&mut results, &baseline);
    }
    let report = Report::new(results);
    let printed = print(args, &report);
    if let Some(path) = &args.plot {
        PLOT.write(path, bench::plot(&report)?.as_bytes())?;
    }
    printed
}

fn list() -> Result<()> {
    for scene in SceneName::value_variants().iter().filter_map(ValueEnum::to_possible_value) {
        let help = scene.get_help().map(ToString::to_string).unwrap_or_default();
        writeln!(io::stdout(), "{:<10}{help}", scene.get_name())?;
    }
    Ok(())
}

fn load(args: &Args) -> Result<Vec<Loaded>> {
    if !args.sources.iter().any(|source| matches!(source, Source::Model(_))) {
        args.staging.refuse()?;
    }
    if args.sources.is_empty() {
        return Ok(SceneName::value_variants().iter().copied().map(Loaded::Scene).collect());
    }
    args.sources.iter().map(|source| source.load(&args.staging)).collect()
}

/// Times each source at each size and quality, with each of the `setups`: threads and options.
fn measure(
    args: &Args,
    sources: Vec<Loaded>,
    setups: &[(usize, Options)],
) -> Result<Vec<Measurement>> {
    let plans = sources.iter().map(|source| (source.plan(args), source.qualities(args).len()));
    let frames: usize = plans.map(|(plan, times)| (plan.warm_up + plan.frames) * times).sum();
    let runs = args.size.len() * setups.len();
    let progress = ProgressBar::new((runs * frames) as u64)
        .with_style(ProgressStyle::with_template("{msg:20} {wide_bar} {percent:>3}%")?)
        .with_finish(indicatif::ProgressFinish::AndClear);
    let mut results = Vec::new();
    for mut source in sources {
        let (plan, qualities) = (source.plan(args), source.qualities(args));
        for &size in &args.size {
            let sides = [size.width, size.height];
            let (name, subject): (_, &mut dyn Subject) = match &mut source {
                Loaded::Scene(scene) => {
                    let balls = args.count as usize;
                    (scene.with_balls(balls), &mut Benchmark::new(*scene, sides, balls))
                }
                Loaded::Replay(name, timedemo) => (name.clone(), &mut **timedemo),
                Loaded::Model(name, turntable) => (name.clone(), turntable.fit(sides)),
            };
            progress.set_message(printable(format_args!("{name} {size}")));
            let screen: &mut dyn Screen = match args.window {
                true => &mut BenchWindow::open(size)?,
                false => &mut Image::new(size.width, size.height),
            };
            let mut renderers = Vec::new();
            for &quality in qualities {
                for &(threads, options) in setups {
                    let timed = TimedRenderer::new(threads, options, quality);
                    renderers.push(timed.context("cannot start the drawing threads")?);
                }
            }
            let advance = |frames| progress.inc(frames as u64);
            bench::time_interleaved(subject, &mut renderers, screen, plan, advance)?;
            results.extend(renderers.iter().map(|it| Measurement::new(name.clone(), sides, it)));
        }
    }
    Ok(results)
}

fn compare(results: &mut [Measurement], baseline: &Baseline) {
    for result in results {
        (result.baseline_median_ms, result.baseline_ran_on) = baseline.median_for(result).unzip();
        if result.baseline_median_ms.is_none() {
            let warning =
                format!("the baseline has no run of {} with these options", result.label());
            files::report("warning", warning);
        }
    }
}

fn print(args: &Args, report: &Report) -> Result<()> {
    let mut out = io::stdout().lock();
    if args.json {
        write_json(&mut out, report)?;
    } else {
        out.write_all(if args.csv { bench::csv(report) } else { bench::table(report) }.as_bytes())?;
    }
    let noisy = report.results.iter().filter(|result| result.noisy).count();
    if noisy > 0 {
        let (all, mark) = (report.results.len(), if args.json || args.csv { "" } else { " (*)" });
        eprintln!(
            "warning: {noisy} of {all} results{mark} were noisy; close other programs and run again"
        );
    }
    if cfg!(debug_assertions) {
        eprintln!("warning: this is a debug build; time one made with --release");
    }
    Ok(())
}
