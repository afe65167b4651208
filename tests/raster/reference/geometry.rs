//! Everything in a scene as triangles in the world, in the order that they are drawn.

use std::sync::Arc;

use carom::raster::*;
use glam::{DAffine3, DVec2, DVec3, DVec4, Vec2, Vec3, Vec4};

use super::eye::Eye;

pub struct Triangle {
    pub positions: [DVec3; 3],
    pub normals: [DVec3; 3],
    pub uvs: [DVec2; 3],
    /// Where the light map is read.
    pub second_uvs: [DVec2; 3],
    pub colors: [DVec4; 3],
    pub tint: DVec4,
    pub material: Arc<Material>,
    pub role: Role,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Solid,
    Layer,
    /// A further pass.
    Coat,
    /// Half of a billboard or a sprite, which is fogged as its centre is.
    Card(DVec3),
}

#[derive(Clone, Copy)]
struct Corner {
    position: DVec3,
    normal: DVec3,
    uv: DVec2,
    second_uv: DVec2,
    color: DVec4,
    tint: DVec4,
}

type Face = [Corner; 3];

impl Corner {
    fn new(position: DVec3, normal: DVec3, uv: DVec2, color: DVec4) -> Self {
        Self { position, normal, uv, second_uv: uv, color, tint: DVec4::ONE }
    }
}

impl Triangle {
    fn new(face: &Face, material: &Arc<Material>, role: Role) -> Self {
        let (scale, offset) = (material.uv_scale.as_dvec2(), material.uv_offset.as_dvec2());
        Self {
            positions: face.map(|corner| corner.position),
            normals: face.map(|corner| corner.normal),
            uvs: face.map(|corner| corner.uv * scale + offset),
            second_uvs: face.map(|corner| corner.second_uv),
            colors: face.map(|corner| corner.color),
            tint: face[0].tint,
            material: material.clone(),
            role,
        }
    }

    /// The meshes here have no set after number 1.
    pub fn uvs_of(&self, map: Map) -> [DVec2; 3] {
        let Material { uv_sets, uv_scale, uv_offset, .. } = *self.material;
        match uv_sets[map as usize] {
            1 => self.second_uvs.map(|uv| uv * uv_scale.as_dvec2() + uv_offset.as_dvec2()),
            _ => self.uvs,
        }
    }

    /// The unit normal of its front.
    pub fn front(&self) -> DVec3 {
        front(self.positions)
    }

    pub fn faces(&self, eye: DVec3) -> bool {
        self.front().dot(eye - self.positions[0]) > 0.0
    }

    pub fn is_drawn_from(&self, eye: DVec3) -> bool {
        self.front() != DVec3::ZERO
            && self.material.cull != if self.faces(eye) { Cull::Front } else { Cull::Back }
    }
}

fn front([a, b, c]: [DVec3; 3]) -> DVec3 {
    (b - a).cross(c - a).normalize_or_zero()
}

pub fn triangles(scene: &Scene, eye: &Eye) -> Vec<Triangle> {
    let mut all = Vec::new();
    let mut add = |faces: &[Face], material: &Arc<Material>, role| {
        all.extend(faces.iter().map(|face| Triangle::new(face, material, role)));
    };
    for instance @ Instance { material, .. } in &scene.instances {
        let faces = instance_faces(instance, eye);
        let hides = material.blend == Blend::Opaque && material.depth == Depth::Normal;
        add(&faces, material, if hides { Role::Solid } else { Role::Layer });
        material.passes.iter().for_each(|pass| add(&faces, &Arc::new(pass.clone()), Role::Coat));
    }
    for beam in &scene.beams {
        let both_sides = (*beam.material).clone().with_cull(Cull::None);
        add(&beam_faces(beam, eye), &Arc::new(both_sides), Role::Layer);
    }
    for batch in &scene.billboards {
        let material = Arc::new(card_material(&batch.material));
        for billboard in &batch.items {
            let centre = billboard.position.as_dvec3();
            add(&billboard_faces(billboard, eye), &material, Role::Card(centre));
        }
    }
    for Sprite { material, position, size, rotation, color, uv, .. } in &scene.sprites {
        let material = card_material(material).with_depth(Depth::Ignored).with_fogged(false);
        let depth = eye.near.midpoint(eye.far.min(2.0 * eye.near + 1.0));
        let centre = eye.position + eye.ray(position.as_dvec2()) * depth;
        let sides = turned_sides(eye, *rotation, size.as_dvec2() * depth / eye.focal);
        add(&card(centre, sides, *uv, *color), &Arc::new(material), Role::Card(centre));
    }
    all
}

