//! All of `carom::raster`'s public interface. An input is read as a list of choices.

use std::array;
use std::sync::{Arc, LazyLock};

use anyhow::Result;
use carom::internals::physics::Dice;
use carom::raster::*;
use glam::{Affine3A, Mat3, Vec2, Vec3, Vec4};

use super::Trial;

static ENVIRONMENT: LazyLock<Arc<Environment>> =
    LazyLock::new(|| Environment::from_fn(|it| it * 50.0).into());
#[rustfmt::skip]
const ABSURD: [f32; 20] = [
    0.0,
    -0.0,
    1e-45,
    1e-38,
    1e-20,
    1e-7,
    1.0,
    -1.0,
    255.0,
    32768.0,
    -65536.0,
    16_777_216.0,
    2_147_483_648.0,
    -4_294_967_296.0,
    1e19,
    -1e30,
    f32::MAX,
    f32::INFINITY,
    f32::NEG_INFINITY,
    f32::NAN,
];
const FILTERS: [Filter; 4] =
    [Filter::Nearest, Filter::Bilinear, Filter::Trilinear, Filter::Anisotropic];

pub fn seeds() -> Vec<Vec<u8>> {
    let noise = |mut dice: Dice| (0..1500).map(|_| dice.below(252) as u8).collect();
    (0..48).map(|seed| noise(Dice::new(seed, 0))).collect()
}

/// One renderer draws two scenes, and what was in the frame before must not show.
pub fn scenes(input: &[u8], trial: Trial) -> Result<()> {
    let choices = &mut Choices(input.iter());
    let (mut renderer, mut processor) = (Renderer::default(), PostProcessor::default());
    for _ in 0..1 + usize::from(choices.one_in(4)) {
        renderer.options = choices.options();
        processor.backend = renderer.options.backend;
        let ([width, height], misalignment) = (choices.frame_size(), choices.below(16));
        let (post, scene) = (choices.maybe(3, Choices::post), choices.scene());
        let is_repeatable = renderer.options.view != View::TileCost;
        let mut draw_over = |old: u32| {
            // It ends with the frame, so that the sanitizer sees any write beyond.
            let mut pixels = vec![old; misalignment + width * height];
            let mut frame = Frame::new(&mut pixels[misalignment..], width, height).unwrap();
            renderer.draw(&scene, &mut frame);
            post.iter().for_each(|post| processor.apply(post, &mut frame));
            assert!(pixels.drain(..misalignment).all(|pixel| pixel == old), "it drew outside");
            pixels
        };
        let picture = draw_over(0);
        if trial.is_thorough && is_repeatable {
            assert!(picture == draw_over(u32::MAX), "the picture depends on the one before");
        }
    }
    Ok(())
}

/// Once they run out, every choice is the plainest.
struct Choices<'a>(std::slice::Iter<'a, u8>);

