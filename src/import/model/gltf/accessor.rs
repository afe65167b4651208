//! Lists of numbers in buffers.

use std::borrow::Cow;

use anyhow::{Context, Result, ensure};
use glam::Vec4;
use gltf_json::accessor::{ComponentType, Type};
use gltf_json::{self as json, Index};

use super::asset::{Asset, item, size, valid};
use crate::import::model::limits;

/// A list whose whole range has been checked, so that any element below `count` can be read.
pub struct Accessor<'a> {
    pub count: usize,
    /// With none, every element is zero.
    dense: Option<Elements<'a>>,
    /// The rising indices of the elements that are replaced, and their new values.
    sparse: Option<(Vec<u32>, Elements<'a>)>,
    /// The numbers in each element.
    width: usize,
    /// What takes an integer to the range that it stands for, if it is not to be taken as it is.
    unit: Option<f32>,
}

struct Elements<'a> {
    bytes: Cow<'a, [u8]>,
    stride: usize,
    kind: ComponentType,
}

impl<'a> Accessor<'a> {
    /// The accessor at `index`, which must have one of these `shapes`.
    pub fn new(asset: &'a Asset, index: Index<json::Accessor>, shapes: &[Type]) -> Result<Self> {
        Self::beside(asset, index, shapes, 0)
    }

    /// The same, for a list that goes with `vertices` that are stored, and so may have as many zeros.
    pub fn beside(
        asset: &'a Asset,
        index: Index<json::Accessor>,
        shapes: &[Type],
        vertices: usize,
    ) -> Result<Self> {
        let accessor = item("accessor", &asset.root.accessors, index.value())?;
        let zeros = vertices.max(limits::UNSTORED_ELEMENTS);
        Self::checked(asset, accessor, shapes, zeros).with_context(|| format!("accessor {index}"))
    }

    /// The same with the numbers that `read` gives, if it has any, for elements of a given width.
    pub fn decoded(
        asset: &Asset,
        index: Index<json::Accessor>,
        shapes: &[Type],
        read: impl FnOnce(usize) -> Option<Vec<f32>>,
    ) -> Result<Option<Self>> {
        let accessor = item("accessor", &asset.root.accessors, index.value())?;
        let (width, _, unit) =
            layout(accessor, shapes).with_context(|| format!("accessor {index}"))?;
        Ok(read(width).map(|numbers| {
            let bytes = numbers.iter().flat_map(|number| number.to_le_bytes()).collect();
            let dense = Some(Elements { bytes, stride: 4 * width, kind: ComponentType::F32 });
            Self { count: numbers.len() / width, dense, sparse: None, width, unit }
        }))
    }

    fn checked(
        asset: &'a Asset,
        accessor: &json::Accessor,
        shapes: &[Type],
        most_zeros: usize,
    ) -> Result<Self> {
        let ((width, kind, unit), count) = (layout(accessor, shapes)?, size(accessor.count.0));
        let is_paid_for = accessor.buffer_view.is_some() || count <= most_zeros;
        ensure!(is_paid_for, "it claims {count} elements, but has no buffer view");
        let offset = accessor.byte_offset.unwrap_or_default().0;
        let dense = accessor
            .buffer_view
            .map(|view| Elements::new(asset.view(view)?, offset, kind, width, count));
        let sparse = accessor.sparse.as_ref().map(|sparse| {
            let (indices, values, changed) =
                (&sparse.indices, &sparse.values, size(sparse.count.0));
            let index_kind = valid("sparse componentType", &indices.component_type)?.0;
            let view = asset.view(indices.buffer_view)?;
            let indices = Elements::new(view, indices.byte_offset.0, index_kind, 1, changed)?;
            let indices: Vec<_> = (0..changed).map(|at| indices.number(at, 0) as u32).collect();
            ensure!(indices.is_sorted(), "its sparse indices are not in order");
            let is_inside = indices.last().is_none_or(|&last| (last as usize) < count);
            ensure!(is_inside, "a sparse index is out of range");
            let view = asset.view(values.buffer_view)?;
            Ok((indices, Elements::new(view, values.byte_offset.0, kind, width, changed)?))
        });
        Ok(Self { count, dense: dense.transpose()?, sparse: sparse.transpose()?, width, unit })
    }

    /// The numbers of the element at `index`, with ones for any that it lacks.
    pub fn numbers<const N: usize>(&self, index: usize) -> [f32; N] {
        let found = self.locate(index);
        std::array::from_fn(|part| match found {
            _ if part >= self.width => 1.0,
            None => 0.0,
            Some((elements, at)) => {
                let number = elements.number(at, part) as f32;
                self.unit.map_or(number, |unit| (number / unit).max(-1.0))
            }
        })
    }

    pub fn vector(&self, index: usize) -> Vec4 {
        Vec4::from_array(self.numbers(index))
    }

    /// An element that is an index, which may be too large for an `f32` to hold.
    pub fn integer(&self, index: usize) -> u32 {
        self.locate(index).map_or(0, |(elements, at)| elements.number(at, 0) as u32)
    }

    fn locate(&self, index: usize) -> Option<(&Elements<'a>, usize)> {
        let replaced = self.sparse.as_ref().and_then(|(indices, values)| {
            Some((values, indices.binary_search(&(index as u32)).ok()?))
        });
        replaced.or(self.dense.as_ref().map(|dense| (dense, index)))
    }
}

/// The numbers in each element, their type, and their unit.
fn layout(
    accessor: &json::Accessor,
    shapes: &[Type],
) -> Result<(usize, ComponentType, Option<f32>)> {
    let shape = valid("type", &accessor.type_)?;
    ensure!(shapes.contains(&shape), "its type is {shape:?}, where {:?} is needed", shapes[0]);
    let kind = valid("componentType", &accessor.component_type)?.0;
    let unit = match kind {
        _ if !accessor.normalized => None,
        ComponentType::I8 => Some(127.0),
        ComponentType::U8 => Some(255.0),
        ComponentType::I16 => Some(32_767.0),
        ComponentType::U16 => Some(65_535.0),
        ComponentType::U32 | ComponentType::F32 => None,
    };
    Ok((shape.multiplicity(), kind, unit))
}

impl<'a> Elements<'a> {
    fn new(
        (view, stride): (&'a [u8], Option<usize>),
        offset: u64,
        kind: ComponentType,
        width: usize,
        count: usize,
    ) -> Result<Self> {
        let length = kind.size() * width;
        let stride = stride.unwrap_or(length);
        ensure!(stride >= length, "its elements of {length} bytes are only {stride} apart");
        let needed = count
            .checked_sub(1)
            .map_or(0, |gaps| gaps.saturating_mul(stride).saturating_add(length));
        let bytes = view.get(size(offset)..).and_then(|rest| rest.get(..needed));
        let bytes = bytes
            .with_context(|| format!("its {count} elements reach outside their buffer view"))?;
        Ok(Self { bytes: bytes.into(), stride, kind })
    }

    fn number(&self, index: usize, part: usize) -> f64 {
        let at = &self.bytes[index * self.stride + part * self.kind.size()..];
        match self.kind {
            ComponentType::I8 => (at[0] as i8).into(),
            ComponentType::U8 => at[0].into(),
            ComponentType::I16 => i16::from_le_bytes([at[0], at[1]]).into(),
            ComponentType::U16 => u16::from_le_bytes([at[0], at[1]]).into(),
            ComponentType::U32 => u32::from_le_bytes([at[0], at[1], at[2], at[3]]).into(),
            ComponentType::F32 => f32::from_le_bytes([at[0], at[1], at[2], at[3]]).into(),
        }
    }
}
