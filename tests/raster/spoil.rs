//! Random scenes with absurd values in every field.

use std::sync::{Arc, LazyLock};

use carom::raster::*;
use glam::{Affine3A, Vec2, Vec3, Vec4};

use crate::support::Random;

const ABSURD: [f32; 12] = [
    0.0,
    -0.0,
    1e-40,
    1e-20,
    -1.0,
    1e9,
    -1e19,
    1e30,
    f32::MAX,
    f32::INFINITY,
    f32::NEG_INFINITY,
    f32::NAN,
];

static ABSURD_LIGHT: LazyLock<Arc<Environment>> = LazyLock::new(|| {
    Environment::from_fn(|it| it.map(|it| ABSURD[(it.abs() * 20.0) as usize % ABSURD.len()])).into()
});

trait Spoil {
    /// Makes about one number in twelve absurd.
    fn spoil(&mut self, random: &mut Random);
}

pub fn spoiled_scene(random: &mut Random, is_rich: bool) -> Scene {
    let mut scene = if is_rich { random.rich_scene() } else { random.scene() };
    if is_rich && random.one_in(2) {
        scene = random.model_scene().with_tone_mapping(ToneMapping::RollOff);
        scene.environment = Some(ABSURD_LIGHT.clone());
        scene.environment_rotation = glam::Quat::from_xyzw(0.0, random.pick(&ABSURD), 0.0, 0.0);
    }
    scene.spoil(random);
    scene
}

macro_rules! spoil {
    ($random:ident: $($value:expr),+) => {{ $($value.spoil($random);)+ }};
}

/// Spoils these fields of each type.
macro_rules! by_fields {
    ($($kind:ty: $($field:ident)+;)+) => {$(
        impl Spoil for $kind {
            fn spoil(&mut self, random: &mut Random) {
                spoil!(random: $(self.$field),+);
            }
        }
    )+};
}

by_fields! {
    Vec2: x y;
    Vec3: x y z;
    Vec4: x y z w;
    Vertex: position normal uv;
    Weights: shares;
    Reflection: color blur;
    Billboard: position size rotation stretch color uv;
    Billboards: material items;
    Sprite: material position size rotation color uv;
    BeamPoint: position width color along;
    Beam: material points fade;
    Instance: mesh material transform tint pose effect;
    Scene: camera lights ambient instances beams billboards sprites background sky fog fog_color;
}

impl Spoil for f32 {
    fn spoil(&mut self, random: &mut Random) {
        if random.one_in(12) {
            *self = random.pick(&ABSURD);
        }
    }
}

impl<T: Spoil> Spoil for [T] {
    fn spoil(&mut self, random: &mut Random) {
        self.iter_mut().for_each(|item| item.spoil(random));
    }
}

impl<T: Spoil, const N: usize> Spoil for [T; N] {
    fn spoil(&mut self, random: &mut Random) {
        self[..].spoil(random);
    }
}

/// A list may also be cut short, and its items doubled.
impl<T: Spoil + Clone> Spoil for Vec<T> {
    fn spoil(&mut self, random: &mut Random) {
        self[..].spoil(random);
        if random.one_in(12) {
            self.truncate(random.pick(&[0, 1, 2]));
            self.extend(self.last().filter(|_| random.one_in(2)).cloned());
        }
    }
}

impl<T: Spoil> Spoil for Option<T> {
    fn spoil(&mut self, random: &mut Random) {
        self.as_mut_slice().spoil(random);
    }
}

impl Spoil for Affine3A {
    fn spoil(&mut self, random: &mut Random) {
        let mut numbers = self.to_cols_array();
        numbers[..random.pick(&[0, 12])].spoil(random);
        *self = Self::from_cols_array(&numbers);
    }
}

impl Spoil for Arc<[Affine3A]> {
    fn spoil(&mut self, random: &mut Random) {
        let mut joints = self.to_vec();
        joints.spoil(random);
        *self = joints.into();
    }
}

