//! glTF's animations as clips.

use anyhow::{Context, Result, ensure};
use glam::Vec4;
use gltf_json::accessor::Type;
use gltf_json::animation::{self as written, Animation};
use gltf_json::validation::Checked;
use gltf_json::{self as json, Index};

use super::accessor::Accessor;
use super::asset::{Asset, item, size, valid};
use super::nodes::{MIRROR_TURN, Tree};
use crate::import::model::geometry::MIRROR;
use crate::import::model::{Channel, Clip, Interpolation, Property, limits};

/// Refuses too many, before any is read.
pub fn check_keys(asset: &Asset) -> Result<()> {
    let count =
        |index: Index<_>| asset.root.get::<json::Accessor>(index).map_or(0, |it| it.count.0);
    let mut keys = 0;
    for animation in &asset.root.animations {
        for channel in &animation.channels {
            let Some(sampler) = animation.samplers.get(channel.sampler.value()) else { continue };
            let (times, values) = (size(count(sampler.input)), size(count(sampler.output)));
            let more = match channel.target.path {
                Checked::Valid(written::Property::MorphTargetWeights) => {
                    times.saturating_add(values / 4)
                }
                _ => times.max(values),
            };
            limits::spend("animation keys", &mut keys, more, limits::ANIMATION_KEYS)?;
        }
    }
    Ok(())
}

/// One with no name is called by its number, from 1.
pub fn clips(asset: &Asset, tree: &Tree) -> Result<Vec<Clip>> {
    let mut clips = Vec::new();
    for (index, animation) in asset.root.animations.iter().enumerate() {
        let mut channels = Vec::new();
        for it in &animation.channels {
            let read = read_channel(asset, tree, animation, it);
            channels.extend(read.with_context(|| format!("animation {index}"))?);
        }
        let name = animation.name.clone().filter(|name| !name.is_empty());
        clips.push(Clip { name: name.unwrap_or_else(|| (index + 1).to_string()), channels });
    }
    Ok(clips)
}

/// Ours for one of the file's. One that sets morph weights becomes one for each four of them.
fn read_channel(
    asset: &Asset,
    tree: &Tree,
    animation: &Animation,
    channel: &written::Channel,
) -> Result<Vec<Channel>> {
    let sampler = item("sampler", &animation.samplers, channel.sampler.value())?;
    let times = Accessor::new(asset, sampler.input, &[Type::Scalar])?;
    let node = tree.find(channel.target.node)?;
    let interpolation = match valid("interpolation", &sampler.interpolation)? {
        written::Interpolation::Step => Interpolation::Step,
        written::Interpolation::Linear => Interpolation::Linear,
        written::Interpolation::CubicSpline => Interpolation::Cubic,
    };
    let ours = |(property, values)| {
        let times = (0..times.count).map(|key| times.vector(key).x).collect();
        Channel { node, property, interpolation, times, values }
    };
    let (property, shape, mirror) = match valid("path", &channel.target.path)? {
        written::Property::Translation => (Property::Translation, Type::Vec3, MIRROR.extend(1.0)),
        written::Property::Rotation => (Property::Rotation, Type::Vec4, MIRROR_TURN),
        written::Property::Scale => (Property::Scale, Type::Vec3, Vec4::ONE),
        written::Property::MorphTargetWeights => {
            let values = Accessor::new(asset, sampler.output, &[Type::Scalar])?;
            let rows = times.count * if interpolation == Interpolation::Cubic { 3 } else { 1 };
            return Ok(weights(&values, rows)?.map(ours).collect());
        }
    };
    let values = Accessor::new(asset, sampler.output, &[shape])?;
    Ok(vec![ours((property, (0..values.count).map(|key| values.vector(key) * mirror).collect()))])
}

/// Splits `rows` that each have a weight for every target into columns of four.
fn weights(values: &Accessor, rows: usize) -> Result<impl Iterator<Item = (Property, Vec<Vec4>)>> {
    let count = values.count;
    let is_whole = rows > 0 && count.is_multiple_of(rows);
    ensure!(is_whole, "its {count} morph weights cannot be shared among {rows} values of keys");
    let targets = count / rows;
    let weight = move |row: usize, target: usize| match target < targets {
        true => values.vector(row * targets + target).x,
        false => 0.0,
    };
    Ok((0..targets).step_by(4).map(move |first| {
        let four = |row| Vec4::from_array(std::array::from_fn(|at| weight(row, first + at)));
        (Property::Weights(first), (0..rows).map(four).collect())
    }))
}
