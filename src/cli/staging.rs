//! The options with which `view`, `render` and `bench` show a model.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use glam::{DVec3, Vec2};

use super::loading::Loading;
use super::parse::{self, misuse};
use crate::app::Exhibit;
use crate::check::unknown;
use crate::files::report;
use crate::import::{LoadOptions, Model};
use crate::view::{CameraPath, Playing, Rig, Showcase, Sight};

#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Options for a model")]
pub struct Staging {
    /// Put this material file on the whole model, or on plain shapes if there is none
    #[arg(long, value_name = "FILE.ron")]
    pub material: Option<PathBuf>,

    /// Play this clip: its name, its number from 1, `all` or `none` [default: the first, or all if they move different things]
    #[arg(long, value_name = "CLIP")]
    clip: Option<String>,

    /// Look through the model's own camera of this number, from 1
    #[arg(long, value_name = "N", conflicts_with_all = ["orbit", "zoom"])]
    camera: Option<usize>,

    /// Look from this many radians to the right of the model's front, and above it
    #[arg(long, value_name = "RIGHT,UP", value_parser = parse::angles, allow_hyphen_values = true)]
    orbit: Option<Vec2>,

    /// Stand this many times nearer than where the whole model is seen
    #[arg(long, value_name = "TIMES", value_parser = parse::zoom)]
    zoom: Option<f32>,

    /// Stand at this point, in the coordinates of the model's file
    #[arg(long, value_name = "X,Y,Z", value_parser = parse::place, allow_hyphen_values = true)]
    #[arg(conflicts_with_all = ["orbit", "zoom"])]
    eye: Option<DVec3>,

    /// Look at this point [default: the model's middle]
    #[arg(long, value_name = "X,Y,Z", value_parser = parse::place, allow_hyphen_values = true)]
    look_at: Option<DVec3>,

    /// See this many degrees from the top of the picture to the bottom [default: 60 with --eye]
    #[arg(long, value_name = "DEGREES", value_parser = parse::fov)]
    fov: Option<f32>,

    /// Move the eye along this camera path, which R records in the viewer
    #[arg(long, value_name = "FILE", conflicts_with_all = ["camera", "orbit", "zoom", "eye", "look_at"])]
    path: Option<PathBuf>,

    /// How the model is lit [default: studio; plain for bench, and with --material]
    #[arg(long, value_enum)]
    light: Option<Rig>,

    /// Let the model cast shadows on itself
    #[arg(long)]
    shadows: bool,

    #[command(flatten)]
    loading: Loading,
}

impl Staging {
    /// The model at `path`, and the material. Neither is loaded yet.
    pub fn exhibit(&self, path: Option<&Path>) -> Result<Exhibit> {
        Exhibit::new(path, self.material.as_deref())
    }

    /// Loads the exhibit's model, but not its material, and warns of what will not be shown.
    pub fn stage(&self, exhibit: &mut Exhibit) -> Result<Showcase> {
        self.stage_with(exhibit, LoadOptions::default())
    }

    /// The same, with more `options` than those of the command line.
    pub fn stage_with(&self, exhibit: &mut Exhibit, options: LoadOptions) -> Result<Showcase> {
        let is_blind = self.eye.is_some() && self.eye == self.look_at;
        ensure!(!is_blind, misuse("--eye and --look-at are the same point"));
        let path = self.load_path()?;
        let model =
            self.loading.run(&exhibit.title(), options, |it| exhibit.load_model_with(it))?;
        for notice in model.notices() {
            report("warning", format_args!("{}: {notice}", exhibit.title()));
        }
        self.arrange(model, path).with_context(|| exhibit.model_name())
    }

    pub fn load_path(&self) -> Result<Option<Arc<CameraPath>>> {
        self.path.as_deref().map(|file| CameraPath::load(file).map(Arc::new)).transpose()
    }

    /// Whether `file` is the camera path.
    pub fn follows(&self, file: &Path) -> bool {
        let path = self.path.as_ref().and_then(|path| path.canonicalize().ok());
        path.is_some() && path == file.canonicalize().ok()
    }

