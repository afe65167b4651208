//! `carom bench`: times the rasterizer.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use clap::builder::{ArgPredicate, PathBufValueParser, TypedValueParser};
use clap::{ValueEnum, value_parser};

use super::bench_runs::{Job, Repeats, Timed, measure};
use super::parse::misuse;
use super::staging::Staging;
use super::{Global, Size, compare, write_json};
use crate::app::TextureFilter;
use crate::bench::{
    self, DEFAULT_BALLS, Origin, PLOT_START, Plan, Report, SUITE, SceneName, Suite, Timedemo,
    Turntable,
};
use crate::files;
use crate::import::model::is_model;
use crate::levels::Quality;
use crate::raster::Options;
use crate::replay::Replay;
use crate::store::Output;

const PLOT: Output = Output {
    noun: "plot",
    endings: &["svg"],
    // The second is that of the first release.
    signatures: &[PLOT_START.as_bytes(), br#"<svg width="1100" height="900" viewBox="#],
};
const SCENE_FRAMES: usize = 200;
const MAX_FRAMES: i64 = 100_000;
const MAX_RUNS: i64 = 1000;
/// Enough to tell the noise, even if two of them are disturbed.
const GATE_RUNS: u32 = 10;
const MAX_BALLS: i64 = 100_000;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The scenes (see --list), models or replay files to time [default: all scenes]
    #[arg(value_name = "SCENE|FILE", value_parser = PathBufValueParser::new().try_map(Source::named))]
    sources: Vec<Source>,

    /// Name and describe the scenes, and time nothing
    #[arg(long)]
    list: bool,

    /// Time a fixed suite for half a minute, and print a score for one thread and for all
    #[arg(long, conflicts_with_all = ["sources", "list", "size", "frames", "warm_up", "count", "filter", "quality", "exact", "window"])]
    score: bool,

    /// Repeat everything this many times, which gives intervals [default: 1; 10 with --fail-slower]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=MAX_RUNS))]
    runs: Option<u32>,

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

    /// Exit with 1 if a result is slower than the baseline by more than this and more than the noise, or if nothing matches
    #[arg(long, value_name = "PERCENT", requires = "baseline", conflicts_with_all = ["csv", "list"])]
    #[arg(value_parser = compare::percent, allow_negative_numbers = true)]
    fail_slower: Option<f64>,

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

    fn load(&self, args: &Args) -> Result<Job> {
        let (timed, origin) = match self {
            Self::Scene(scene) => {
                let balls = args.count as usize;
                let name = scene.with_balls(balls);
                (Timed::Scene(*scene, balls), Origin { name, ..Origin::default() })
            }
            Self::Model(path) => load_model(path, &args.staging)?,
            Self::Replay(path) => load_replay(path)?,
        };
        // Only the game's own scenes and material files have qualities.
        let (frames, has_qualities) = match &timed {
            Timed::Scene(..) => (SCENE_FRAMES, false),
            Timed::Model(_) => (SCENE_FRAMES, args.staging.material.is_some()),
            Timed::Replay(timedemo) => (timedemo.frames(), true),
        };
        let frames = args.frames.map_or(frames, |frames| frames as usize);
        let (plan, sizes) = match args.score {
            true => (SUITE.plan, vec![Size { width: SUITE.size[0], height: SUITE.size[1] }]),
            false => (Plan { warm_up: args.warm_up as usize, frames }, args.size.clone()),
        };
        let qualities = if has_qualities { args.quality.clone() } else { vec![Quality::Original] };
        Ok(Job { timed, origin, plan, sizes, qualities })
    }
}

fn load_model(path: &Path, staging: &Staging) -> Result<(Timed, Origin)> {
    let started = Instant::now();
    let mut exhibit = staging.exhibit(Some(path))?;
    let materials = Quality::value_variants().iter().map(|&it| exhibit.load_material(it));
    let materials = materials.collect::<Result<_>>()?;
    let turntable = Turntable::new(staging.stage(&mut exhibit)?, materials);
    let load_time = Some(started.elapsed());
    let name = format!("{}{}", path.display(), staging.spelled());
    let content = bench::fingerprint(&exhibit.files())? + &staging.spelled_by_content()?;
    Ok((Timed::Model(turntable.into()), Origin { name, content: Some(content), load_time }))
}

fn load_replay(path: &Path) -> Result<(Timed, Origin)> {
    let (started, name) = (Instant::now(), path.display().to_string());
    let timedemo = Timedemo::new(Replay::load(path)?).with_context(|| name.clone())?;
    let load_time = Some(started.elapsed());
    let content = Some(bench::fingerprint(&[path.into()])?);
    Ok((Timed::Replay(timedemo.into()), Origin { name, content, load_time }))
}

