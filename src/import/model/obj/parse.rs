//! The statements of an OBJ file. A mistake costs its line and no more.

use std::ops::Range;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use glam::{DVec2, DVec3, Vec3};

use super::library::Libraries;
use super::notices::Notices;
use super::text::{lines, number, numbers, split_keyword, words};
use crate::check::no_such;
use crate::files::Files;
use crate::import::model::{ModelSize, limits};

/// The index of what a corner lacks.
pub const NONE: u32 = u32::MAX;
/// No model within the limits needs more positions, texture coordinates or normals.
const MAX_VERTICES: usize = 3 * limits::STORED_TRIANGLES;

/// All that a file says. Every index in it is `NONE` or leads to something finite.
#[derive(Default)]
pub struct Obj {
    pub positions: Vec<DVec3>,
    /// Of the positions, up to the last that has one. The others are not finite.
    pub colors: Vec<Vec3>,
    pub uvs: Vec<DVec2>,
    pub normals: Vec<Vec3>,
    pub corners: Vec<Corner>,
    pub faces: Vec<Face>,
    pub groups: Vec<Group>,
    /// Without its textures.
    pub size: ModelSize,
}

#[derive(Clone, Copy)]
pub struct Corner {
    pub position: u32,
    pub uv: u32,
    pub normal: u32,
}

#[derive(Clone, Copy)]
pub struct Face {
    first_corner: u32,
    corner_count: u32,
    pub group: u32,
    pub smoothing: Smoothing,
}

/// The number of a smoothing group.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Smoothing(u32);

/// What lies between two `o`, `g` or `usemtl` statements.
#[derive(Default)]
pub struct Group {
    /// An index into the libraries' materials.
    pub material: Option<usize>,
    material_name: Option<Arc<str>>,
    pub faces: Range<usize>,
    /// The positions at the ends of each line. A point is a line of no length.
    pub segments: Vec<[u32; 2]>,
}

impl Face {
    pub fn corners(self) -> Range<usize> {
        self.first_corner as usize..(self.first_corner + self.corner_count) as usize
    }
}

impl Smoothing {
    pub const OFF: Self = Self(0);
    /// Before the first `s` statement.
    pub const UNSTATED: Self = Self(u32::MAX);
}

/// Fails only at a limit. The libraries that the file names are looked for in `files`.
pub fn parse(text: &str, files: &Files, notices: &mut Notices) -> Result<(Obj, Libraries)> {
    let mut parser = Parser {
        obj: Obj::default(),
        libraries: Libraries::default(),
        files,
        notices,
        material: (None, None),
        smoothing: Smoothing::UNSTATED,
        is_in_group: false,
    };
    let (mut lines, mut joined) = (lines(text), String::new());
    while let Some((line_number, mut line)) = lines.next() {
        if line.ends_with('\\') && !line.starts_with('#') {
            joined.clear();
            while let Some(start) = line.strip_suffix('\\') {
                joined.extend([start, " "]);
                line = lines.next().unwrap_or_default().1;
            }
            joined.push_str(line);
            line = &joined;
        }
        if let Err(error) = parser.statement(line) {
            parser.notices.add_line(format_args!("line {line_number}: {error}"));
        }
        parser.obj.check_limits()?;
    }
    parser.find_late_materials();
    Ok((parser.obj, parser.libraries))
}

struct Parser<'a> {
    obj: Obj,
    libraries: Libraries,
    files: &'a Files,
    notices: &'a mut Notices,
    /// The name in the latest `usemtl`, and what it meant there.
    material: (Option<Arc<str>>, Option<usize>),
    smoothing: Smoothing,
    /// Whether the next element belongs to the last group.
    is_in_group: bool,
}

