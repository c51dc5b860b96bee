//! WOFF and WOFF2, the compressed forms of a font file.

use crate::FontError;

/// The largest that a font can be once it is unpacked.
const MAX_BYTES: usize = footlight_project::Files::MAX_BYTES;

/// The plain font in a file, which may be the file itself.
pub(crate) fn unpack(file: &[u8]) -> Result<Vec<u8>, FontError> {
    let stated_size = file.get(16..).and_then(<[u8]>::first_chunk).map_or(0, |&size| u32::from_be_bytes(size));
    let unpacked = match file.first_chunk() {
        Some(b"wOFF" | b"wOF2") if stated_size as usize > MAX_BYTES => return Err(FontError::TooLarge),
        Some(b"wOFF") => wuff::decompress_woff1(file),
        #[cfg(feature = "woff2")]
        Some(b"wOF2") => wuff::decompress_woff2(file),
        #[cfg(not(feature = "woff2"))]
        Some(b"wOF2") => return Err(FontError::NoWoff2),
        _ => return Ok(file.to_vec()),
    };
    unpacked.map_err(|_| FontError::BrokenWoff)
}
