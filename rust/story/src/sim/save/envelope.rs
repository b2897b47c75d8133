//! The outside of a save: a signature, the format, two lengths and a checksum, round the contents.

use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::decompress_to_vec_with_limit;

use super::{SaveError, corrupt};

/// The format that saves are written in. Every earlier one is read too.
pub const SAVE_FORMAT: u32 = 2;
/// The size of the largest save, before it is compressed.
pub const MOST_SAVE_BYTES: usize = 1 << 30;
/// What every save starts with.
pub const SAVE_SIGNATURE: &[u8] = b"WAGTSAVE";

/// A game saves between two frames, so speed counts for more than size.
const COMPRESSION_LEVEL: u8 = 1;

pub(super) fn seal(contents: &[u8]) -> Result<Vec<u8>, SaveError> {
    if contents.len() > MOST_SAVE_BYTES {
        return Err(SaveError::TooLarge);
    }
    let packed = compress_to_vec(contents, COMPRESSION_LEVEL);
    let header = [SAVE_FORMAT, packed.len() as u32, contents.len() as u32].map(u32::to_le_bytes);
    let mut save = [SAVE_SIGNATURE, header.as_flattened(), &packed].concat();
    save.extend(crc32fast::hash(&save).to_le_bytes());
    Ok(save)
}

/// Gives the format and the contents.
pub(super) fn open(save: &[u8]) -> Result<(u32, Vec<u8>), SaveError> {
    let truncated = || SaveError::Truncated(save.len());
    let Some(mut rest) = save.strip_prefix(SAVE_SIGNATURE) else {
        return Err(if SAVE_SIGNATURE.starts_with(save) {
            truncated()
        } else {
            SaveError::NotASave
        });
    };
    let mut number = || {
        let (bytes, after) = rest.split_first_chunk().ok_or_else(truncated)?;
        rest = after;
        Ok(u32::from_le_bytes(*bytes))
    };
    let format = match number()? {
        0 => return Err(corrupt("it names no format")),
        format if format > SAVE_FORMAT => return Err(SaveError::Newer(format)),
        format => format,
    };
    let (packed_length, length) = (number()? as usize, number()? as usize);
    let (packed, checksum) = rest.split_at_checked(packed_length).ok_or_else(truncated)?;
    if checksum.len() < size_of::<u32>() {
        return Err(truncated());
    }
    if checksum != crc32fast::hash(&save[..save.len() - checksum.len()]).to_le_bytes() {
        return Err(corrupt("its checksum is wrong"));
    }
    if length > MOST_SAVE_BYTES {
        return Err(SaveError::TooLarge);
    }
    Ok((format, decompress_to_vec_with_limit(packed, length).map_err(corrupt)?))
}