fn instance_faces(instance: &Instance, eye: &Eye) -> Vec<Face> {
    let (mesh, transform) = (level_of_detail(instance, eye), instance.transform.as_daffine3());
    let normal_matrix = transform.matrix3.inverse().transpose();
    let place = |corner: Corner| Corner {
        position: transform.transform_point3(corner.position),
        normal: normal_matrix * corner.normal,
        tint: instance.tint.as_dvec4(),
        ..corner
    };
    let corners: Vec<_> = (0..mesh.vertices().len()).map(|at| posed(instance, mesh, at)).collect();
    (mesh.triangles().iter())
        .flat_map(|indices| affected(instance.effect, indices.map(|at| corners[at as usize])))
        .map(|[a, b, c]| if transform.matrix3.determinant() < 0.0 { [a, c, b] } else { [a, b, c] })
        .map(|face| face.map(place))
        .collect()
}

fn level_of_detail<'a>(instance: &'a Instance, eye: &Eye) -> &'a Mesh {
    let corners = instance.mesh.bounds().unwrap_or_default();
    let [low, high] = corners.map(|corner| instance.transform.transform_point3(corner).as_dvec3());
    let size = low.distance(high) * eye.focal / low.midpoint(high).distance(eye.position);
    let mut mesh = &*instance.mesh;
    while let Some((coarser, _)) = mesh.coarser().filter(|&(_, below)| size < below.into()) {
        mesh = coarser;
    }
    mesh
}

fn posed(instance: &Instance, mesh: &Mesh, index: usize) -> Corner {
    let Vertex { position, normal, uv } = mesh.vertices()[index];
    let color = mesh.colors().get(index).map_or(DVec4::ONE, |color| color.as_dvec4());
    let second_uv =
        mesh.more_uvs().first().and_then(|set| set.get(index)).unwrap_or(&uv).as_dvec2();
    let rest =
        Corner { second_uv, ..Corner::new(position.into(), normal.into(), uv.into(), color) };
    let weights = mesh.weights().get(index).filter(|weights| weights.shares != [0.0; 4]);
    let (Some(pose), Some(weights)) = (&instance.pose, weights) else { return rest };
    let mut sum = Corner { position: DVec3::ZERO, normal: DVec3::ZERO, ..rest };
    for (joint, share) in weights.joints.into_iter().zip(weights.shares.map(f64::from)) {
        let joint = pose.get(usize::from(joint)).map_or(DAffine3::IDENTITY, |it| it.as_daffine3());
        sum.position += joint.transform_point3(rest.position) * share;
        sum.normal += joint.transform_vector3(rest.normal) * share;
    }
    sum
}

fn affected(effect: Effect, face @ [a, b, c]: Face) -> Vec<Face> {
    let outward = |face: Face| front(face.map(|corner| corner.position));
    match effect {
        Effect::Explode { distance } => {
            let shift = outward(face) * f64::from(distance);
            vec![face.map(|corner| Corner { position: corner.position + shift, ..corner })]
        }
        Effect::Spikes { height } => {
            let middle = (a.position + b.position + c.position) / 3.0;
            let position = middle + outward(face) * f64::from(height);
            let (uv, color) = ((a.uv + b.uv + c.uv) / 3.0, (a.color + b.color + c.color) / 3.0);
            let second_uv = (a.second_uv + b.second_uv + c.second_uv) / 3.0;
            let tip = Corner { position, uv, second_uv, color, ..a };
            let flat = |side: Face| side.map(|corner| Corner { normal: outward(side), ..corner });
            vec![flat([a, b, tip]), flat([b, c, tip]), flat([c, a, tip])]
        }
        _ => vec![face],
    }
}