impl Parser<'_> {
    fn statement(&mut self, line: &str) -> Result<()> {
        let (keyword, rest) = split_keyword(line);
        match keyword {
            "v" => self.obj.add_position(rest)?,
            "vt" => self.obj.add_uv(rest)?,
            "vn" => self.obj.add_normal(rest)?,
            "f" | "fo" => self.element(rest, 3, Self::add_face)?,
            "l" => self.element(rest, 2, Self::add_lines)?,
            "p" => self.element(rest, 1, Self::add_points)?,
            "s" => self.smoothing = smoothing(words(rest).next().unwrap_or("off"))?,
            "o" | "g" => self.is_in_group = false,
            "usemtl" if !rest.is_empty() => {
                // A name may have a # in it, so what follows is a comment only if the name is unknown.
                let bare = || self.libraries.index_of(rest.split_once('#')?.0.trim_end());
                let material = (Some(rest.into()), self.libraries.index_of(rest).or_else(bare));
                self.is_in_group &= material == self.material;
                self.material = material;
            }
            "mtllib" if !rest.is_empty() => self.libraries.read(self.files, rest, self.notices),
            "curv" | "surf" => self.notices.add("curves and curved surfaces are left out"),
            _ => {}
        }
        Ok(())
    }

    /// Reads at least `least` corners onto the end of the list, and gives `add` the index of the first.
    fn element(&mut self, text: &str, least: usize, add: fn(&mut Self, usize)) -> Result<()> {
        let first = self.obj.corners.len();
        // A corner can do without its coordinates or its normal.
        let mut mistake = Ok(());
        let read = words(text).take(limits::STORED_TRIANGLES + 3).try_for_each(|word| {
            let corner = self.obj.corner(word, &mut mistake)?;
            self.obj.corners.push(corner);
            Ok(())
        });
        let corners = &self.obj.corners[first..];
        let (count, is_whole) = (corners.len(), corners.iter().all(|it| it.position != NONE));
        match read.is_ok() && is_whole && count >= least {
            true => add(self, first),
            false => self.obj.corners.truncate(first),
        }
        read.and(mistake)?;
        ensure!(count >= least, "it has only {count} of the {least} indices that it needs");
        Ok(())
    }

    fn add_face(&mut self, first: usize) {
        let count = self.obj.corners.len() - first;
        self.group(count - 2).faces.end += 1;
        self.obj.faces.push(Face {
            first_corner: first as u32,
            corner_count: count as u32,
            group: self.obj.groups.len() as u32 - 1,
            smoothing: self.smoothing,
        });
    }

    fn add_lines(&mut self, first: usize) {
        let corners = self.obj.corners.split_off(first);
        let lines = corners.windows(2).map(|ends| [ends[0].position, ends[1].position]);
        self.group(lines.len()).segments.extend(lines);
    }

    fn add_points(&mut self, first: usize) {
        let corners = self.obj.corners.split_off(first);
        self.group(corners.len()).segments.extend(corners.iter().map(|it| [it.position; 2]));
    }

    /// The group that is about to get so many more triangles, lines or points.
    fn group(&mut self, more: usize) -> &mut Group {
        let Obj { groups, faces, size, .. } = &mut self.obj;
        if !std::mem::replace(&mut self.is_in_group, true) {
            let (material_name, material) = self.material.clone();
            let faces = faces.len()..faces.len();
            groups.push(Group { material, material_name, faces, ..Group::default() });
        }
        size.stored_triangles += more;
        (size.drawn_triangles, size.parts) = (size.stored_triangles, groups.len());
        &mut groups[size.parts - 1]
    }

    /// A `usemtl` may come before its `mtllib`.
    fn find_late_materials(&mut self) {
        let mut missing = None;
        for alike in self.obj.groups.chunk_by_mut(|one, other| {
            let name = |group: &Group| group.material_name.as_ref().map(Arc::as_ptr);
            name(one) == name(other)
        }) {
            if let Group { material: None, material_name: Some(name), .. } = &alike[0] {
                let found = self.libraries.index_of(name);
                missing = missing.or_else(|| found.is_none().then(|| name.clone()));
                alike.iter_mut().for_each(|group| group.material = found);
            }
        }
        let known = &self.libraries.materials;
        if let Some(name) = missing.filter(|_| !known.is_empty()) {
            let advice = no_such("material", &name, known.iter().map(|it| it.name.as_str()));
            self.notices.add(format!("faces are left plain: {advice}"));
        }
    }
}

