//! One part of the rasterizer or the simulation at a time, on one thread: `cargo bench --bench stages [NAME]`.

#[cfg(feature = "game")]
mod simulation;

use std::sync::Arc;

use carom::raster::*;
use divan::Bencher;
use divan::counter::ItemsCount;
use glam::{Affine3A, Vec2, Vec3, vec3};

const SIDE: usize = 512;

fn main() {
    divan::main();
}

fn backends() -> Vec<&'static str> {
    Backend::available().into_iter().map(Backend::name).collect()
}

fn picture() -> Image {
    Image::from_fn(SIDE, SIDE, |x, y| (x * y) as u32 * 0x1F3D + 0x8000_0000)
}

fn plain(lighting: Lighting) -> Material {
    Material::default().with_lighting(lighting).with_specular(0.2).with_power(50)
}

fn textured(blend: Blend) -> Material {
    plain(Lighting::Unlit).with_texture(Some(Arc::new(Texture::new(&picture())))).with_blend(blend)
}

/// glTF's lighting, with three maps in one texture or each in its own.
fn metallic(is_shared: bool) -> Material {
    let picture = picture();
    let maps = (Maps::default().with_color(Some(&picture)).with_normal(Some(&picture)))
        .with_metallic_roughness(Some(&picture));
    let shared = Texture::from_maps(&maps, Sampler::default()).filter(|_| is_shared).map(Arc::new);
    let map = || shared.clone().or_else(|| Some(Arc::new(Texture::new(&picture))));
    (plain(Lighting::MetallicRoughness).with_texture(map()).with_normal_map(map()))
        .with_metallic_roughness_map(map())
}

/// A wall that fills the frame, at 1.4 texels a pixel.
fn wall(material: Material) -> Vec<Instance> {
    let corners =
        [(-1.0, 1.0), (1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)].map(|(x, y)| vec3(x, y, 1.0));
    let mesh = Arc::new(shapes::quad(corners, Vec2::ZERO, Vec2::splat(1.4)));
    vec![Instance::new(mesh, Arc::new(material), Affine3A::IDENTITY)]
}

/// A square of balls that fills the frame at a `distance` of 1.
fn balls(across: usize, distance: f32, material: Material) -> Vec<Instance> {
    let (mesh, material) = (Arc::new(shapes::sphere(26)), Arc::new(material));
    let radius = 1.0 / across as f32;
    let ball = |index: usize| {
        let [x, y] =
            [index % across, index / across].map(|step| (2 * step + 1) as f32 * radius - 1.0);
        let transform = Affine3A::from_translation(vec3(x, y, distance))
            * Affine3A::from_scale(Vec3::splat(radius));
        Instance::new(mesh.clone(), material.clone(), transform)
    };
    (0..across * across).map(ball).collect()
}

fn lit(instances: Vec<Instance>) -> Scene {
    let light = |x| Light::point(vec3(x, 2.0, -3.0), Vec3::splat(0.3));
    let lights = [-3.0, -1.0, 1.0, 3.0].map(light).to_vec();
    Scene::default().with_instances(instances).with_lights(lights)
}

/// Times whole frames, and counts `items` for each.
fn draw(bencher: Bencher, items: usize, instances: Vec<Instance>, simd: &str, options: Options) {
    let scene = lit(instances);
    let backend = Backend::named(simd).expect("it is available");
    let mut renderer = Renderer::new(options.with_backend(backend));
    let mut image = Image::new(SIDE, SIDE);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().expect("one thread starts");
    bencher
        .counter(ItemsCount::new(items))
        .bench_local(|| pool.install(|| renderer.draw(&scene, &mut image.frame())));
}

/// Defines a benchmark for each back end that counts pixels.
macro_rules! per_pixel {
    ($($name:ident: $instances:expr $(, $option:ident = $value:expr)?;)+) => {$(
        #[divan::bench(args = backends())]
        fn $name(bencher: Bencher, simd: &str) {
            draw(bencher, SIDE * SIDE, $instances, simd, Options::default()$(.$option($value))?);
        }
    )+};
}

per_pixel! {
    background: Vec::new();
    texture_nearest: wall(textured(Blend::Opaque)), with_filter = Filter::Nearest;
    texture_bilinear: wall(textured(Blend::Opaque)), with_filter = Filter::Bilinear;
    texture_trilinear: wall(textured(Blend::Opaque));
    texture_anisotropic: wall(textured(Blend::Opaque)), with_filter = Filter::Anisotropic;
    texture_cut: balls(8, 1.0, textured(Blend::Opaque).with_cutoff(Some(0.51)));
    texture_blended: wall(textured(Blend::Alpha));
    light_on_a_grid: wall(plain(Lighting::PerPixel));
    light_every_pixel: wall(plain(Lighting::PerPixel)), with_exact = true;
    shade_metallic: wall(metallic(true));
    shade_metallic_maps_apart: wall(metallic(false));
    shade_curved: balls(8, 1.0, textured(Blend::Opaque).with_lighting(Lighting::PerPixel));
}

/// Triangles of well under a pixel each, so that nearly all the time goes to setting them up.
#[divan::bench(args = backends())]
fn tiny_triangles(bencher: Bencher, simd: &str) {
    draw(bencher, 32 * 32 * 624, balls(32, 4.0, plain(Lighting::Unlit)), simd, Options::default());
}

/// Times `post` on a 1080p frame of shiny balls.
fn process(bencher: Bencher, simd: &str, post: Post) {
    let [width, height] = [1920, 1080];
    let mut image = Image::new(width, height);
    let material = textured(Blend::Opaque).with_lighting(Lighting::PerPixel);
    Renderer::default().draw(&lit(balls(6, 0.6, material)), &mut image.frame());
    let mut processor = PostProcessor::new(Backend::named(simd).expect("it is available"));
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().expect("one thread starts");
    bencher
        .counter(ItemsCount::new(width * height))
        .with_inputs(|| image.clone())
        .bench_local_refs(|image| pool.install(|| processor.apply(&post, &mut image.frame())));
}

/// Defines a benchmark of post-processing for each back end.
macro_rules! post {
    ($($name:ident: $($setting:ident = $value:expr),+;)+) => {$(
        #[divan::bench(args = backends())]
        fn $name(bencher: Bencher, simd: &str) {
            process(bencher, simd, Post::default()$(.$setting($value))+);
        }
    )+};
}

post! {
    post_anti_aliasing: with_anti_aliasing = true;
    post_bloom: with_bloom = Some(Bloom::default());
    post_vignette: with_vignette = 0.4;
    post_gamma: with_gamma = 1.2;
    post_as_in_the_game: with_anti_aliasing = true, with_bloom = Some(Bloom::default()), with_vignette = 0.4;
}

#[divan::bench]
fn build_texture(bencher: Bencher) {
    let image = picture();
    bencher.bench(|| Texture::new(&image));
}

#[divan::bench]
fn build_mesh() -> Mesh {
    shapes::sphere(200)
}
