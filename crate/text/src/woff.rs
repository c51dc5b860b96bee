//! WOFF and WOFF2, the compressed forms of a font file.

use std::io::Read;

use flate2::read::ZlibDecoder;
use footlight_project::Files;

use crate::FontError;

/// The plain font in a file, which may be the file itself.
pub(crate) fn unpack(file: &[u8]) -> Result<Vec<u8>, FontError> {
    let unpacked = match file.first_chunk() {
        Some(b"wOFF") => unpack_tables(file),
        #[cfg(feature = "woff2")]
        Some(b"wOF2") => {
            // wuff adds to this length before it checks it, which could wrap round in 32 bits.
            let packed_length = file.get(20..).and_then(<[u8]>::first_chunk).map(|&bytes| u32::from_be_bytes(bytes));
            packed_length
                .filter(|&length| length as usize <= file.len())
                .and_then(|_| wuff::decompress_woff2(file).ok())
        }
        #[cfg(not(feature = "woff2"))]
        Some(b"wOF2") => return Err(FontError::NoWoff2),
        _ => return Ok(file.to_vec()),
    };
    unpacked.ok_or(FontError::BrokenWoff)
}

/// wuff limits what a WOFF2 file unpacks to, but believes the sizes that a WOFF file states, and lets tables overlap.
fn unpack_tables(file: &[u8]) -> Option<Vec<u8>> {
    const HEADER_BYTES: usize = 44;
    let count = u16::from_be_bytes(*file.get(12..)?.first_chunk()?);
    // Each table has a tag, an offset, its packed and unpacked lengths, and a checksum.
    let tables = file.get(HEADER_BYTES..)?.as_chunks::<4>().0.chunks_exact(5).take(count.into());
    let size: u64 = tables.map(|table| u64::from(u32::from_be_bytes(table[2].max(table[3])))).sum();
    if size > Files::MAX_BYTES as u64 {
        return None;
    }
    let unpacked = wuff::decompress_woff1_with_custom_z(file, &mut |packed, length| {
        let mut table = Vec::new();
        ZlibDecoder::new(packed).take(length as u64).read_to_end(&mut table)?;
        Ok(table)
    });
    unpacked.ok()
}
