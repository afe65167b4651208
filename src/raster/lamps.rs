//! A scene's lights in view space, and which of them reach a tile.

use glam::{Mat3A, Vec2, Vec3, Vec3A};

use super::bounds::Bounds;
use super::lens::{Frustum, Lens};
use super::simd::{Floats, Simd, Vectors};
use super::stats::bytes_of;
use super::{Light, LightKind, Scene, srgb};

/// A directional light is a point light this far off, where its squared distance still fits an `f32`.
const SUN_DISTANCE: f32 = 1e15;

/// Of more lights than this with shadows, those that matter least to the view go without.
const MAX_SHADOWS: usize = 16;

#[derive(Debug, Default)]
pub struct Lamps {
    /// Those that are equally strong everywhere.
    pub even: Vec<Lamp>,
    pub shaped: Vec<ShapedLamp>,
    /// Whether all are directional, with no shadows.
    pub are_plain_suns: bool,
    /// The scene's light for each shadow map.
    pub shadowed: Vec<usize>,
    /// For each light that asks for one and reaches the view: its index in `shaped`, and the scene's.
    claims: Vec<[usize; 2]>,
    /// The scene's ambient light, for lighting that is linear.
    pub linear_ambient: Vec3A,
    /// From the view's directions to those of the scene's environment.
    pub to_environment: Mat3A,
    /// The most that all together can give.
    pub strength: f32,
}

#[derive(Clone, Copy, Debug)]
pub struct Lamp {
    pub position: Vec3A,
    pub color: Vec3A,
    /// Its colour for lighting that is linear.
    pub linear: Vec3A,
    /// For a directional light, the unit vector toward it.
    pub sun: Option<Vec3A>,
}

/// A lamp with a range, an attenuation, a cone or a shadow.
#[derive(Clone, Copy, Debug)]
pub struct ShapedLamp {
    pub lamp: Lamp,
    pub range: f32,
    pub attenuation: Option<[f32; 3]>,
    pub cone: Option<Cone>,
    pub shadow: Option<usize>,
}

#[derive(Clone, Copy, Debug)]
pub struct Cone {
    /// The unit vector from a point on the axis to the lamp.
    pub backward: Vec3A,
    /// A cosine times `scale` plus `shift` is 0 at the outer angle and 1 at the inner.
    pub scale: f32,
    pub shift: f32,
}

impl Lamps {
    pub fn fill(&mut self, scene: &Scene, lens: &Lens) {
        self.even.clear();
        self.shaped.clear();
        self.claims.clear();
        self.strength = 0.0;
        self.linear_ambient = scene.ambient.map(srgb::to_linear).into();
        self.to_environment = Mat3A::from_quat(scene.environment_rotation.normalize().inverse())
            * lens.rotation.transpose();
        let frame = Frustum::new(lens, [Vec2::ZERO, lens.half_size() * 2.0]);
        for (index, light) in scene.lights.iter().enumerate() {
            let mut shaped = ShapedLamp::new(light, lens);
            shaped.lamp.linear = linear_light(light, scene.ambient);
            let has_shadow = light.shadow.is_some() && light.kind != LightKind::Point;
            if has_shadow && shaped.reaches(frame) {
                self.claims.push([self.shaped.len(), index]);
            }
            let brightest = shaped.attenuation.map_or(1.0, |[constant, ..]| constant.recip());
            self.strength += light.color.max_element() * brightest;
            let fades = shaped.range < f32::INFINITY || shaped.attenuation.is_some();
            if fades || has_shadow || shaped.cone.is_some() {
                self.shaped.push(shaped);
            } else {
                self.even.push(shaped.lamp);
            }
        }
        self.are_plain_suns = self.shaped.is_empty() && self.even.iter().all(|it| it.sun.is_some());
        self.share_out_shadows(frame);
    }

    /// For a pass that has no use for them.
    pub fn drop_shadows(&mut self) {
        self.shadowed.clear();
        self.shaped.iter_mut().for_each(|lamp| lamp.shadow = None);
    }

    fn share_out_shadows(&mut self, frame: Frustum) {
        if self.claims.len() > MAX_SHADOWS {
            let importance = |claim: &[usize; 2]| self.shaped[claim[0]].importance(frame);
            let order = |a: &_, b: &_| importance(b).total_cmp(&importance(a)).then(a.cmp(b));
            self.claims.select_nth_unstable_by(MAX_SHADOWS, order);
            self.claims.truncate(MAX_SHADOWS);
            self.claims.sort_unstable();
        }
        self.shadowed.clear();
        for &[shaped, light] in &self.claims {
            self.shaped[shaped].shadow = Some(self.shadowed.len());
            self.shadowed.push(light);
        }
    }

    /// Lists the shaped lamps that reach into a part of the view.
    pub fn cull(&self, frustum: Frustum, kept: &mut Vec<ShapedLamp>) {
        kept.clear();
        kept.extend(self.shaped.iter().filter(|lamp| lamp.reaches(frustum)));
    }

    pub fn bytes(&self) -> usize {
        bytes_of(&self.even)
            + bytes_of(&self.shaped)
            + bytes_of(&self.shadowed)
            + bytes_of(&self.claims)
    }
}