impl Spoil for Arc<Mesh> {
    fn spoil(&mut self, random: &mut Random) {
        let (mut vertices, mut colors) = (self.vertices().to_vec(), self.colors().to_vec());
        let (mut weights, mut second_uvs) =
            (self.weights().to_vec(), self.more_uvs().first().cloned().unwrap_or_default());
        spoil!(random: vertices, colors, weights, second_uvs);
        weights.iter_mut().step_by(7).for_each(|it| it.joints[0] = u16::MAX);
        let triangles = [self.triangles(), &[[0, 0, 0], [0, 1, u32::MAX]]].concat();
        let mut mesh = Mesh::new(vertices, triangles).with_weights(weights);
        if !self.colors().is_empty() {
            mesh = mesh.with_colors(colors);
        }
        if !self.more_uvs().is_empty() {
            mesh = mesh.with_more_uvs(second_uvs);
        }
        if random.one_in(3) {
            let mut tangents = vec![Vec4::ONE; self.vertices().len()];
            tangents.spoil(random);
            mesh = mesh.with_tangents(tangents);
        }
        if random.one_in(6) {
            let empty = Arc::new(Mesh::new(Vec::new(), Vec::new()));
            mesh = mesh.with_coarser(random.pick(&[empty, self.clone()]), random.pick(&ABSURD));
        }
        *self = Arc::new(mesh);
    }
}

impl Spoil for Arc<Material> {
    fn spoil(&mut self, random: &mut Random) {
        Arc::make_mut(self).spoil(random);
    }
}

impl Spoil for Material {
    fn spoil(&mut self, random: &mut Random) {
        spoil!(random: self.diffuse, self.specular, self.emissive, self.reflection, self.opacity);
        spoil!(random: self.uv_scale, self.uv_offset, self.cutoff, self.passes);
        spoil!(random: self.texture, self.normal_map, self.specular_map, self.emissive_map);
        spoil!(random: self.metallic, self.roughness, self.metallic_roughness_map, self.light_map);
        spoil!(random: self.occlusion_map);
        self.transmission = random.pick(&ABSURD);
        self.power = random.pick(&[0, 7, u32::MAX]);
    }
}

impl Spoil for Arc<Texture> {
    fn spoil(&mut self, random: &mut Random) {
        if random.one_in(6) {
            let [width, height] = random.pick(&[[0, 0], [0, 3], [1, 1], [1, 70], [5, 3]]);
            let image =
                Image::from_fn(width, height, |x, y| (x as u64 * 0x4321_0567 + y as u64) as u32);
            let maps = Maps::default().with_normal(Some(&image)).with_emissive(Some(&image));
            let packed = Texture::from_maps(&maps, self.sampler()).filter(|_| random.one_in(2));
            *self =
                Arc::new(packed.unwrap_or_else(|| Texture::with_sampler(&image, self.sampler())));
        }
    }
}

impl Spoil for Arc<CubeMap> {
    fn spoil(&mut self, random: &mut Random) {
        let (absurd, sides) = (random.pick(&ABSURD), [0, 1, 3, 0, 9, 2]);
        let uneven = CubeMap::from_faces(&sides.map(|side| Image::new(side, side % 4)));
        let tiny = CubeMap::from_fn(0, |direction| direction * absurd);
        *self = random.pick(&[self.clone(), uneven.into(), tiny.into()]);
    }
}

impl Spoil for Effect {
    fn spoil(&mut self, random: &mut Random) {
        if let Self::Explode { distance: reach } | Self::Spikes { height: reach } = self {
            spoil!(random: reach, reach, reach);
        }
    }
}

impl Spoil for Fog {
    fn spoil(&mut self, random: &mut Random) {
        let [start, end, density] = [(); 3].map(|()| random.pick(&ABSURD));
        let absurd = random.pick(&[
            Self::Linear { start, end },
            Self::Exp { density },
            Self::Exp2 { density },
        ]);
        *self = random.pick(&[*self, absurd]);
    }
}

impl Spoil for Light {
    fn spoil(&mut self, random: &mut Random) {
        spoil!(random: self.position, self.direction, self.color, self.range, self.attenuation);
        if let LightKind::Spot { inner, outer } = &mut self.kind {
            spoil!(random: inner, outer, outer);
        }
        if let Some(shadow) = &mut self.shadow {
            shadow.size = if random.one_in(60) { u32::MAX } else { random.pick(&[0, 1, 65, 256]) };
            shadow.region = shadow.region.filter(|_| random.one_in(2));
            if let Some((centre, radius)) = &mut shadow.region {
                spoil!(random: centre, radius, radius);
            }
        }
    }
}

/// Most cameras are left able to see.
impl Spoil for Camera {
    fn spoil(&mut self, random: &mut Random) {
        self.orthographic_height = random.one_in(5).then_some(6.0);
        spoil!(random: self.position.x, self.forward.x, self.up.x, self.vertical_fov);
        spoil!(random: self.orthographic_height, self.near, self.far);
    }
}
