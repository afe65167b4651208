//! `carom check`: finds the mistakes in files that a person wrote.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Error, Result, anyhow, bail, ensure};

use super::loading::Loading;
use super::solve::Solving;
use crate::app::SettingsFile;
use crate::files::{Files, has_extension, printable, report};
use crate::import::model::is_model;
use crate::import::picture;
use crate::import::{Cache, LoadOptions};
use crate::levels::{FileKind, LoadedLevel, Pack, Selection, review_material, review_weapons};
use crate::replay::Replay;
use crate::sound::Recording;
use crate::view::CameraPath;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Levels, packs, weapons, materials, models, pictures, sounds, camera paths or settings; or
    /// anything that --level takes
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,

    #[command(flatten)]
    solving: Solving,

    #[command(flatten)]
    loading: Loading,
}

/// What is right with one thing, or all that is wrong with it.
type Verdict = Result<String, Vec<Error>>;

/// Prints each verdict as it is reached, and counts them.
#[derive(Default)]
struct Report {
    checked: usize,
    failed: usize,
}

pub fn run(args: &Args) -> Result<()> {
    let mut report = Report::default();
    for path in &args.files {
        let name = path.display().to_string();
        match open(path, args.loading) {
            Ok(Subject::Ours(level)) => report.add(&name, judge(&name, *level, &args.solving))?,
            Ok(Subject::Pack(pack)) => report.add_pack(&name, &pack, &args.solving)?,
            Ok(Subject::Other(verdict)) => report.add(&name, verdict)?,
            Err(error) => report.add(&name, Err(vec![error]))?,
        }
    }
    let Report { checked, failed } = report;
    ensure!(failed == 0, "{failed} of {checked} failed the check");
    Ok(())
}

impl Report {
    fn add(&mut self, name: &str, verdict: Verdict) -> io::Result<()> {
        self.checked += 1;
        match verdict {
            Ok(praise) => writeln!(io::stdout(), "{}: ok, {praise}", printable(name))?,
            Err(mistakes) => {
                self.failed += 1;
                mistakes.iter().for_each(|mistake| report("error", format_args!("{mistake:#}")));
            }
        }
        Ok(())
    }

    fn add_pack(&mut self, name: &str, pack: &Pack, solving: &Solving) -> io::Result<()> {
        if let Some(credit) = pack.credit() {
            writeln!(io::stdout(), "{}", printable(format_args!("{name}: the pack {credit}")))?;
        }
        warn(name, &pack.warnings());
        for (index, path) in pack.levels.iter().enumerate() {
            let name = pack.files().name_of(path);
            let verdict = pack.review(index).and_then(|(level, warnings)| {
                warn(&name, &warnings);
                judge(&name, level, solving)
            });
            self.add(&name, verdict)?;
        }
        Ok(())
    }
}

fn warn(name: &str, warnings: &[String]) {
    warnings.iter().for_each(|warning| report("warning", format_args!("{name}: {warning}")));
}

enum Subject {
    Ours(Box<LoadedLevel>),
    /// Or a lone level.
    Pack(Box<Pack>),
    /// Anything with no level in it, which has been checked already.
    Other(Verdict),
}

fn open(path: &Path, loading: Loading) -> Result<Subject> {
    let (name, (files, inner)) = (path.display().to_string(), Files::around(path));
    let passed = |kind: &str| Ok(Subject::Other(Ok(kind.into())));
    match Selection::built_in(path)? {
        Some(Selection::Levels(ours, _)) => {
            return Ok(Subject::Ours(ours.levels()[0].clone().into()));
        }
        Some(Selection::Race(_)) => return passed("a race"),
        None => {}
    }
    let is_any_of = |kinds: &[&str]| kinds.iter().any(|kind| has_extension(path, kind));
    if is_model(path) {
        let load = |options: &LoadOptions| Cache::default().model_with(&files, &inner, options);
        warn(&name, loading.run(&inner, LoadOptions::default(), load)?.notices());
        return passed("a model");
    } else if is_any_of(&picture::EXTENSIONS) {
        let decode = |file: Vec<u8>| picture::decode(&file, picture::KEPT_SIDE);
        picture::read(&files, &inner).and_then(decode).context(name)?;
        return passed("a picture");
    } else if is_any_of(&["wav", "ogg", "mp3", "flac"]) {
        let checked = files.read(&inner, Recording::MAX_MEGABYTES).and_then(Recording::check);
        checked.with_context(|| format!("cannot play {name}"))?;
        return passed("a sound");
    } else if is_any_of(CameraPath::OUTPUT.endings) {
        CameraPath::load(path)?;
        return passed("a camera path");
    }
    let pack = Pack::open(path)?;
    let Some(document) = pack.lone() else { return Ok(Subject::Pack(pack.into())) };
    let (kind, checked) = match FileKind::of(&inner, document) {
        FileKind::Level => return Ok(Subject::Pack(pack.into())),
        FileKind::Manifest => {
            let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
            return open(&folder.unwrap_or(Path::new(".")).join(""), loading);
        }
        FileKind::Weapons => ("weapons", review_weapons(document).map(drop)),
        FileKind::Material if document.value_of("data").is_some() => {
            bail!("{name}: it is one of the game's saved files, which `carom status` checks")
        }
        FileKind::Material => ("a material", review_material(&files, document)),
        FileKind::Settings => {
            let mistakes =
                Vec::from_iter(SettingsFile::mistakes(path)?.into_iter().map(Error::msg));
            ("settings", if mistakes.is_empty() { Ok(()) } else { Err(mistakes) })
        }
    };
    let named = |all: Vec<Error>| all.into_iter().map(|it| it.context(name.clone())).collect();
    Ok(Subject::Other(checked.map(|()| kind.into()).map_err(named)))
}

fn judge(name: &str, level: LoadedLevel, solving: &Solving) -> Verdict {
    let by_line = |error: Error| {
        error.to_string().lines().map(|it| anyhow!("{name}: {}", it.trim())).collect()
    };
    let author = Replay::verify_author(&level.level, &level.looks);
    let author = author.map_err(|error| vec![error.context(name.to_owned())])?;
    let author = author.map(|seconds| format!("; the author's run wins in {seconds:.2} s"));
    solving.judge(level).map(|praise| praise + &author.unwrap_or_default()).map_err(by_line)
}