impl ShapedLamp {
    fn new(light: &Light, lens: &Lens) -> Self {
        let direction = Vec3A::from(light.direction).normalize_or_zero();
        let backward = lens.rotation * -direction;
        let position = lens.point(light.position.into());
        let mut shaped = Self {
            lamp: Lamp { position, color: light.color.into(), linear: Vec3A::ZERO, sun: None },
            range: light.range.max(0.0),
            attenuation: Some(light.attenuation).filter(|&terms| terms != [1.0, 0.0, 0.0]),
            cone: None,
            shadow: None,
        };
        match light.kind {
            LightKind::Point => {}
            LightKind::Directional => {
                (shaped.lamp.position, shaped.lamp.sun) = (backward * SUN_DISTANCE, Some(backward));
                (shaped.range, shaped.attenuation) = (f32::INFINITY, None);
            }
            LightKind::Spot { inner, outer } => {
                let scale = (inner.cos() - outer.cos()).max(1e-4).recip();
                shaped.cone = Some(Cone { backward, scale, shift: -outer.cos() * scale });
            }
        }
        shaped
    }

    /// Whether its range may touch a part of the view.
    #[inline]
    fn reaches(&self, frustum: Frustum) -> bool {
        frustum.may_touch(self.lamp.position, self.range)
    }

    /// Its brightness times the share of the view that it may light, at the best of a few distances
    /// along its beam.
    fn importance(&self, frame: Frustum) -> f32 {
        let Lamp { position, color, .. } = self.lamp;
        let Some(cone) = self.cone else { return color.max_element() };
        let sine = (1.0 - (cone.shift / cone.scale).clamp(-1.0, 0.0).powi(2)).sqrt();
        let length = self.range.min(2.0 * position.length() + 1.0);
        let at = |distance: f32| {
            let (position, range) = (position - cone.backward * distance, sine * distance);
            let pool = Self { lamp: Lamp { position, ..self.lamp }, range, ..*self };
            let share = range * range / (range * range + position.length_squared());
            let [constant, linear, square] = self.attenuation.unwrap_or([1.0, 0.0, 0.0]);
            let falloff = (1.0 - (distance / self.range).powi(2)).powi(2)
                / (constant + distance * (linear + distance * square));
            if pool.reaches(frame) { share * falloff } else { 0.0 }
        };
        color.max_element()
            * [0.1, 0.2, 0.4, 0.7].map(|it| at(it * length)).into_iter().fold(0.0, f32::max)
    }

    /// Whether there is anywhere that it does not reach.
    #[inline]
    pub fn is_bounded(&self) -> bool {
        self.range < f32::INFINITY || self.cone.is_some()
    }

    /// Whether it may light anything within a box of view space. Each test passes on NaN.
    #[inline]
    pub fn touches(&self, Bounds { centre, half_size }: Bounds) -> bool {
        let offset = self.lamp.position - centre;
        let outside = (offset.abs() - half_size).max(Vec3A::ZERO);
        let is_too_far = outside.length_squared() > self.range * self.range;
        let is_beside = |cone: &Cone| cone.gap(offset) > half_size.length();
        !(is_too_far || self.cone.as_ref().is_some_and(is_beside))
    }

    /// The share of its colour that gets to points from which the lamp is at `offset`, shadows apart.
    #[inline(always)]
    pub fn share<S: Simd>(&self, offset: Vectors<S>, per_distance: Floats<S>) -> Floats<S> {
        let squared = offset.dot(offset);
        let one = Floats::splat(1.0);
        let window = squared.mul_add(Floats::splat(-self.range.powi(-2)), one).at_least(0.0);
        let mut share = window * window;
        if let Some(terms) = self.attenuation {
            share = share * attenuate(terms, squared * per_distance);
        }
        if let Some(cone) = &self.cone {
            let cosine = offset.dot(Vectors::splat(&cone.backward)) * per_distance;
            share = share * smoothstep(cone.depth(cosine));
        }
        share
    }
}

/// What a light adds to `ambient`. Beyond white, a lamp's counts as it is: one that is strong because
/// it fades with distance would otherwise be blinding.
fn linear_light(light: &Light, ambient: Vec3) -> Vec3A {
    if light.is_linear {
        return light.color.into();
    }
    let is_sun = light.kind == LightKind::Directional;
    let convert = |part: f32| if part < 1.0 || is_sun { srgb::to_linear(part) } else { part };
    ((ambient + light.color).map(convert) - ambient.map(convert)).into()
}

impl Cone {
    /// At least how far outside the cone a point is, from which the lamp is at `offset`.
    #[inline]
    fn gap(&self, offset: Vec3A) -> f32 {
        let cosine = (-self.shift / self.scale).clamp(-1.0, 1.0);
        let (along, across) = (offset.dot(self.backward), offset.cross(self.backward).length());
        across * cosine - along * (1.0 - cosine * cosine).sqrt()
    }

    /// How far within the cone a direction is: 0 at the outer angle and 1 at the inner.
    #[inline(always)]
    pub fn depth<S: Simd>(&self, cosine: Floats<S>) -> Floats<S> {
        cosine.mul_add(Floats::splat(self.scale), Floats::splat(self.shift))
    }
}

#[inline(always)]
pub fn attenuate<S: Simd>([constant, linear, square]: [f32; 3], distance: Floats<S>) -> Floats<S> {
    (distance * square + linear).mul_add(distance, Floats::splat(constant)).at_least(1e-6).recip()
}

#[inline(always)]
pub fn smoothstep<S: Simd>(amount: Floats<S>) -> Floats<S> {
    let amount = amount.clamp(0.0, 1.0);
    amount * amount * (amount * -2.0 + 3.0)
}

/// Those of `lamps` that may light anything within `bounds`.
pub fn near<'a>(
    lamps: &'a [ShapedLamp],
    bounds: impl FnOnce() -> Option<Bounds>,
    room: &'a mut Vec<ShapedLamp>,
) -> &'a [ShapedLamp] {
    let Some(bounds) = lamps.iter().any(ShapedLamp::is_bounded).then(bounds).flatten() else {
        return lamps;
    };
    room.clear();
    room.reserve(lamps.len());
    room.extend(lamps.iter().filter(|lamp| lamp.touches(bounds)));
    room
}
