//! Buffer views compressed by `EXT_meshopt_compression` or its successor `KHR_meshopt_compression`,
//! which the meshoptimizer-rs crate decodes.

use anyhow::{Context, Result, anyhow, bail, ensure};
use gltf_json::buffer::{Buffer, View};
use meshoptimizer_rs::{Limits, Workspace, codec};
use serde::Deserialize;

use super::extensions;

const NAMES: [&str; 2] = ["KHR_meshopt_compression", "EXT_meshopt_compression"];
/// The format spends at least two bits on each 256 bytes.
const BEST_RATIO: usize = 1024;

/// Where a view's compressed bytes are, and how they were made.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Compressed {
    buffer: usize,
    #[serde(default)]
    byte_offset: usize,
    byte_length: usize,
    byte_stride: usize,
    count: usize,
    mode: String,
    filter: Option<String>,
}

/// Whether a buffer is only for programs that cannot decode. It need not exist.
pub fn is_fallback(buffer: &Buffer) -> bool {
    let mut found = NAMES.iter().filter_map(|&name| buffer.extensions.as_ref()?.others.get(name));
    found.any(|extension| extension["fallback"] == true)
}

impl Compressed {
    pub fn of(view: &View) -> Result<Option<Self>> {
        let others = view.extensions.as_ref().map(|it| &it.others);
        NAMES.iter().find_map(|name| extensions::read(others, name).transpose()).transpose()
    }

    pub fn decoded_length(&self) -> usize {
        self.count.saturating_mul(self.byte_stride)
    }

    pub fn decode(&self, buffers: &[Vec<u8>]) -> Result<Vec<u8>> {
        let missing = || format!("buffer {} does not exist", self.buffer);
        let rest = buffers.get(self.buffer).with_context(missing)?.get(self.byte_offset..);
        let source = rest.and_then(|rest| rest.get(..self.byte_length));
        let source = source.context("its meshopt data reaches outside its buffer")?;
        let (count, stride) = (self.count, self.byte_stride);
        let is_plausible = self.decoded_length() / BEST_RATIO <= source.len();
        ensure!(is_plausible, "its meshopt data is too short for {count} elements");
        let decode = match self.mode.as_str() {
            "ATTRIBUTES" => codec::decode_vertex_buffer,
            "TRIANGLES" => codec::decode_index_buffer,
            "INDICES" => codec::decode_index_sequence,
            other => bail!("meshopt has no mode \"{other}\""),
        };
        let filter = match self.filter.as_deref().unwrap_or("NONE") {
            "NONE" => |_: &mut [u8], _, _, _: &mut Workspace| Ok(()),
            "OCTAHEDRAL" => codec::decode_filter_oct,
            "QUATERNION" => codec::decode_filter_quat,
            "EXPONENTIAL" => codec::decode_filter_exp,
            "COLOR" => codec::decode_filter_color,
            other => bail!("meshopt has no filter \"{other}\""),
        };
        // The length has been held against our own limit.
        let workspace = &mut Workspace::new(Limits { max_bytes: usize::MAX, max_work: u64::MAX });
        let damaged = |error| anyhow!("its meshopt data is damaged: {error}");
        let mut bytes = decode(count, stride, source, workspace).map_err(damaged)?;
        filter(&mut bytes, count, stride, workspace).map_err(damaged)?;
        Ok(bytes)
    }
}
