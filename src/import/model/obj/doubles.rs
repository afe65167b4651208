//! Faces that lie on one another. OBJ does not say which sides are seen, so faces are drawn from
//! both, and two in one place would fight over each pixel.

use glam::Vec3;

use super::parse::{Face, Obj};
use super::topology::{Member, Topology};

/// Faces whose normals have a smaller cosine than this point opposite ways.
const OPPOSITE: f32 = -0.99999;
/// Comparing each face at a point with all the others would take too long at the hub of a huge fan.
const MAX_NEIGHBOURS: usize = 256;

/// How a face is drawn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Showing {
    /// Whether its back can be seen.
    pub has_back: bool,
    pub layer: Layer,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Layer {
    Surface,
    /// It repeats an earlier face, which can be seen through it.
    Decal,
    /// A later face repeats it and hides it.
    Hidden,
}

/// How each face is drawn. `is_opaque` tells of a material.
pub fn showings(
    obj: &Obj,
    topology: &Topology,
    is_opaque: impl Fn(Option<usize>) -> bool,
) -> Vec<Showing> {
    let backed = backed_corners(obj, topology);
    let alone = |face: &Face| Showing {
        has_back: backed[face.corners()].contains(&false),
        layer: Layer::Surface,
    };
    let mut showings: Vec<_> = obj.faces.iter().map(alone).collect();
    let material = |it: &Member| obj.groups[obj.faces[it.face as usize].group as usize].material;
    for set in repeats(obj, topology) {
        let base = set.iter().rposition(|it| is_opaque(material(it))).unwrap_or(0);
        for (at, member) in set.iter().enumerate().filter(|&(at, _)| at != base) {
            let is_new = at > base && material(member) != material(&set[at - 1]);
            showings[member.face as usize].layer =
                if is_new { Layer::Decal } else { Layer::Hidden };
        }
    }
    showings
}

/// For each corner, whether a face that points the other way lies behind it. The two sides of a sheet
/// are often cut into triangles differently, so whole faces cannot be compared.
fn backed_corners(obj: &Obj, topology: &Topology) -> Vec<bool> {
    let (mut backed, mut wedges) = (vec![false; obj.corners.len()], Vec::new());
    for round in topology.rounds().filter(|round| (2..=MAX_NEIGHBOURS).contains(&round.len())) {
        let normal = |member: &Member| topology.plane(member.face).normal;
        if round.iter().all(|it| normal(it).dot(normal(&round[0])) > 0.01) {
            continue;
        }
        wedges.clear();
        wedges.extend(round.iter().map(|it| Wedge::new(obj, *it, normal(it))));
        for (member, own) in round.iter().zip(&wedges) {
            let backs = |it: &Wedge| it.normal.dot(own.normal) < OPPOSITE && it.holds(own.middle());
            backed[member.corner as usize] = wedges.iter().any(backs);
        }
    }
    backed
}

/// The angle that a face covers at one of its corners. All three are unit vectors.
struct Wedge {
    normal: Vec3,
    arriving: Vec3,
    leaving: Vec3,
}

impl Wedge {
    fn new(obj: &Obj, member: Member, normal: Vec3) -> Self {
        let count = obj.faces[member.face as usize].corners().len();
        let [before, at, after] = [count - 1, 0, 1].map(|steps| {
            obj.positions[obj.corners[corner_after(obj, member, steps)].position as usize]
        });
        let [arriving, leaving] = [at - before, after - at].map(|it| it.normalize().as_vec3());
        Self { normal, arriving, leaving }
    }

    /// The direction that halves it.
    fn middle(&self) -> Vec3 {
        self.normal.cross(self.arriving + self.leaving).normalize()
    }

    fn holds(&self, direction: Vec3) -> bool {
        let is_left = |edge: Vec3, it: Vec3| edge.cross(it).dot(self.normal) >= -1e-4;
        let sides = [self.arriving, self.leaving].map(|edge| is_left(edge, direction));
        let is_convex = is_left(self.arriving, self.leaving);
        if is_convex { sides[0] && sides[1] } else { sides[0] || sides[1] }
    }
}

/// The sets of faces that visit the same places in the same order, each set in the order of the file.
/// A face is given by its corner at the least of those places.
fn repeats(obj: &Obj, topology: &Topology) -> Vec<Vec<Member>> {
    let ring = |member: Member| {
        let steps = 0..obj.faces[member.face as usize].corners().len();
        steps.map(move |steps| topology.place(obj.corners[corner_after(obj, member, steps)]))
    };
    let mut is_start = vec![false; obj.corners.len()];
    for face in &obj.faces {
        let least = face.corners().min_by_key(|&corner| topology.place(obj.corners[corner]));
        least.into_iter().for_each(|corner| is_start[corner] = true);
    }
    let (mut sets, mut starts) = (Vec::new(), Vec::<Member>::new());
    for round in topology.rounds() {
        starts.clear();
        starts.extend(round.iter().filter(|member| is_start[member.corner as usize]));
        starts.sort_by(|&one, &other| ring(one).cmp(ring(other)));
        let alike = starts.chunk_by(|&one, &other| ring(one).eq(ring(other)));
        sets.extend(alike.filter(|set| set.len() > 1).map(Vec::from));
    }
    sets
}

/// The index of the corner so many `steps` round the face.
fn corner_after(obj: &Obj, member: Member, steps: usize) -> usize {
    let corners = obj.faces[member.face as usize].corners();
    corners.start + (member.corner as usize - corners.start + steps) % corners.len()
}