/// A line that is wrong still takes its place in its list, so that later indices hold.
impl Obj {
    fn add_position(&mut self, text: &str) -> Result<()> {
        let mut words = words(text);
        let position = numbers(&mut words).map(DVec3::from);
        self.positions.push(*position.as_ref().unwrap_or(&DVec3::NAN));
        position?;
        // One more number is a weight, which only curves have a use for.
        if let [Some(red), Some(green), Some(blue)] = [(); 3].map(|()| words.next()) {
            let color = DVec3::from(numbers(&mut [red, green, blue].into_iter())?);
            self.colors.resize(self.positions.len() - 1, Vec3::NAN);
            self.colors.push(color.as_vec3());
        }
        Ok(())
    }

    fn add_uv(&mut self, text: &str) -> Result<()> {
        let uv = numbers(&mut words(text).chain(["0"])).map(DVec2::from);
        self.uvs.push(*uv.as_ref().unwrap_or(&DVec2::NAN));
        uv.map(drop)
    }

    fn add_normal(&mut self, text: &str) -> Result<()> {
        let normal = numbers(&mut words(text)).map(DVec3::from);
        // One of no length becomes NaN too.
        self.normals.push(normal.as_ref().map_or(Vec3::NAN, |it| it.normalize().as_vec3()));
        normal.map(drop)
    }

    /// `word` is `position/uv/normal`. What was wrong in its own line is `NONE`, with no more said.
    fn corner(&self, word: &str, mistake: &mut Result<()>) -> Result<Corner> {
        let mut words = word.split('/');
        let position = index(words.next().unwrap_or_default(), self.positions.len(), "position")?;
        let mut optional = |count: usize, list: &str| {
            // Some exporters number coordinates and normals that they never write.
            let word = words.next().filter(|&word| count > 0 && !matches!(word, "" | "0"))?;
            index(word, count, list).map_err(|error| *mistake = Err(error)).ok()
        };
        let uv = optional(self.uvs.len(), "texture coordinate");
        let normal = optional(self.normals.len(), "normal");
        let or_none = |index: Option<usize>| index.map_or(NONE, |it| it as u32);
        Ok(Corner {
            position: or_none(Some(position).filter(|&it| !self.positions[it].x.is_nan())),
            uv: or_none(uv.filter(|&it| !self.uvs[it].x.is_nan())),
            normal: or_none(normal.filter(|&it| self.normals[it].is_finite())),
        })
    }

    fn check_limits(&self) -> Result<()> {
        let longest = self.positions.len().max(self.uvs.len()).max(self.normals.len());
        limits::check("vertices", longest, MAX_VERTICES)?;
        self.size.check()
    }
}

/// From 0, in a list of `count`. Files count from 1, or backward from -1.
fn index(word: &str, count: usize, list: &str) -> Result<usize> {
    let index: isize =
        word.parse().ok().with_context(|| format!("\"{word:.40}\" is not an index"))?;
    let is_known = (1..=count).contains(&index.unsigned_abs());
    ensure!(is_known, "the index {index} is out of range for {count} {list}s");
    Ok(if index > 0 { index as usize - 1 } else { count - index.unsigned_abs() })
}

fn smoothing(word: &str) -> Result<Smoothing> {
    Ok(match &*word.to_ascii_lowercase() {
        "off" | "null" => Smoothing::OFF,
        "on" => Smoothing(1),
        // 3ds Max writes a mask of 32 bits, which may come out negative.
        _ => Smoothing(number(word)? as i64 as u32),
    })
}
