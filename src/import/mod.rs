//! Loads glTF 2.0, GLB and Wavefront OBJ files for [`raster`](crate::raster) to draw. It needs the
//! Cargo feature `import`.
//!
//! [`load`] gives a [`Model`], which never changes and can be shared. A [`Figure`] is that model in a
//! pose. It adds instances to a scene, and gives the model's cameras and lights.
//!
//! ```
//! use carom::import::{self, Figure};
//! use carom::raster::glam::{Affine3A, Vec3};
//! use carom::raster::{Camera, Image, Renderer, Scene};
//!
//! let model = import::load("assets/levels/campaign/props/oak.gltf")?;
//! for clip in model.clips() {
//!     println!("{} lasts {} s", clip.name, clip.seconds());
//! }
//!
//! let mut figure = Figure::new(model);
//! figure.play(0, 1.5);
//! let [low, high] = figure.bounds().expect("it has triangles");
//! let middle = low.midpoint(high);
//! let outside = Camera::looking_at(middle - Vec3::Z * low.distance(high), middle);
//!
//! let camera = figure.camera(0).unwrap_or(outside);
//! let mut scene = Scene::default().with_camera(camera).with_ambient(Vec3::ONE);
//! figure.append(Affine3A::IDENTITY, &mut scene);
//!
//! let mut image = Image::new(320, 240);
//! Renderer::default().draw(&scene, &mut image.frame());
//! assert_ne!(image.pixel(160, 120), image.pixel(0, 0));
//! # Ok::<(), import::Error>(())
//! ```
//!
//! For each later frame, clear the scene's instances, pose the figure and append it again. That soon
//! stops allocating. [`LoadOptions`] shrinks textures and reports progress.
//!
//! # Files from strangers
//!
//! A broken file gives an [`Error`], and never a panic. What a file claims is held against limits
//! before memory is spent on it, though a model within them may take several gigabytes. No file
//! outside the model's folder is read. What is left out of a model that loads is in
//! [`Model::notices`].

pub(crate) mod cache;
mod load;
pub(crate) mod model;
pub(crate) mod picture;

pub(crate) use cache::{Cache, TextureStyle};
pub use load::{Error, load, load_bytes};
pub use model::{Clip, Figure, LoadOptions, Model, Progress, Shot, Stage, Viewpoint};
