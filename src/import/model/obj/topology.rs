//! Which faces meet where.

use glam::{DVec3, Vec3};
use rayon::prelude::*;

use super::parse::{Corner, Face, Obj};
use crate::raster::parallel;

/// Exporters repeat a position at every seam, so faces meet by their places and not their indices.
pub struct Topology {
    /// For each position, the index of the first that equals it.
    places: Vec<u32>,
    /// For each place, where its entries in `members` end.
    ends: Vec<u32>,
    members: Vec<Member>,
    /// One for each face.
    planes: Vec<Plane>,
}

/// One corner of one face.
#[derive(Clone, Copy, Default)]
pub struct Member {
    pub face: u32,
    pub corner: u32,
}

#[derive(Clone, Copy, Default)]
pub struct Plane {
    /// Of unit length, or zero if it has no area.
    pub normal: Vec3,
    pub area: f64,
}

impl Topology {
    pub fn new(obj: &Obj) -> Self {
        let (places, count) = (places(&obj.positions), obj.positions.len());
        let place = |corner: &Corner| places[corner.position as usize] as usize;
        let mut ends = vec![0; count + 1];
        obj.corners.iter().for_each(|corner| ends[place(corner) + 1] += 1);
        (1..=count).for_each(|place| ends[place] += ends[place - 1]);
        ends.pop();
        // Each is still its place's start, and moves on as the place is filled.
        let mut members = vec![Member::default(); obj.corners.len()];
        for (written, face) in obj.faces.iter().zip(0..) {
            for corner in written.corners() {
                let end = &mut ends[place(&obj.corners[corner])];
                members[*end as usize] = Member { face, corner: corner as u32 };
                *end += 1;
            }
        }
        let planes = parallel::tabulate(obj.faces.len(), 4096, |face| plane(obj, obj.faces[face]));
        Self { places, ends, members, planes }
    }

    pub fn place(&self, corner: Corner) -> u32 {
        self.places[corner.position as usize]
    }

    pub fn plane(&self, face: u32) -> Plane {
        self.planes[face as usize]
    }

    /// The corners at each place, in the order of the file.
    pub fn rounds(&self) -> impl Iterator<Item = &[Member]> {
        let starts = [0].into_iter().chain(self.ends.iter().copied());
        starts.zip(&self.ends).map(|(start, &end)| &self.members[start as usize..end as usize])
    }

    /// The unit normal of some faces together, or zero.
    pub fn mean_normal<'a>(&self, members: impl IntoIterator<Item = &'a Member>) -> Vec3 {
        let planes = members.into_iter().map(|it| self.plane(it.face));
        planes.map(|it| it.normal.as_dvec3() * it.area).sum::<DVec3>().normalize_or_zero().as_vec3()
    }

    /// Whether `faces` enclose a space and face outward, so that no back can be seen.
    pub fn is_solid(&self, obj: &Obj, faces: impl Iterator<Item = usize>) -> bool {
        // In a solid each edge is run once each way, so any function of edges cancels out.
        let scramble = |from: u32, to: u32| {
            let product =
                (u64::from(from) << 32 | u64::from(to)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            (product ^ product >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9)
        };
        let (mut balance, mut volume, mut apex) = (0_u64, 0.0, None);
        for face in faces {
            let corners = &obj.corners[obj.faces[face].corners()];
            let mut from = self.place(corners[corners.len() - 1]);
            for to in corners.iter().map(|&corner| self.place(corner)) {
                balance = balance.wrapping_add(scramble(from, to)).wrapping_sub(scramble(to, from));
                from = to;
            }
            let (point, plane) = (obj.positions[corners[0].position as usize], self.planes[face]);
            volume +=
                (point - *apex.get_or_insert(point)).dot(plane.normal.as_dvec3()) * plane.area;
        }
        balance == 0 && volume >= 0.0
    }
}

fn places(positions: &[DVec3]) -> Vec<u32> {
    // Adding zero turns -0 into 0.
    let bits = |&position: &DVec3| (position + 0.0).to_array().map(f64::to_bits);
    let mut sorted: Vec<([u64; 3], u32)> = positions.iter().map(bits).zip(0..).collect();
    sorted.par_sort_unstable();
    let mut places = vec![0; sorted.len()];
    for same in sorted.chunk_by(|one, other| one.0 == other.0) {
        same.iter().for_each(|&(_, position)| places[position as usize] = same[0].1);
    }
    places
}

fn plane(obj: &Obj, face: Face) -> Plane {
    let corners = &obj.corners[face.corners()];
    let point = |corner: Corner| obj.positions[corner.position as usize];
    let spoke = |corner: Corner| point(corner) - point(corners[0]);
    let sum: DVec3 = corners[1..].windows(2).map(|it| spoke(it[0]).cross(spoke(it[1]))).sum();
    Plane { normal: sum.normalize_or_zero().as_vec3(), area: sum.length() / 2.0 }
}
