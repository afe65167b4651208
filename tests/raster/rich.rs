//! Random scenes that use every feature at once.

use std::f32::consts::TAU;
use std::sync::Arc;

use carom::raster::*;
use glam::{Affine3A, Vec2, Vec3, Vec4, vec2, vec3};

use crate::support::{Random, square};

const BLENDS: [Blend; 4] = [Blend::Opaque, Blend::Alpha, Blend::Add, Blend::Multiply];

impl Random {
    pub fn one_in(&mut self, count: u8) -> bool {
        self.between(0.0, count.into()) < 1.0
    }

    pub fn direction(&mut self) -> Vec3 {
        self.rotation() * Vec3::Z
    }

    pub fn tint(&mut self) -> Vec4 {
        self.vector(0.3, 1.0).extend(self.between(0.5, 1.0))
    }

    pub fn fog(&mut self) -> Fog {
        let (start, density) = (self.between(0.0, 3.0), self.magnitude(0.03, 0.5));
        let linear = Fog::Linear { start, end: start + 2.0 / density };
        self.pick(&[Fog::None, linear, Fog::Exp { density }, Fog::Exp2 { density }])
    }

    /// A light of any kind at `position`, of which a spot light is aimed at `target`.
    pub fn light(&mut self, position: Vec3, target: Vec3) -> Light {
        let (color, outer) = (self.vector(0.3, 1.0), self.between(0.2, 1.3));
        let spot = Light::spot(
            position,
            target - position,
            [outer * self.between(0.0, 0.9), outer],
            color,
        );
        let sun = Light::directional(target - position, color);
        let light = self.pick(&[Light::point(position, color), spot, sun]);
        let (range, terms) = (self.magnitude(1.0, 4.0), self.vector(0.0, 0.3) + Vec3::X * 0.7);
        light
            .with_range(self.pick(&[f32::INFINITY, range * position.distance(target)]))
            .with_attenuation(self.pick(&[Vec3::X, terms]).into())
    }

    /// Waves in each channel, about `middle`, that repeat without a seam.
    fn wavy_image(&mut self, middle: Vec3) -> Image {
        self.wavy_image_of([64, 32], middle)
    }

    fn wavy_image_of(&mut self, [width, height]: [usize; 2], middle: Vec3) -> Image {
        let phases = self.vector(0.0, TAU);
        Image::from_fn(width, height, |x, y| {
            let (u, v) = (x as f32 / width as f32 * TAU, y as f32 / height as f32 * TAU);
            let wave = (vec3(2.0 * u, v, u + v) + phases).map(f32::sin);
            pack_color(middle + wave * 0.2, 0.6 + 0.4 * wave.z)
        })
    }

    fn sampler(&mut self) -> Sampler {
        let wrap = [(); 2].map(|()| self.pick(&[Wrap::Repeat, Wrap::Clamp, Wrap::Mirror]));
        Sampler::default().with_wrap(wrap)
    }

    fn waves(&mut self, middle: Vec3) -> Arc<Texture> {
        Arc::new(Texture::with_sampler(&self.wavy_image(middle), self.sampler()))
    }

    /// The same, with most of its maps in one texture.
    fn packed(&mut self, mut material: Material) -> Material {
        let slots = [
            &mut material.texture,
            &mut material.normal_map,
            &mut material.metallic_roughness_map,
            &mut material.specular_map,
            &mut material.emissive_map,
        ];
        let images = slots.each_ref().map(|slot| {
            slot.as_ref().filter(|_| !self.one_in(8)).map(|it| it.mipmaps().swap_remove(0))
        });
        let maps = Maps::default()
            .with_color(images[0].as_ref())
            .with_normal(images[1].as_ref())
            .with_metallic_roughness(images[2].as_ref())
            .with_specular(images[3].as_ref())
            .with_emissive(images[4].as_ref())
            .with_linear_light(self.one_in(2));
        let texture = Texture::from_maps(&maps, self.sampler()).map(Arc::new);
        for (slot, _) in slots.into_iter().zip(images).filter(|(_, image)| image.is_some()) {
            slot.clone_from(&texture);
        }
        material
    }

    /// A material with every feature, and then perhaps a light map, glTF's lighting and packed maps.
    pub fn modern_material(&mut self, surroundings: &Arc<CubeMap>) -> Material {
        let grey = Vec3::splat(0.7);
        let mut material = self.rich_material(surroundings);
        material.light_map = self.one_in(4).then(|| self.waves(grey));
        if self.one_in(3) {
            material = (material.with_lighting(Lighting::MetallicRoughness))
                .with_metallic(self.pick(&[0.0, 0.5, 1.0]))
                .with_roughness(self.between(0.6, 1.0))
                .with_metallic_roughness_map(self.one_in(2).then(|| self.waves(grey)))
                .with_normal_map(self.one_in(2).then(|| self.waves(vec3(0.5, 0.5, 0.8))));
        }
        if self.one_in(2) { self.packed(material) } else { material }
    }

    pub fn cube_map(&mut self) -> Arc<CubeMap> {
        let (turn, side) = (self.rotation(), self.pick(&[16, 32]));
        Arc::new(CubeMap::from_fn(side, |direction| {
            (turn * direction * 2.0).map(f32::sin) * 0.4 + 0.5
        }))
    }

