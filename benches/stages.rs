//! One part of the rasterizer or the simulation at a time, on one thread: `cargo bench --bench stages [NAME]`.

use std::sync::Arc;

use carom::internals::arena::{self, Arena, Body, Command, Level, Rule, World};
use carom::internals::bench::{Benchmark, DEFAULT_BALLS, SceneName};
use carom::internals::physics::{Bounce, Motion, Pose, Room, Shape};
use carom::internals::weapons::Round;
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

/// Times whole frames, and counts `items` for each.
fn draw(bencher: Bencher, items: usize, instances: Vec<Instance>, simd: &str, options: Options) {
    let light = |x| Light::point(vec3(x, 2.0, -3.0), Vec3::splat(0.3));
    let scene = Scene::default()
        .with_instances(instances)
        .with_lights([-3.0, -1.0, 1.0, 3.0].map(light).to_vec());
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
    texture_blended: wall(textured(Blend::Alpha));
    light_on_a_grid: wall(plain(Lighting::PerPixel));
    light_every_pixel: wall(plain(Lighting::PerPixel)), with_exact = true;
    shade_curved: balls(8, 1.0, textured(Blend::Opaque).with_lighting(Lighting::PerPixel));
}

/// Triangles of well under a pixel each, so that nearly all the time goes to setting them up.
#[divan::bench(args = backends())]
fn tiny_triangles(bencher: Bencher, simd: &str) {
    draw(bencher, 32 * 32 * 624, balls(32, 4.0, plain(Lighting::Unlit)), simd, Options::default());
}

/// Times `post` on a 1080p frame of the `classic` scene.
fn process(bencher: Bencher, simd: &str, post: Post) {
    let [width, height] = [1920, 1080];
    let mut image = Image::new(width, height);
    let mut benchmark = Benchmark::new(SceneName::Classic, [width, height], DEFAULT_BALLS);
    Renderer::default().draw(benchmark.at(0.5), &mut image.frame());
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

/// A hall with a solid for every 4 square metres, one in fifty of them moving, and a ball in flight
/// for every ten solids.
fn crowded_hall(solids: usize) -> Arena {
    let across = solids.isqrt() + 1;
    let far = 2.0 * across as f32;
    let room = Room { min: Vec3::ZERO, max: vec3(far, 6.0, far), restitution: 0.8, friction: 0.9 };
    let place = |index: usize| {
        vec3((index % across) as f32, 0.3, (index / across) as f32) * 2.0 + vec3(1.0, 0.0, 1.0)
    };
    let size = Vec3::splat(1.2);
    let cylinder = Shape::Cylinder { radius: 0.5, height: 4.0 };
    let shapes =
        [Shape::Box { size }, Shape::Ramp { size }, cylinder, Shape::Sphere { radius: 0.6 }];
    let solid = |index: usize| {
        let (shape, at) = (shapes[index % shapes.len()], place(index));
        let bobbing =
            Motion::Path { points: vec![at, at + Vec3::Y, at], duration: 2.0, start: 0.0 };
        let motion = if index.is_multiple_of(50) { bobbing } else { Motion::Still { at } };
        Body::new(shape, motion, Bounce::usual(shape, &room))
    };
    let exit = Some(arena::Zone::Sphere { at: room.max, radius: 1.0 });
    let level = Level {
        rule: Rule::Any,
        time_limit: 60.0,
        start: Pose { position: vec3(2.0, 1.6, 2.0), ..Pose::default() },
        keep_position: false,
        room,
        solids: (0..solids).map(solid).collect(),
        targets: Vec::new(),
        world: Some(World { exit, ..World::default() }),
    };
    level.check().expect("it is within the limits");
    let mut arena = Arena::new(level);
    let player = arena.world_parts().expect("it has a world").2.bodies.len() - 1;
    let ball = |index: usize| {
        let (position, turn) = (place(10 * index) + vec3(0.9, 1.0, 0.9), index as f32 * 2.4);
        Round::new(index as u32, 0, player, position, vec3(turn.sin(), -0.2, turn.cos()) * 18.0)
    };
    arena.world.iter_mut().for_each(|state| state.rounds = (0..solids / 10).map(ball).collect());
    arena
}

/// One second of play, so any time under a second is faster than real time.
#[divan::bench(args = [100, 1000, 10_000], sample_count = 10, sample_size = 1)]
fn simulate_a_second(bencher: Bencher, solids: usize) {
    let (start, mut events) = (crowded_hall(solids), Vec::new());
    bencher.with_inputs(|| start.clone()).bench_local_refs(|arena| {
        for _ in 0..arena::ticks_in(1.0) {
            events.clear();
            arena.tick(Command::default(), &mut events);
        }
        let balls = arena.world.iter().flat_map(|state| &state.rounds);
        assert_eq!(balls.filter(|ball| ball.resting.is_none()).count(), solids / 10);
    });
}