pub fn run(args: &Args, global: &Global) -> Result<()> {
    if args.list {
        return list();
    }
    // Whatever can be refused is refused before the long wait.
    let setups = setups(args, global)?;
    let read = |path: &Path| {
        Report::read(path).with_context(|| format!("cannot use the baseline {}", path.display()))
    };
    let baseline = args.baseline.as_deref().map(read).transpose()?;
    let jobs = load(args)?;
    if let Some(path) = &args.plot {
        PLOT.check(path)?;
        let opened = File::options().append(true).create(true).open(path);
        opened.with_context(|| PLOT.cannot_write(path))?;
    }

    let gate = baseline.as_ref().zip(args.fail_slower);
    let is_suspect =
        |results| gate.is_some_and(|(then, percent)| bench::seems_slower(results, then, percent));
    let mut report = Report::new(measure(jobs, &setups, repeats(args), args.window, is_suspect)?);
    if args.score {
        report = report.with_score(setups[setups.len() - 1].0);
    }
    let warnings = baseline.as_ref().map(|baseline| bench::compare(&mut report, baseline));
    let printed = print(args, &report, baseline.as_ref());
    warn_of_noise(&report);
    if let Some(path) = &args.plot {
        PLOT.write(path, bench::plot(&report)?.as_bytes())?;
    }
    compare::conclude(&report, warnings.unwrap_or_default(), args.fail_slower).and(printed)
}

/// The threads and options of each way of drawing.
fn setups(args: &Args, global: &Global) -> Result<Vec<(usize, Options)>> {
    let mut threads: Vec<_> = global.threads.iter().map(|&count| usize::from(count)).collect();
    if args.score {
        ensure!(threads.is_empty(), misuse("--score chooses its own --threads: one, and all"));
        ensure!(global.simd.len() == 1, misuse("--score takes only one --simd"));
        threads = vec![1, bench::logical_cores()];
        threads.dedup();
    } else if threads.is_empty() {
        // Zero leaves the choice to rayon.
        threads.push(0);
    }
    let options = Options::default().with_filter(args.filter.into()).with_exact(args.exact);
    let mut setups = Vec::new();
    for backend in global.backends()? {
        setups.extend(threads.iter().map(|&count| (count, options.with_backend(backend))));
    }
    Ok(setups)
}

fn repeats(args: &Args) -> Repeats {
    if args.score && args.runs.is_none() {
        return Repeats { runs: Suite::FEWEST_RUNS, duration: Some(Suite::DURATION) };
    }
    let default = if args.fail_slower.is_some() { GATE_RUNS } else { 1 };
    Repeats { runs: args.runs.unwrap_or(default) as usize, duration: None }
}

fn list() -> Result<()> {
    for scene in SceneName::value_variants().iter().filter_map(ValueEnum::to_possible_value) {
        let help = scene.get_help().map(ToString::to_string).unwrap_or_default();
        writeln!(io::stdout(), "{:<10}{help}", scene.get_name())?;
    }
    Ok(())
}

fn load(args: &Args) -> Result<Vec<Job>> {
    if !args.sources.iter().any(|source| matches!(source, Source::Model(_))) {
        args.staging.refuse()?;
    }
    if args.sources.is_empty() {
        let scenes = if args.score { SUITE.scenes } else { SceneName::value_variants() };
        return scenes.iter().map(|&scene| Source::Scene(scene).load(args)).collect();
    }
    args.sources.iter().map(|source| source.load(args)).collect()
}

fn print(args: &Args, report: &Report, baseline: Option<&Report>) -> Result<()> {
    let mut out = io::stdout().lock();
    if args.json {
        return write_json(&mut out, report);
    }
    let text = if args.csv { bench::csv(report) } else { bench::table(report, baseline) };
    Ok(out.write_all(text.as_bytes())?)
}

fn warn_of_noise(Report { results, .. }: &Report) {
    let warn = |text: &str| files::report("warning", text);
    let (all, noisy) = (results.len(), results.iter().filter(|result| result.noisy).count());
    if noisy > 0 {
        warn(&format!("{noisy} of {all} results were noisy; close other programs and run again"));
    }
    let contended = results.iter().filter(|result| result.contended);
    if let Some(worst) = contended.clone().max_by(|a, b| a.contention.total_cmp(&b.contention)) {
        let (count, lost) = (contended.count(), 100.0 * worst.contention);
        let rival = match worst.stolen_share > worst.contention / 2.0 {
            true => "the hypervisor",
            false => "other programs",
        };
        warn(&format!("{count} of {all} results were contended: {rival} took up to {lost:.0}%"));
    }
    if cfg!(debug_assertions) {
        warn("this is a debug build; time one made with --release");
    }
}