    fn rich_material(&mut self, surroundings: &Arc<CubeMap>) -> Material {
        let grey = Vec3::splat(0.7);
        let mirror = Reflection::new(surroundings.clone(), self.vector(0.1, 0.5));
        let glow = self.vector(0.0, 0.4);
        Material::default()
            .with_texture((!self.one_in(4)).then(|| self.waves(grey)))
            .with_lighting(
                self.pick(&[&crate::support::LIGHTINGS[..], &[Lighting::PerPixel; 2]].concat()),
            )
            .with_diffuse(self.vector(0.3, 1.0))
            .with_specular(self.pick(&[0.0, 0.3, 1.0]))
            .with_power(self.pick(&[1, 5, 15, 50]))
            .with_highlight(if self.one_in(4) { Highlight::Phong } else { Highlight::BlinnPhong })
            .with_emissive(self.pick(&[Vec3::ZERO, glow]))
            .with_normal_map(self.one_in(5).then(|| self.waves(vec3(0.5, 0.5, 0.8))))
            .with_specular_map(self.one_in(6).then(|| self.waves(grey)))
            .with_emissive_map(self.one_in(6).then(|| self.waves(grey)))
            .with_reflection(self.one_in(5).then(|| mirror.with_blur(self.pick(&[0.0, 0.4]))))
            .with_uv_scale(self.pick(&[Vec2::ONE, vec2(2.0, -1.5)]))
            .with_uv_offset(self.pick(&[Vec2::ZERO, vec2(-0.3, 0.4)]))
            .with_opacity(self.pick(&[1.0, 0.7]))
            .with_blend(if self.one_in(3) { self.pick(&BLENDS) } else { Blend::Opaque })
            .with_cutoff(self.one_in(6).then_some(0.35))
            .with_cull(self.pick(&[Cull::Back, Cull::Back, Cull::Front, Cull::None]))
            .with_depth(if self.one_in(12) { Depth::ReadOnly } else { Depth::Normal })
            .with_casting(self.pick(&[Casting::Never, Casting::AsSeen, Casting::BothSides]))
            .with_fogged(!self.one_in(6))
    }

    /// The same shape, with joints, and perhaps with colours, second coordinates and a coarser level.
    fn dressed(&mut self, mesh: Mesh) -> Arc<Mesh> {
        let weights = mesh.vertices().iter().map(|vertex| {
            let [x, y, _] = (vertex.position * 0.5 + 0.5).to_array();
            let shares = [x * y, x * (1.0 - y), (1.0 - x) * y, (1.0 - x) * (1.0 - y)];
            Weights { joints: [2, 0, 1, 9], shares }
        });
        let weights = weights.collect();
        let colors = mesh
            .vertices()
            .iter()
            .map(|it| (it.position * 0.3 + 0.7).extend(0.9 + it.position.x * 0.1));
        let colors = colors.collect();
        let mut mesh = mesh.with_weights(weights);
        if self.one_in(2) {
            mesh = mesh.with_colors(colors);
        }
        if self.one_in(2) {
            let second =
                mesh.vertices().iter().map(|it| it.position.truncate() * 0.4 + 0.5).collect();
            mesh = mesh.with_more_uvs(second);
        }
        if self.one_in(2) {
            mesh = mesh.with_coarser(Arc::new(shapes::sphere(6)), 40.0);
        }
        Arc::new(mesh)
    }

    fn rich_instance(&mut self, mesh: Arc<Mesh>, material: Arc<Material>) -> Instance {
        let scale =
            self.vector(0.7, 1.3) * self.magnitude(0.15, 2.0) * self.pick(&[1.0, 1.0, -1.0]);
        let (turn, place) = (self.rotation(), self.vector(-2.5, 2.5));
        let joint = |random: &mut Self| {
            Affine3A::from_translation(random.vector(-0.3, 0.3))
                * Affine3A::from_axis_angle(random.direction(), 0.4)
        };
        let effects = [Effect::Explode { distance: 0.2 }, Effect::Spikes { height: 0.2 }];
        Instance::new(mesh, material, Affine3A::from_scale_rotation_translation(scale, turn, place))
            .with_tint(if self.one_in(2) { self.tint() } else { Vec4::ONE })
            .with_pose(self.one_in(4).then(|| [(); 3].map(|()| joint(self)).into()))
            .with_effect(if self.one_in(5) { self.pick(&effects) } else { Effect::None })
    }

    /// For a beam, a billboard or a sprite.
    fn glowing_material(&mut self) -> Arc<Material> {
        let material = Material::default()
            .with_lighting(Lighting::Unlit)
            .with_texture((!self.one_in(4)).then(|| self.waves(Vec3::splat(0.6))))
            .with_diffuse(self.vector(0.5, 1.0))
            .with_opacity(0.8)
            .with_blend(self.pick(&BLENDS))
            .with_depth(if self.one_in(5) { Depth::Ignored } else { Depth::Normal })
            .with_fogged(!self.one_in(4));
        Arc::new(material)
    }