/// For an unlit beam.
fn beam_faces(beam: &Beam, eye: &Eye) -> Vec<Face> {
    let places: Vec<_> = beam.points.iter().map(|point| point.position.as_dvec3()).collect();
    let heading = |from: usize| match places.get(from..from.saturating_add(2)) {
        Some(&[from, to]) => (to - from).normalize(),
        _ => DVec3::ZERO,
    };
    let mut across = DVec3::ZERO;
    let rungs: Vec<_> = (beam.points.iter().zip(&places).enumerate())
        .map(|(index, (point, &place))| {
            let tangent = heading(index.wrapping_sub(1)) + heading(index);
            let side = tangent.cross(eye.position - place).normalize();
            across = if side.dot(across) < 0.0 { -side } else { side };
            let mut color = point.color.as_dvec4();
            if let Some([start, end]) = beam.fade.map(|fade| fade.map(f64::from)) {
                color.w *= ((end - place.distance(eye.position) + eye.setback) / (end - start))
                    .clamp(0.0, 1.0);
            }
            [0.0, 1.0].map(|u| {
                let position = place + across * f64::from(point.width) * (u - 0.5);
                Corner::new(position, DVec3::Y, DVec2::new(u, point.along.into()), color)
            })
        })
        .collect();
    let halves = |&[[a, b], [c, d]]: &[[Corner; 2]; 2]| [[a, c, b], [b, c, d]];
    rungs.array_windows().flat_map(halves).collect()
}

fn card_material(material: &Material) -> Material {
    Material::default()
        .with_lighting(Lighting::Unlit)
        .with_cull(Cull::None)
        .with_texture(material.texture.clone())
        .with_diffuse(material.diffuse)
        .with_opacity(material.opacity)
        .with_blend(material.blend)
        .with_depth(material.depth)
        .with_fogged(material.fogged)
}

fn billboard_faces(billboard: &Billboard, eye: &Eye) -> [Face; 2] {
    let (centre, size) = (billboard.position.as_dvec3(), billboard.size.as_dvec2());
    let mut sides = turned_sides(eye, billboard.rotation, size);
    if billboard.stretch != Vec3::ZERO {
        let moved = eye.project(centre + billboard.stretch.as_dvec3() * 1e-6) - eye.project(centre);
        let streak = moved.length() * 1e6 * eye.depth(centre) / eye.focal;
        sides = turned_sides(eye, moved.to_angle() as f32, size + DVec2::X * streak);
    }
    card(centre, sides, billboard.uv, billboard.color)
}

/// The top side and the left side of a card that is turned clockwise.
fn turned_sides(eye: &Eye, rotation: f32, size: DVec2) -> [DVec3; 2] {
    let (sin, cos) = f64::from(rotation).sin_cos();
    [(eye.right * cos - eye.up * sin) * size.x, (-eye.right * sin - eye.up * cos) * size.y]
}

fn card(centre: DVec3, [top, left]: [DVec3; 2], uv: [Vec2; 2], color: Vec4) -> [Face; 2] {
    let [a, b, c, d] = [DVec2::ZERO, DVec2::X, DVec2::Y, DVec2::ONE].map(|place| {
        let position = centre + top * (place.x - 0.5) + left * (place.y - 0.5);
        let uv = uv[0].as_dvec2() + (uv[1] - uv[0]).as_dvec2() * place;
        Corner::new(position, DVec3::Y, uv, color.as_dvec4())
    });
    [[a, b, c], [b, d, c]]
}