    /// Shows `model` as the options say. `path` is from [`Self::load_path`].
    pub fn arrange(&self, model: Arc<Model>, path: Option<Arc<CameraPath>>) -> Result<Showcase> {
        let mut showcase = Showcase::new(model.clone());
        if let Some(name) = &self.clip {
            showcase.playing = find_clip(&model, name)?;
            showcase.centre();
        }
        if let Some(number) = self.camera {
            let count = model.viewpoints().len();
            ensure!(
                (1..=count).contains(&number),
                "there is no camera {number}: the model has {count}"
            );
            showcase.viewpoint = Some(number - 1);
        }
        showcase.path = path;
        showcase.set_fov(self.fov);
        self.place_eye(&mut showcase)?;
        showcase.orbit.angles = self.orbit.unwrap_or(showcase.orbit.angles);
        showcase.orbit.zoom_by(self.zoom.unwrap_or(1.0));
        (showcase.rig, showcase.has_shadows) = (self.light.unwrap_or(Rig::Plain), self.shadows);
        ensure!(
            showcase.rig != Rig::File || showcase.has_own_lights(),
            "--light file: the model has no lights"
        );
        Ok(showcase)
    }

    /// What `--eye` and `--look-at` leave open comes from the camera, or else from the model.
    fn place_eye(&self, showcase: &mut Showcase) -> Result<()> {
        let own = showcase.viewpoint.map(|_| showcase.sight_at(0.0));
        let look_at = self.look_at.unwrap_or(showcase.middle());
        let eye = match (self.eye, self.look_at, own) {
            (Some(eye), ..) => eye,
            (None, Some(_), Some(own)) => own.eye,
            (None, Some(point), None) => {
                showcase.orbit_round(point);
                return Ok(());
            }
            (None, None, _) => return Ok(()),
        };
        ensure!(eye != look_at, "the eye is at the point that it looks at; give another --look-at");
        let fov = self.fov.or(own.map(|it| it.fov)).unwrap_or(Sight::USUAL_FOV);
        showcase.sight = Some(Sight { eye, look_at, fov });
        Ok(())
    }

    /// The light for a picture that is looked at, and not timed. A material file is lit as in a level.
    pub fn rig_for_showing(&self) -> Rig {
        self.light.unwrap_or(if self.material.is_some() { Rig::Plain } else { Rig::Studio })
    }

    /// For a command that shows no model, it is a usage error to have given any of these.
    pub fn refuse(&self) -> Result<()> {
        let given = self.spelled();
        ensure!(given.is_empty(), misuse(format!("`{}` needs a model", given.trim_start())));
        Ok(())
    }

    /// The same as [`Self::spelled`], but with each file's fingerprint in place of its path.
    pub fn spelled_by_content(&self) -> Result<String> {
        let mut unnamed = self.clone();
        for path in [&mut unnamed.material, &mut unnamed.path].into_iter().flatten() {
            *path = crate::bench::fingerprint(std::slice::from_ref(path))?.into();
        }
        Ok(unnamed.spelled())
    }

    /// The options that were given, each with a space before it.
    pub fn spelled(&self) -> String {
        let options = [
            self.material.as_ref().map(|path| format!(" --material {}", path.display())),
            self.clip.as_ref().map(|clip| format!(" --clip {clip}")),
            self.camera.map(|camera| format!(" --camera {camera}")),
            self.orbit.map(|angles| format!(" --orbit={},{}", angles.x, angles.y)),
            self.zoom.map(|zoom| format!(" --zoom {zoom}")),
            self.eye.map(|it| format!(" --eye={},{},{}", it.x, it.y, it.z)),
            self.look_at.map(|it| format!(" --look-at={},{},{}", it.x, it.y, it.z)),
            self.fov.map(|fov| format!(" --fov {fov}")),
            self.path.as_ref().map(|path| format!(" --path {}", path.display())),
            self.light.map(|rig| format!(" --light {}", rig.name())),
            self.shadows.then(|| " --shadows".into()),
            self.loading.max_texture.map(|side| format!(" --max-texture {side}")),
        ];
        options.into_iter().flatten().collect()
    }
}

fn find_clip(model: &Model, name: &str) -> Result<Playing> {
    let numbered = name.parse().ok().filter(|number| (1..=model.clips().len()).contains(number));
    match (model.clip_named(name).or(numbered.map(|number| number - 1)), name) {
        (Some(index), _) => Ok(Playing::Clip(index)),
        (None, "all") => Ok(Playing::All),
        (None, "none") => Ok(Playing::Nothing),
        (None, _) => {
            Err(unknown("clip", name, model.clips().iter().map(|it| it.name.as_str())).into())
        }
    }
}
