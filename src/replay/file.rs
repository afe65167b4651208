//! A replay as bytes, as `docs/formats.md` describes them.

use std::io::{Read, Write};
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::bufread::ZlibDecoder;
use flate2::write::ZlibEncoder;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use super::header::Header;
use super::recording::Replay;
use super::tape::Tape;
use crate::files::{ListLimits, check_version};
use crate::store::{self, Output};

const MAGIC: &[u8] = b"CAROMREP";
/// For the file, and for its contents once unpacked.
pub(super) const MAX_MEGABYTES: u64 = 64;
const CUT_SHORT: &str = "it is cut short";

impl Replay {
    pub const VERSION: u32 = 3;
    pub const OUTPUT: Output =
        Output { noun: "replay", endings: &["replay"], signatures: &[MAGIC] };

    /// Reads and checks the file at `path`. Its levels' packs are looked for beside it, in the
    /// folder `levels` there, and in the working folder.
    pub fn load(path: &Path) -> Result<Self> {
        let mut replay = (Self::read(path).and_then(|it| it.context("there is no such file")))
            .with_context(|| format!("cannot load the replay {}", path.display()))?;
        // An author's run is often in a folder beside its level.
        let [beside, levels, above] = ["", "levels", ".."].map(|name| path.with_file_name(name));
        replay.find_files(&[&beside, &levels, Path::new(""), &above]);
        Ok(replay)
    }

    /// `None` if there is no such file. An error does not name it.
    pub fn read(path: &Path) -> Result<Option<Self>> {
        let decode = |file| Self::decode(&store::read_bytes(file, MAX_MEGABYTES)?);
        store::open(path)?.map(decode).transpose()
    }

    /// Whether the file at `path` is a replay of a newer Carom.
    pub fn is_newer(path: &Path) -> bool {
        let start = store::read_start(path).unwrap_or_default();
        start.strip_prefix(MAGIC).and_then(|mut it| take_word(&mut it).ok()) > Some(Self::VERSION)
    }

    pub fn save(&self, path: &Path) -> Result<()> {
        Self::OUTPUT.write(path, &self.encode().with_context(|| Self::OUTPUT.cannot_write(path))?)
    }

    pub fn decode(bytes: &[u8]) -> Result<Self> {
        let contents = unpack(bytes)?;
        let mut rest = &contents[..];
        let header = str::from_utf8(take_part(&mut rest)?).context("it is damaged")?;
        ListLimits::STORED.check(header).context("it is out of range")?;
        let header: Header =
            ron::from_str(header).map_err(|error| anyhow!("it is damaged ({error})"))?;
        header.check().context("it is out of range")?;
        let tape = Tape::from_parts(take_part(&mut rest)?.into(), take_part(&mut rest)?.into())?;
        Ok(Self { header, tape })
    }

    pub fn encode(&self) -> Result<Vec<u8>> {
        self.pack(Compression::default())
    }

    fn pack(&self, compression: Compression) -> Result<Vec<u8>> {
        let header = ron::to_string(&self.header)?;
        let [commands, digests] = self.tape.parts();
        let parts = [header.as_bytes(), commands, digests];
        check_size(parts.iter().map(|part| size_of::<u32>() + part.len()).sum())?;

        let start = [MAGIC, &Self::VERSION.to_le_bytes()].concat();
        let mut packer = ZlibEncoder::new(start, compression);
        for part in parts {
            packer.write_all(&(part.len() as u32).to_le_bytes())?;
            packer.write_all(part)?;
        }
        let mut bytes = packer.finish()?;
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        Ok(bytes)
    }
}

fn unpack(bytes: &[u8]) -> Result<Vec<u8>> {
    ensure!(!MAGIC.starts_with(bytes), CUT_SHORT);
    let mut rest = bytes.strip_prefix(MAGIC).context("it is not a Carom replay")?;
    check_version(take_word(&mut rest)?, Replay::VERSION)?;
    let (packed, checksum) = rest.split_last_chunk().context(CUT_SHORT)?;
    let whole = crc32fast::hash(&bytes[..bytes.len() - checksum.len()]).to_le_bytes() == *checksum;
    ensure!(whole, "it is cut short or damaged (its checksum is wrong)");

    let mut contents = Vec::new();
    let mut unpacker = ZlibDecoder::new(packed).take((MAX_MEGABYTES << 20) + 1);
    unpacker.read_to_end(&mut contents).context("it is damaged")?;
    check_size(contents.len())?;
    Ok(contents)
}

fn check_size(bytes: usize) -> Result<()> {
    ensure!(bytes as u64 <= MAX_MEGABYTES << 20, "it holds more than {MAX_MEGABYTES} MB");
    Ok(())
}

fn take_word(bytes: &mut &[u8]) -> Result<u32> {
    let (word, rest) = bytes.split_first_chunk().context(CUT_SHORT)?;
    *bytes = rest;
    Ok(u32::from_le_bytes(*word))
}

fn take_part<'a>(bytes: &mut &'a [u8]) -> Result<&'a [u8]> {
    let length = take_word(bytes)? as usize;
    bytes.split_off(..length).context(CUT_SHORT)
}

/// Within a text file, such as a saved game, a replay is its bytes in Base64.
impl Serialize for Replay {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // A game is saved every few seconds while it is played, so speed matters more than size.
        let bytes = self.pack(Compression::fast()).map_err(ser::Error::custom)?;
        BASE64_STANDARD.encode(bytes).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Replay {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        let decode = || Self::decode(&BASE64_STANDARD.decode(text)?);
        decode().map_err(|error| de::Error::custom(format_args!("its replay: {error:#}")))
    }
}
