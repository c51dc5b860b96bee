//! Writing a package's zip file. It holds no time, owner or permission, so the same files give the same bytes.

use std::io::Write;

use flate2::Compression;
use flate2::write::DeflateEncoder;
use rawzip::{CompressionMethod, DataDescriptorOutput, ZipArchiveWriter};

pub(super) struct Archive(ZipArchiveWriter<Vec<u8>>);

impl Archive {
    pub fn new() -> Self {
        Self(ZipArchiveWriter::new(Vec::new()))
    }

    /// Deflates the content, unless its own format already has.
    pub fn add(&mut self, name: &str, content: &[u8]) -> Result<(), rawzip::Error> {
        let signatures: [&[u8]; 6] = [b"\x89PNG", b"\xFF\xD8\xFF", b"PK\x03\x04", b"OggS", b"ID3", b"wOF2"];
        let is_compressed = signatures.iter().any(|signature| content.starts_with(signature));
        let method = if is_compressed { CompressionMethod::STORE } else { CompressionMethod::DEFLATE };
        let (mut entry, _) = self.0.new_file(name).compression_method(method).start()?;
        if is_compressed {
            entry.write_all(content)?;
        } else {
            let mut encoder = DeflateEncoder::new(Vec::new(), Compression::default());
            encoder.write_all(content)?;
            entry.write_all(&encoder.finish()?)?;
        }
        entry.finish(DataDescriptorOutput::new(rawzip::crc32(content), content.len() as u64)).map(drop)
    }

    pub fn finish(self) -> Result<Vec<u8>, rawzip::Error> {
        self.0.finish()
    }
}
