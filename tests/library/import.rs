//! `carom::import`.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use carom::import::{self, Error, Figure, LoadOptions, Model, Stage};
use carom::raster::Scene;
use carom::raster::glam::{Affine3A, Vec3, vec3};

const TRIANGLE: &str = "v 0 0 0\nv 2 0 0\nv 0 1 3\nf 1 2 3\n";

/// A new folder that holds `files`.
fn folder(name: &str, files: &[(&str, &str)]) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("library").join(name);
    fs::remove_dir_all(&folder).ok();
    fs::create_dir_all(folder.join("models")).unwrap();
    files.iter().for_each(|(path, text)| fs::write(folder.join(path), text).unwrap());
    folder
}

fn color(model: Arc<Model>) -> Vec3 {
    Figure::new(model).append(Affine3A::IDENTITY, &mut Scene::default())[0].material.diffuse
}

#[test]
fn a_file_becomes_instances_within_known_bounds() {
    let model = import::load(folder("plain", &[("m.obj", TRIANGLE)]).join("m.obj")).unwrap();
    let figure = Figure::new(model);
    assert_eq!(figure.append(Affine3A::IDENTITY, &mut Scene::default()).len(), 1);
    assert_eq!(figure.bounds(), Some([vec3(0.0, 0.0, -3.0), vec3(2.0, 1.0, 0.0)]));
}

#[test]
fn bytes_load_as_their_file_does() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/levels/campaign/props/oak.gltf");
    let loaded = [import::load(path), import::load_bytes(fs::read(path).unwrap())];
    let [one, other] = loaded.map(|it| Vec::from_iter(Figure::new(it.unwrap()).triangles()));
    assert!(!one.is_empty() && one == other);
    assert!(import::load_bytes("").unwrap_err().to_string().ends_with("the file is empty"));
}

#[test]
fn a_model_reads_only_within_its_folder_or_the_one_that_is_given() {
    let obj = format!("mtllib ../m.mtl\nusemtl red\n{TRIANGLE}");
    let top = folder("within", &[("models/m.obj", &obj), ("m.mtl", "newmtl red\nKd 1 0 0")]);
    let confined = import::load(top.join("models/m.obj")).unwrap();
    assert!(confined.notices()[0].contains("leads outside its folder"));
    assert_ne!(color(confined), Vec3::X);
    assert_eq!(color(LoadOptions::default().load_within(&top, "models/m.obj").unwrap()), Vec3::X);
}

#[cfg(unix)]
#[test]
fn the_model_itself_may_be_a_link() {
    let top = folder("link", &[("m.obj", TRIANGLE)]);
    std::os::unix::fs::symlink("../m.obj", top.join("models/link.obj")).unwrap();
    assert_eq!(import::load(top.join("models/link.obj")).unwrap().triangle_count(), 1);
}

#[test]
fn an_error_names_the_file_and_the_cause() {
    fn can_cross_threads<T: Send + Sync + 'static>() {}
    can_cross_threads::<(Error, Model, Figure, LoadOptions)>();
    let top = folder("errors", &[("bad.obj", "f 1 2 3"), ("bad.glb", "glTF")]);
    let [missing, obj, glb] = ["gone.glb", "bad.obj", "bad.glb"].map(|name| {
        let error = import::load(top.join(name)).unwrap_err();
        assert!(error.to_string().starts_with(top.join(name).to_str().unwrap()), "{error}");
        error
    });
    assert!(obj.to_string().contains("line 1: the index 1 is out of range"), "{obj}");
    assert_eq!([missing, obj, glb].map(|it| it.io_kind()), [Some(ErrorKind::NotFound), None, None]);
}

#[test]
fn progress_is_reported_to_the_end() {
    let reports = Arc::new(Mutex::new(Vec::new()));
    let kept = reports.clone();
    let options = LoadOptions::default().with_progress(move |it| kept.lock().unwrap().push(it));
    options.load(folder("progress", &[("m.obj", TRIANGLE)]).join("m.obj")).unwrap();
    let reports = reports.lock().unwrap();
    assert_eq!(reports[0].stage, Stage::Reading);
    assert!(reports.iter().any(|it| (it.stage, it.done, it.total) == (Stage::Meshes, 1, 1)));
}
