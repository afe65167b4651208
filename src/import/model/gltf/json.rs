//! A glTF file's JSON text, made into the gltf-json crate's types. That crate refuses some things that
//! the specification allows, so the text goes through a tree of values that is mended first.

use std::fmt;

use anyhow::{Context, Result, ensure};
use gltf_json::Root;
use serde::Deserialize;
use serde::de::{Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::{Map, Value};

use super::extensions;
use crate::import::model::limits;

/// What a clip can move without an extension.
const PATHS: [&str; 4] = ["translation", "rotation", "scale", "weights"];

pub struct Document {
    pub root: Root,
    /// One for each node.
    pub transforms: Vec<Transform>,
}

/// A node's place as it is written. The crate would round it to `f32`.
#[derive(Deserialize)]
pub struct Transform {
    pub translation: Option<[f64; 3]>,
    pub rotation: Option<[f64; 4]>,
    pub scale: Option<[f64; 3]>,
    pub matrix: Option<Box<[f64; 16]>>,
}

#[derive(Deserialize)]
struct Transforms {
    #[serde(default)]
    nodes: Vec<Transform>,
}

pub fn parse(text: &str) -> Result<Document> {
    let Tidy(mut json) = serde_json::from_str(text).context("its JSON is damaged")?;
    let length = |list: &Value| list.as_array().map_or(0, Vec::len);
    let skins = json["skins"].as_array().into_iter().flatten();
    limits::check("nodes", length(&json["nodes"]), limits::NODES)?;
    limits::check("joints", skins.map(|skin| length(&skin["joints"])).sum(), limits::NODES)?;
    check_version(&json["asset"])?;
    let required = json["extensionsRequired"].as_array().into_iter().flatten();
    required.filter_map(Value::as_str).try_for_each(extensions::check_required)?;
    for scene in objects(json.get_mut("scenes")) {
        scene.entry("nodes").or_insert(Value::Array(Vec::new()));
    }
    for animation in objects(json.get_mut("animations")) {
        if let Some(Value::Array(channels)) = animation.get_mut("channels") {
            channels.retain(|channel| moves_a_node(&channel["target"]));
        }
    }
    let invalid = "it is not valid glTF";
    let Transforms { nodes } = serde_path_to_error::deserialize(&json).context(invalid)?;
    Ok(Document {
        root: serde_path_to_error::deserialize(json).context(invalid)?,
        transforms: nodes,
    })
}

/// A later 2.x can be read as 2.0, unless its `minVersion` says otherwise.
fn check_version(asset: &Value) -> Result<()> {
    let version = asset["version"].as_str().context("it names no glTF version")?;
    ensure!(version.starts_with("2."), "it is glTF {version}, and only 2.0 is read");
    let least = asset["minVersion"].as_str().unwrap_or("2.0");
    ensure!(least <= "2.0", "it needs glTF {least}, and only 2.0 is read");
    Ok(())
}

/// Extensions may give a channel other targets.
fn moves_a_node(target: &Value) -> bool {
    !target["node"].is_null() && target["path"].as_str().is_none_or(|it| PATHS.contains(&it))
}

fn objects(list: Option<&mut Value>) -> impl Iterator<Item = &mut Map<String, Value>> {
    list.and_then(Value::as_array_mut).into_iter().flatten().filter_map(Value::as_object_mut)
}

/// A value in which whole numbers such as `4.0` and `1e2` are integers. It has no `extras`, which
/// may be of any size and depth, and no keys whose value is null.
struct Tidy(Value);

impl<'de> Deserialize<'de> for Tidy {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(TidyVisitor).map(Self)
    }
}

struct TidyVisitor;

impl<'de> Visitor<'de> for TidyVisitor {
    type Value = Value;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("any value")
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_u64<E>(self, number: u64) -> Result<Value, E> {
        Ok(number.into())
    }

    fn visit_i64<E>(self, number: i64) -> Result<Value, E> {
        Ok(number.into())
    }

    fn visit_f64<E>(self, number: f64) -> Result<Value, E> {
        let whole = number as u64;
        Ok(if whole as f64 == number { whole.into() } else { number.into() })
    }

    fn visit_str<E>(self, text: &str) -> Result<Value, E> {
        Ok(text.into())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Value, A::Error> {
        let mut list = Vec::new();
        while let Some(Tidy(item)) = items.next_element()? {
            list.push(item);
        }
        Ok(Value::Array(list))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Value, A::Error> {
        let mut object = Map::new();
        while let Some(key) = entries.next_key::<String>()? {
            if key == "extras" {
                entries.next_value::<IgnoredAny>()?;
                continue;
            }
            let Tidy(value) = entries.next_value()?;
            if !value.is_null() {
                object.insert(key, value);
            }
        }
        Ok(Value::Object(object))
    }
}
