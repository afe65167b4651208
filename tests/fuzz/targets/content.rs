//! The files that people write: levels, packs, weapons, materials, models and sounds.

use std::fs;
use std::io::{Cursor, Write};
use std::path::Path;
use std::sync::{Arc, LazyLock};

use super::bundle::{self, Bundle};
use super::{Trial, files_in, ours, play, read};
use anyhow::{Context, Result};
use carom::internals::arena::Item;
use carom::internals::files::{Document, Files};
use carom::internals::import::{Cache, Model};
use carom::internals::levels::{LoadedLevel, Pack, Quality, review_weapons};
use carom::internals::sound::Recording;
use carom::internals::view::{Showcase, swatch};
use zip::write::{SimpleFileOptions, ZipWriter};

const PACK: &str = "tests/data/levels/v2";
const PROPS: &str = "assets/levels/campaign/props";

pub fn level_seeds() -> Vec<Vec<u8>> {
    let folders = [&format!("{PACK}/levels"), "assets/levels/classic", "assets/levels/campaign"];
    let texts = folders.into_iter().flat_map(files_in).map(|(_, text)| text);
    texts.chain([read("tests/fuzz/seeds/caroms.ron")]).collect()
}

/// It lies among the files that the seeds name.
pub fn level(input: &[u8], Trial { folder, is_thorough }: Trial) -> Result<()> {
    if !folder.join("pack.ron").exists() {
        let manifest = b"(version: 1, levels: [\"levels/it.ron\"])".into();
        let mut files = [sample_pack(), under("levels/props", files_in(PROPS))].concat();
        files.push(("pack.ron".into(), manifest));
        files.iter().for_each(|(path, bytes)| write(&folder.join(path), bytes));
    }
    write(&folder.join("levels/it.ron"), input);
    let pack = Pack::open(folder)?;
    play::stage(if is_thorough { pack.load(0) } else { pack.outline(0) }?, is_thorough);
    Ok(())
}

pub fn pack_seeds() -> Vec<Vec<u8>> {
    let without = |unwanted: &[&str]| {
        let mut files = sample_pack();
        files.retain(|(path, _)| !unwanted.iter().any(|it| path.contains(it)));
        files
    };
    let classic = under("Mine", files_in("assets/levels/classic")[..2].into());
    let unlisted = without(&["pack.ron", "everything"]);
    let mut seeds = Vec::from([&sample_pack(), &unlisted, &classic].map(|it| bundle::join(it)));
    seeds.extend([read("tests/data/levels/v2.zip"), zipped(&classic).unwrap()]);
    seeds
}

/// A zip, or a bundle that is zipped here, so that its checksums are right.
pub fn pack(input: &[u8], Trial { folder, is_thorough }: Trial) -> Result<()> {
    let (path, files) = (folder.join("it.zip"), bundle::split(input));
    write(&path, &if files.is_empty() { input.into() } else { zipped(&files)? });
    let pack = Pack::open(&path)?;
    for index in 0..pack.levels.len().min(3) {
        assert!(pack.index_of(&pack.id(index)).is_some_and(|found| found <= index));
        let stage = pack.load(index)?;
        if is_thorough && index == 0 {
            play::stage(stage, true);
        }
    }
    Ok(())
}

pub fn weapon_seeds() -> Vec<Vec<u8>> {
    let standard = [&b"(version: 1, weapons:\n"[..], &read("assets/weapons.ron"), b")"].concat();
    let cue = [&b"(version: 1, weapons: [\n"[..], &read("assets/cue.ron"), b"])"].concat();
    vec![read("tests/fuzz/seeds/weapons.ron"), read(&format!("{PACK}/weapons.ron")), standard, cue]
}

/// The player and a turret are given them, in a level that has one of everything.
pub fn weapons(input: &[u8], trial: Trial) -> Result<()> {
    let weapons = review_weapons(&Document::new(input)?).map_err(|mut all| all.remove(0))?;
    let mut stage = everything();
    let world = stage.level.world.as_mut().unwrap();
    world.turrets[0].weapon.clone_from(&weapons.last().context("there are none")?.name);
    world.inventory = weapons.iter().map(|it| Item::Weapon(it.name.clone())).collect();
    world.weapons.retain(|old| weapons.iter().all(|new| new.name != old.name));
    world.weapons.splice(..0, weapons);
    stage.level.start.position = glam::vec3(-4.0, 1.6, -6.5);
    stage.level.check()?;
    play::stage(stage, trial.is_thorough);
    Ok(())
}

pub fn everything() -> LoadedLevel {
    static STAGE: LazyLock<LoadedLevel> =
        LazyLock::new(|| Pack::open(&ours(PACK)).and_then(|pack| pack.outline(1)).unwrap());
    STAGE.clone()
}

pub fn material_seeds() -> Vec<Vec<u8>> {
    let mut pictures = under("pictures", files_in("tests/data/pictures"));
    pictures.retain(|(name, _)| !name.ends_with(".md"));
    let every_field = ("a/b/it.ron".into(), read("tests/data/materials/v1/every-field.ron"));
    let mut bundles = vec![[vec![every_field], pictures.clone()].concat()];
    for (name, bytes) in pictures {
        let text = format!("(version: 1, texture: \"{name}\", height_map: \"{name}\")");
        bundles.push(vec![("it.ron".into(), text.into()), (name, bytes)]);
    }
    bundles.extend(files_in("assets/materials").into_iter().map(|file| vec![file]));
    bundles.iter().map(|files| bundle::join(files)).collect()
}