impl Choices<'_> {
    fn byte(&mut self) -> u8 {
        self.0.next().copied().unwrap_or_default()
    }

    fn word(&mut self) -> u32 {
        u32::from_le_bytes(array::from_fn(|_| self.byte()))
    }

    fn below(&mut self, count: usize) -> usize {
        usize::from(self.byte()) % count
    }

    fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == count - 1
    }

    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())].clone()
    }

    fn maybe<T>(&mut self, one_in: usize, make: impl FnOnce(&mut Self) -> T) -> Option<T> {
        self.one_in(one_in).then(|| make(self))
    }

    fn list<T>(&mut self, most: usize, mut make: impl FnMut(&mut Self) -> T) -> Vec<T> {
        (0..self.below(most + 1)).map(|_| make(self)).collect()
    }

    /// Most are within `spread` of `usual`.
    fn number(&mut self, usual: f32, spread: f32) -> f32 {
        let [kind, value] = [self.byte(), self.byte()];
        let near = usual + spread * f32::from(value as i8) / 128.0;
        match kind {
            0..250 => near,
            250 | 251 => near * f32::from(value % 32).exp2(),
            252..255 => ABSURD[usize::from(value) % ABSURD.len()],
            255 => f32::from_bits(self.word()),
        }
    }

    fn share(&mut self) -> f32 {
        self.number(0.5, 0.5)
    }

    fn pair(&mut self, usual: f32, spread: f32) -> Vec2 {
        array::from_fn(|_| self.number(usual, spread)).into()
    }

    fn point(&mut self, spread: f32) -> Vec3 {
        array::from_fn(|_| self.number(0.0, spread)).into()
    }

    fn color(&mut self) -> Vec3 {
        array::from_fn(|_| self.share()).into()
    }

    fn tint(&mut self) -> Vec4 {
        self.maybe(3, |it| it.color().extend(it.share())).unwrap_or(Vec4::ONE)
    }

    fn transform(&mut self) -> Affine3A {
        let skew = self.maybe(3, |it| Mat3::from_cols(it.point(2.0), it.point(2.0), it.point(2.0)));
        let matrix = skew.unwrap_or(Mat3::IDENTITY) * self.number(1.5, 1.5);
        Affine3A::from_mat3_translation(matrix, self.point(2.0))
    }

    fn frame_size(&mut self) -> [usize; 2] {
        let long = self.pick(&[1000, 4097, MAX_FRAME_SIDE, MAX_FRAME_SIDE + 1]);
        match self.byte() {
            254 => [long, self.below(3)],
            255 => [self.below(3), long],
            _ => [self.below(140), self.below(80)],
        }
    }

    fn options(&mut self) -> Options {
        let views = [View::Wireframe, View::Depth, View::Overdraw, View::MipLevel, View::TileCost];
        Options::default()
            .with_backend(self.pick(&Backend::available()))
            .with_filter(self.pick(&FILTERS))
            .with_exact(self.one_in(4))
            .with_view(self.maybe(6, |it| it.pick(&views)).unwrap_or(View::Shaded))
    }

    fn post(&mut self) -> Post {
        let bloom = |it: &mut Self| {
            let bloom = Bloom::default().with_threshold(it.share()).with_strength(it.share());
            bloom.with_radius(it.share())
        };
        Post::default()
            .with_anti_aliasing(self.one_in(2))
            .with_bloom(self.maybe(2, bloom))
            .with_vignette(self.number(0.0, 1.0))
            .with_brightness(self.number(1.0, 1.0))
            .with_scanlines(self.number(0.0, 1.0))
            .with_scanline_period(self.pick(&[2, 0, 1, 3, 100, u32::MAX]))
            .with_gamma(self.number(1.0, 1.0))
    }

    fn scene(&mut self) -> Scene {
        let (start, end, density) = (self.number(2.0, 2.0), self.number(8.0, 8.0), self.share());
        let fogs = [Fog::Linear { start, end }, Fog::Exp { density }, Fog::Exp2 { density }];
        Scene::default()
            .with_camera(self.camera())
            .with_fog(self.maybe(3, |it| it.pick(&fogs)).unwrap_or(Fog::None))
            .with_fog_color(self.color())
            .with_ambient(self.color())
            .with_background(self.color())
            .with_sky(self.maybe(4, Self::cube_map))
            .with_environment(self.maybe(3, |_| ENVIRONMENT.clone()))
            .with_environment_rotation(carom::raster::glam::Quat::from_vec4(self.tint()))
            .with_tone_mapping(self.pick(&[ToneMapping::None, ToneMapping::RollOff]))
            .with_lights(self.list(4, Self::lights).concat())
            .with_instances(self.list(4, Self::instance))
            .with_beams(Vec::from_iter(self.maybe(3, Self::beam)))
            .with_billboards(Vec::from_iter(self.maybe(3, Self::billboards)))
            .with_sprites(Vec::from_iter(self.maybe(3, Self::sprite)))
    }

    fn camera(&mut self) -> Camera {
        let camera = Camera::looking_at(self.point(2.0) - 4.0 * Vec3::Z, self.point(1.0))
            .with_up(Vec3::Y + self.point(0.5))
            .with_vertical_fov(self.number(1.2, 1.1))
            .with_orthographic_height(self.maybe(5, |it| it.number(4.0, 4.0)))
            .with_near(self.share())
            .with_far(self.number(50.0, 48.0));
        camera.view_projection(self.number(1.0, 1.0));
        camera
    }

    /// One light, perhaps many times over.
    fn lights(&mut self) -> Vec<Light> {
        let (position, color) = (self.point(5.0), self.color());
        let direction = self.point(2.0) - position;
        let light = match self.below(3) {
            0 => Light::point(position, color),
            1 => Light::directional(direction, color),
            _ => Light::spot(position, direction, self.pair(0.8, 0.8).into(), color),
        };
        let shadow = |it: &mut Self| {
            let region = it.maybe(2, |it| (it.point(2.0), it.number(4.0, 4.0)));
            Shadow::default().with_size(it.pick(&[32, 0, 1, 7, 64, 65, 130])).with_region(region)
        };
        let range = self.maybe(2, |it| it.number(8.0, 8.0)).unwrap_or(light.range);
        let attenuation = self.maybe(2, Self::color).map_or(light.attenuation, Vec3::into);
        let light = light.with_range(range).with_attenuation(attenuation);
        let light = light.with_shadow(self.maybe(2, shadow));
        vec![light; self.maybe(64, |it| it.below(70)).unwrap_or(1)]
    }

    fn image(&mut self) -> Image {
        let [width, height] = array::from_fn(|_| self.pick(&[4, 0, 1, 2, 3, 8, 17, 32]));
        let noise = self.word();
        Image::from_fn(width, height, |x, y| noise.wrapping_mul((x * 31 + y * y + 1) as u32))
    }

    fn texture(&mut self) -> Arc<Texture> {
        let wrap = array::from_fn(|_| self.pick(&[Wrap::Repeat, Wrap::Clamp, Wrap::Mirror]));
        let sampler = Sampler::default().with_wrap(wrap).with_filter(self.pick(&FILTERS));
        let image = self.image();
        let mut map = || self.one_in(2).then_some(&image);
        let maps = (Maps::default().with_color(map()).with_normal(map()))
            .with_metallic_roughness(map())
            .with_specular(map())
            .with_emissive(map())
            .with_occlusion(map())
            .with_is_see_through(map().is_some())
            .with_linear_light(map().is_some())
            .with_cutoff(self.maybe(3, Self::share));
        let packed = self.maybe(2, |_| Texture::from_maps(&maps, sampler)).flatten();
        let texture = packed.unwrap_or_else(|| Texture::with_sampler(&image, sampler));
        let kinds = [Map::Color, Map::Normal, Map::MetallicRoughness, Map::Specular, Map::Emissive];
        self.maybe(16, |it| texture.mipmaps_of(it.pick(&kinds)));
        texture.into()
    }

    fn cube_map(&mut self) -> Arc<CubeMap> {
        let gain = self.share();
        let map = match self.one_in(16) {
            true => CubeMap::from_faces(&array::from_fn(|_| self.image())),
            false => CubeMap::from_fn(self.below(6), |direction| direction * gain),
        };
        self.maybe(16, |_| map.mipmaps());
        map.into()
    }

    fn material(&mut self) -> Arc<Material> {
        let passes = |it: &mut Self| it.list(2, |it| Arc::unwrap_or_clone(it.material()));
        let blends = [Blend::Alpha, Blend::Add, Blend::Multiply];
        let material = Material::default()
            .with_texture(self.maybe(2, Self::texture))
            .with_diffuse(self.color())
            .with_uv_scale(self.pair(1.0, 4.0))
            .with_uv_offset(self.pair(0.0, 1.0))
            .with_opacity(self.maybe(3, Self::share).unwrap_or(1.0))
            .with_blend(self.maybe(3, |it| it.pick(&blends)).unwrap_or(Blend::Opaque))
            .with_cutoff(self.maybe(5, Self::share))
            .with_cull(self.pick(&[Cull::None, Cull::Back, Cull::None, Cull::Front]))
            .with_depth(self.pick(&[
                Depth::Normal,
                Depth::Normal,
                Depth::ReadOnly,
                Depth::Ignored,
                Depth::Sorted,
            ]))
            .with_casting(self.pick(&[Casting::AsSeen, Casting::BothSides, Casting::Never]))
            .with_fogged(!self.one_in(4))
            .with_uv_sets(array::from_fn(|_| self.pick(&[0, 0, 1, 255])))
            .with_occlusion_map(self.maybe(4, Self::texture))
            .with_transmission(self.number(0.0, 1.0))
            .with_line_width(self.number(3.0, 3.0))
            .with_passes(self.maybe(8, passes).unwrap_or_default());
        self.lit(material).into()
    }

    fn lit(&mut self, material: Material) -> Material {
        use Lighting::{MetallicRoughness, PerPixel, PerVertex, Unlit, VertexDirections};
        let reflection =
            |it: &mut Self| Reflection::new(it.cube_map(), it.color()).with_blur(it.share());
        let lightings = [PerPixel, MetallicRoughness, PerPixel, PerVertex, VertexDirections, Unlit];
        let shared = material.texture.clone();
        let map =
            |it: &mut Self| shared.clone().filter(|_| it.one_in(2)).unwrap_or_else(|| it.texture());
        material
            .with_lighting(self.pick(&lightings))
            .with_metallic(self.share())
            .with_roughness(self.share())
            .with_metallic_roughness_map(self.maybe(4, map))
            .with_light_map(self.maybe(5, map))
            .with_specular(self.maybe(2, Self::share).unwrap_or_default())
            .with_power(self.pick(&[1, 0, 2, 7, 40, 1000, u32::MAX]))
            .with_highlight(self.pick(&[Highlight::BlinnPhong, Highlight::Phong]))
            .with_emissive(self.maybe(4, Self::color).unwrap_or_default())
            .with_normal_map(self.maybe(6, map))
            .with_specular_map(self.maybe(8, map))
            .with_emissive_map(self.maybe(8, map))
            .with_reflection(self.maybe(6, reflection))
    }

    fn mesh(&mut self) -> Arc<Mesh> {
        let mut mesh = match self.below(5) {
            0 => shapes::sphere(self.below(18) as u32),
            1 => shapes::cylinder(self.below(18) as u32),
            2 => self.soup(),
            _ => {
                let (corner, across, down) = (self.point(3.0), self.point(8.0), self.point(8.0));
                let corners = [corner, corner + across, corner + down, corner + across + down];
                shapes::quad(corners, self.pair(0.0, 1.0), self.pair(1.0, 4.0))
            }
        };
        let count = self.pick(&[mesh.vertices().len(), mesh.vertices().len(), 1, 400]);
        let weights = |it: &mut Self| Weights {
            joints: array::from_fn(|_| it.pick(&[0, 1, 2, 3, u16::MAX])),
            shares: array::from_fn(|_| it.share()),
        };
        if let Some(colors) = self.maybe(4, |it| it.list(3, Self::tint)) {
            mesh = mesh.with_colors(colors.into_iter().cycle().take(count).collect());
        }
        if let Some(uvs) = self.maybe(4, |it| it.list(3, |it| it.pair(0.5, 2.0))) {
            mesh = mesh.with_more_uvs(uvs.into_iter().cycle().take(count).collect());
        }
        if let Some(weights) = self.maybe(3, |it| it.list(3, weights)) {
            mesh = mesh.with_weights(weights.into_iter().cycle().take(count).collect());
        }
        let segment = |it: &mut Self| [it.below(6) as u32, it.below(6) as u32];
        if let Some(segments) = self.maybe(4, |it| it.list(5, segment)) {
            mesh = mesh.with_segments(segments);
        }
        let target = |it: &mut Self| {
            let [positions, normals, tangents] = [(); 3].map(|()| it.list(5, |it| it.point(1.0)));
            MorphTarget::new(&positions, &normals, &tangents)
        };
        if let Some(targets) = self.maybe(4, |it| it.list(3, target)) {
            mesh = mesh.with_morph_targets(targets);
        }
        if let Some(coarser) = self.maybe(8, Self::mesh) {
            mesh = mesh.with_coarser(coarser, self.number(50.0, 50.0));
        }
        mesh.bounds();
        mesh.into()
    }

    fn soup(&mut self) -> Mesh {
        let vertex = |it: &mut Self| Vertex {
            position: it.point(3.0),
            normal: it.point(1.0),
            uv: it.pair(0.5, 2.0),
        };
        let index = |it: &mut Self| it.pick(&[0, 1, 2, 3, 4, 5, 0, 1, 2, u32::MAX]);
        let triangles = self.list(9, |it| array::from_fn(|_| index(it)));
        Mesh::new(self.list(7, vertex), triangles.repeat(self.pick(&[1, 1, 1, 1, 15])))
    }

    fn instance(&mut self) -> Instance {
        let reach = self.share();
        let effects = [Effect::Explode { distance: reach }, Effect::Spikes { height: reach }];
        Instance::new(self.mesh(), self.material(), self.transform())
            .with_tint(self.tint())
            .with_morph_weights(self.maybe(3, |it| it.list(3, Self::share).into()))
            .with_pose(self.maybe(3, |it| it.list(3, Self::transform).into()))
            .with_effect(self.maybe(6, |it| it.pick(&effects)).unwrap_or(Effect::None))
    }

    fn beam(&mut self) -> Beam {
        let point = |it: &mut Self| {
            BeamPoint::new(it.point(5.0), it.share()).with_color(it.tint()).with_along(it.share())
        };
        let fade = self.maybe(2, |it| it.pair(4.0, 4.0).into());
        Beam::new(self.material(), self.list(5, point)).with_fade(fade)
    }

    fn billboards(&mut self) -> Billboards {
        let billboard = |it: &mut Self| {
            Billboard::new(it.point(4.0), it.pair(1.0, 1.0))
                .with_rotation(it.number(0.0, 4.0))
                .with_stretch(it.maybe(3, |it| it.point(2.0)).unwrap_or_default())
                .with_color(it.tint())
                .with_uv([it.pair(0.0, 1.0), it.pair(1.0, 1.0)])
        };
        Billboards::new(self.material(), self.list(3, billboard).repeat(self.pick(&[1, 1, 9])))
    }

    fn sprite(&mut self) -> Sprite {
        Sprite::new(self.material(), self.pair(30.0, 60.0), self.pair(30.0, 40.0))
            .with_rotation(self.maybe(2, |it| it.number(0.0, 4.0)).unwrap_or_default())
            .with_color(self.tint())
            .with_uv([self.pair(0.0, 1.0), self.pair(1.0, 1.0)])
    }
}
