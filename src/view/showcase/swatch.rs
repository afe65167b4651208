//! Shapes to try a material on.

use std::f32::consts::{FRAC_PI_2, PI};
use std::sync::Arc;

use anyhow::Result;
use glam::{Quat, Vec2, Vec3, vec2, vec3};

use crate::import::model::{Model, Node, Part, Placement};
use crate::raster::{Mesh, Vertex, shapes};

/// A ball beside a cube, which both show a texture upright and unmirrored.
pub fn swatch() -> Result<Model> {
    let corners = [(-1.0, 1.0), (1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)];
    let side = shapes::quad(corners.map(|(x, y)| vec3(x, y, -1.0) * 0.75), Vec2::ZERO, Vec2::ONE);
    let side = Arc::new(side);
    let walls = (0..4).map(|quarters| Quat::from_rotation_y(quarters as f32 * FRAC_PI_2));
    let sides = walls.chain([FRAC_PI_2, -FRAC_PI_2].map(Quat::from_rotation_x));
    let cube = sides.map(|rotation| (side.clone(), Vec3::X, rotation));
    let shapes = cube.chain([(Arc::new(ball()), Vec3::NEG_X, Quat::IDENTITY)]);
    let piece = |(node, (mesh, toward, rotation)): (usize, (_, Vec3, _))| {
        let rest = Placement {
            rotation: Quat::as_dquat(rotation),
            ..Placement::at(toward.as_dvec3() * 1.2)
        };
        let part = Part { mesh, material: Arc::default(), node, skin: None };
        (Node { rest, ..Node::default() }, part)
    };
    let (nodes, parts) = shapes.enumerate().map(piece).unzip();
    Model::new(nodes, parts, Vec::new(), Vec::new())
}

/// A ball with its poles on y, and a texture four times round it and twice down.
fn ball() -> Mesh {
    let sphere = shapes::sphere(96);
    let upright = |&Vertex { normal, uv, .. }: &Vertex| {
        let normal = vec3(normal.x, normal.z, -normal.y);
        let uv = vec2(4.0 * (1.0 - uv.y), 2.0 * libm::acosf(normal.y) / PI);
        Vertex { position: normal, normal, uv }
    };
    Mesh::new(sphere.vertices().iter().map(upright).collect(), sphere.triangles().to_vec())
}
