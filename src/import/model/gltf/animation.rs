//! glTF's animations as clips.

use anyhow::{Context, Result};
use glam::Vec4;
use gltf::json::accessor::Type;
use gltf::json::animation::{self as written, Animation};
use gltf::json::validation::Checked;
use gltf::json::{self, Index};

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
        let morphs = Checked::Valid(written::Property::MorphTargetWeights);
        let channels = animation.channels.iter().filter(|it| it.target.path != morphs);
        for sampler in channels.filter_map(|it| animation.samplers.get(it.sampler.value())) {
            let more = size(count(sampler.input).max(count(sampler.output)));
            limits::spend("animation keys", &mut keys, more, limits::ANIMATION_KEYS)?;
        }
    }
    Ok(())
}

/// One with no name is called by its number, from 1.
pub fn clips(asset: &Asset, tree: &Tree) -> Result<Vec<Clip>> {
    let mut clips = Vec::new();
    for (index, animation) in asset.root.animations.iter().enumerate() {
        let channels = (animation.channels.iter())
            .filter_map(|it| channel(asset, tree, animation, it).transpose());
        let channels =
            channels.collect::<Result<_>>().with_context(|| format!("animation {index}"))?;
        let name = animation.name.clone().filter(|name| !name.is_empty());
        clips.push(Clip { name: name.unwrap_or_else(|| (index + 1).to_string()), channels });
    }
    Ok(clips)
}

/// `None` for one that moves morph targets.
fn channel(
    asset: &Asset,
    tree: &Tree,
    animation: &Animation,
    channel: &written::Channel,
) -> Result<Option<Channel>> {
    let (property, shape, mirror) = match valid("path", &channel.target.path)? {
        written::Property::Translation => (Property::Translation, Type::Vec3, MIRROR.extend(1.0)),
        written::Property::Rotation => (Property::Rotation, Type::Vec4, MIRROR_TURN),
        written::Property::Scale => (Property::Scale, Type::Vec3, Vec4::ONE),
        written::Property::MorphTargetWeights => return Ok(None),
    };
    let sampler = item("sampler", &animation.samplers, channel.sampler.value())?;
    let times = Accessor::new(asset, sampler.input, &[Type::Scalar])?;
    let values = Accessor::new(asset, sampler.output, &[shape])?;
    Ok(Some(Channel {
        node: tree.find(channel.target.node)?,
        property,
        interpolation: match valid("interpolation", &sampler.interpolation)? {
            written::Interpolation::Step => Interpolation::Step,
            written::Interpolation::Linear => Interpolation::Linear,
            written::Interpolation::CubicSpline => Interpolation::Cubic,
        },
        times: (0..times.count).map(|key| times.vector(key).x).collect(),
        values: (0..values.count).map(|key| values.vector(key) * mirror).collect(),
    }))
}