    fn beam(&mut self) -> Beam {
        let (turn, width) = (self.rotation(), self.between(0.05, 0.4));
        let point = |step: u8| {
            let along = f32::from(step) / 4.0;
            BeamPoint::new(turn * vec3(along.cos(), along.sin(), along - 2.0), width)
                .with_color(self.tint())
                .with_along(along)
        };
        let points = (0..16).map(point).collect();
        Beam::new(self.glowing_material(), points).with_fade(self.pick(&[None, Some([3.0, 6.0])]))
    }

    fn billboards(&mut self) -> Billboards {
        let billboard = |_| {
            let stretch = self.vector(-0.4, 0.4);
            Billboard::new(self.vector(-2.5, 2.5), self.vector(0.03, 0.5).truncate())
                .with_rotation(self.between(-TAU, TAU) * self.pick(&[0.0, 1.0]))
                .with_stretch(self.pick(&[Vec3::ZERO, stretch]))
                .with_color(self.tint())
                .with_uv(self.pick(&[[Vec2::ZERO, Vec2::ONE], [vec2(1.5, 0.25), vec2(-0.5, 0.5)]]))
        };
        let items = (0..12).map(billboard).collect();
        Billboards::new(self.glowing_material(), items)
    }

    fn sprite(&mut self) -> Sprite {
        let (position, size) = (self.vector(-10.0, 200.0), self.vector(3.0, 50.0));
        Sprite::new(self.glowing_material(), position.truncate(), size.truncate())
            .with_rotation(self.between(-TAU, TAU) * self.pick(&[0.0, 1.0]))
            .with_color(self.tint())
    }

    fn rich_lights(&mut self) -> Vec<Light> {
        let mut lights = Vec::new();
        for index in 0..self.pick(&[1, 2, 3]) {
            let (position, target) = (self.direction() * 6.0, self.vector(-1.0, 1.0));
            let shadow = Shadow::default().with_size(512).with_region(Some((Vec3::ZERO, 6.0)));
            let light = self.light(position, target);
            lights.push(light.with_shadow((index == 0 || self.one_in(3)).then_some(shadow)));
        }
        for _ in 0..self.pick(&[0, 3, 12]) {
            let small = Light::point(self.vector(-3.0, 3.0), self.vector(0.0, 1.5));
            lights.push(small.with_range(self.between(0.5, 2.5)));
        }
        lights
    }

    /// A rich scene with what models bring besides: pictures of any size, occlusion, maps on other
    /// coordinates, and sorted blending.
    pub fn model_scene(&mut self) -> Scene {
        let mut scene = self.rich_scene();
        let surfaces = scene.instances.iter_mut().map(|it| &mut it.material);
        for material in surfaces.chain(scene.billboards.iter_mut().map(|it| &mut it.material)) {
            let (material, size) =
                (Arc::make_mut(material), self.pick(&[[48, 48], [75, 33], [17, 100]]));
            let [color, occlusion] = [0.7, 0.5].map(|it| self.wavy_image_of(size, Vec3::splat(it)));
            let maps = (Maps::default().with_color(Some(&color)).with_occlusion(Some(&occlusion)))
                .with_emissive(self.one_in(2).then_some(&color));
            material.texture = Texture::from_maps(&maps, self.sampler()).map(Arc::new);
            let alone = Some(Arc::new(Texture::with_sampler(&occlusion, self.sampler())));
            material.occlusion_map = self.pick(&[material.texture.clone(), alone]);
            material.uv_sets = material.uv_sets.map(|_| self.pick(&[0, 0, 1, 5]));
            if material.passes.is_empty() && self.one_in(2) {
                (material.blend, material.depth) = (Blend::Alpha, Depth::Sorted);
            }
        }
        scene
    }

    pub fn rich_scene(&mut self) -> Scene {
        let surroundings = self.cube_map();
        let meshes = [square(3.0), square(1.0), shapes::sphere(16), shapes::cylinder(12)]
            .map(|mesh| self.dressed(mesh));
        let materials = [(); 10].map(|()| {
            let blend = self.pick(&BLENDS);
            let coat =
                self.one_in(5).then(|| self.modern_material(&surroundings).with_blend(blend));
            let material = self.modern_material(&surroundings);
            let coat = coat.map(|coat| coat.with_cull(material.cull));
            Arc::new(material.with_passes(Vec::from_iter(coat)))
        });
        let instance = |_| {
            let (mesh, material) = (self.pick(&meshes), self.pick(&materials));
            self.rich_instance(mesh, material)
        };
        let instances = (0..24).map(instance).collect();
        Scene::default()
            .with_camera(self.camera(2.5))
            .with_instances(instances)
            .with_lights(self.rich_lights())
            .with_ambient(self.vector(0.0, 0.3))
            .with_beams(vec![self.beam()])
            .with_billboards(vec![self.billboards(), self.billboards()])
            .with_sprites(vec![self.sprite(), self.sprite()])
            .with_background(self.vector(0.0, 1.0))
            .with_sky(self.one_in(2).then_some(surroundings))
            .with_fog(self.fog())
            .with_fog_color(self.vector(0.0, 1.0))
    }
}