/// A bundle of a material and its pictures.
pub fn material(input: &[u8], trial: Trial) -> Result<()> {
    static SHAPES: LazyLock<Arc<Model>> = LazyLock::new(|| swatch().unwrap().into());
    let ((files, path), cache) = (first_of(input)?, Cache::default());
    let qualities = [Quality::Original, Quality::Low, Quality::High];
    let materials = qualities.map(|quality| cache.material(&files, &path, quality));
    let mut materials = materials.into_iter().collect::<Result<Vec<_>>>()?;
    if trial.is_thorough {
        let mut showcase = Showcase::new(SHAPES.clone());
        showcase.material = Some(materials.swap_remove(input.len() % qualities.len()));
        play::picture(showcase.scene(0.0));
    }
    Ok(())
}

pub fn model_seeds() -> Vec<Vec<u8>> {
    let seed = |name: &str| (name.to_owned(), read(&format!("tests/fuzz/seeds/{name}")));
    let picture = ("p.png".to_owned(), read("tests/data/pictures/palette.png"));
    let (rig, buffer) = (seed("rig.gltf"), rig_buffer(&picture.1));
    let mut bundles = vec![
        vec![("rig.glb".into(), glb(&rig.1, &buffer)), picture.clone()],
        vec![seed("extended.gltf"), ("rig.bin".into(), buffer.clone()), picture.clone()],
        vec![rig, ("rig.bin".into(), buffer), picture.clone()],
        vec![seed("odd.obj"), seed("odd.mtl"), picture.clone()],
        vec![seed("house.obj"), seed("house.mtl"), picture],
        vec![("spire.obj".into(), read(&format!("{PACK}/art/spire.obj")))],
    ];
    for name in ["draco.glb", "meshopt-ext.glb", "meshopt-khr.glb"] {
        bundles.push(vec![(name.into(), read(&format!("tests/data/compressed/{name}")))]);
    }
    let props = files_in(PROPS).into_iter().filter(|(name, _)| name.ends_with(".gltf"));
    bundles.extend(props.filter(|(_, text)| text.len() < 2400).map(|file| vec![file]));
    bundles.iter().map(|files| bundle::join(files)).collect()
}

/// A bundle of a model and the files that it names.
pub fn model(input: &[u8], trial: Trial) -> Result<()> {
    let (files, path) = first_of(input)?;
    let model = Cache::default().model(&files, &path)?;
    let mut showcase = Showcase::new(model.clone());
    showcase.fit([4, 3], 0.5);
    showcase.viewpoint = (0..model.viewpoints().len()).nth(input.len() % 4);
    showcase.scene(1e9);
    let scene = showcase.scene(0.7);
    if trial.is_thorough || input.len().is_multiple_of(3) {
        play::picture(scene);
    }
    Ok(())
}

pub fn sound_seeds() -> Vec<Vec<u8>> {
    let packed = files_in(&format!("{PACK}/sounds")).into_iter().map(|(_, bytes)| bytes);
    packed.chain([read("tests/fuzz/seeds/odd.wav")]).collect()
}

/// The ogg crate overlooks checksums in a fuzzer's build.
pub fn sound(input: &[u8], _: Trial) -> Result<()> {
    Recording::clip(input.into()).map(drop)
}

/// What the views of `rig.gltf` cut up: floats, small whole numbers, and a picture.
fn rig_buffer(picture: &[u8]) -> Vec<u8> {
    let floats = (0..64).map(|index| (index * index % 7) as f32 / 4.0);
    let floats = floats.chain([0.0, 0.5, 1.0, 2.0]).flat_map(f32::to_le_bytes);
    let indices = [0, 1, 2, 3, 2, 1, 0, 0, 0, 0, 0, 1, 1, 0, 0, 0, 1, 1, 0, 0, 0, 1, 0, 1];
    floats.chain(indices).chain(picture.iter().copied()).collect()
}

fn glb(text: &[u8], buffer: &[u8]) -> Vec<u8> {
    let text = String::from_utf8_lossy(text).replace("\"uri\": \"rig.bin\", ", "");
    let chunk = |kind: &[u8], bytes: &[u8], padding: u8| {
        let length = bytes.len().next_multiple_of(4);
        [&(length as u32).to_le_bytes(), kind, bytes, &vec![padding; length - bytes.len()]].concat()
    };
    let chunks = [chunk(b"JSON", text.as_bytes(), b' '), chunk(b"BIN\0", buffer, 0)].concat();
    [&b"glTF\x02\0\0\0"[..], &(12 + chunks.len() as u32).to_le_bytes(), &chunks].concat()
}

/// A bundle's files, and the path of its first.
fn first_of(input: &[u8]) -> Result<(Files, String)> {
    let files = bundle::split(input);
    let path = files.first().context("there is no file")?.0.clone();
    Ok((Files::in_memory("input", files), path))
}

fn sample_pack() -> Bundle {
    let inner = ["levels", "art", "sounds"].map(|it| under(it, files_in(&format!("{PACK}/{it}"))));
    [files_in(PACK), inner.concat()].concat()
}

fn under(folder: &str, files: Bundle) -> Bundle {
    files.into_iter().map(|(name, bytes)| (format!("{folder}/{name}"), bytes)).collect()
}

fn zipped(files: &Bundle) -> Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let options = SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    for (name, bytes) in files.iter().filter(|(name, _)| name.len() < usize::from(u16::MAX)) {
        zip.start_file(name, options)?;
        zip.write_all(bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}

fn write(path: &Path, bytes: &[u8]) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, bytes).unwrap();
}
